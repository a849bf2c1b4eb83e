"""How kernel functions are compiled and cached."""

from __future__ import annotations

import ast
import hashlib
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

from doublesix.engine.kernel.caching import CheckedCache

_Function = TypeVar("_Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[3]
"""The folder that holds the `doublesix` package."""


def compiled(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and may allocate arrays."""
    return _compiled(function, nogil=True)


def inner(function: _Function) -> _Function:
    """Compile a function that only other compiled functions call, and that allocates nothing.

    Without reference counts and Python wrappers it is quicker both to compile and to call.
    """
    return _compiled(function, _nrt=False, no_cpython_wrapper=True)


def anywhere(function: _Function) -> _Function:
    """Leave a small function as it is for Python, and let compiled code call it too."""
    return cast(_Function, register_jitable(function))


def _marking(name: str, *attributes: str) -> Callable[[], None]:
    """A function whose call gives the function that makes it these LLVM attributes."""

    def generate(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        for attribute in attributes:
            builder.function.attributes.add(attribute)
        return context.get_dummy_value()

    def typed(_context: Any) -> Any:
        return numba.types.none(), generate

    typed.__name__ = typed.__qualname__ = name
    return cast(Callable[[], None], intrinsic(typed))


keep_small = _marking("keep_small", "optsize", "noinline")
"""A function that calls it is compiled for size, and is not copied into its callers.

numba optimises a function again with each one that reaches it, so code that seldom runs would otherwise
take much of the time to compile.
"""
copy_into_callers = _marking("copy_into_callers", "alwaysinline")
"""For a large function with one caller, to which it would otherwise pass a long tuple through memory."""


def _compiled(function: _Function, **options: Any) -> _Function:
    dispatcher = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if numba.config.DISABLE_JIT:
        return function
    # Left alone, numba compiles a function again for each constant that a caller passes to it.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: resolve(tuple(map(numba.types.unliteral, args)), named)
    if folder := cache_folder(Path(function.__code__.co_filename)):
        with global_compiler_lock:
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                dispatcher._cache = CheckedCache(function)
            finally:
                numba.config.CACHE_DIR = usual
    return cast(_Function, dispatcher)


@cache
def cache_folder(source: Path) -> Path | None:
    """Where the compiled functions of a source file are kept; None if nothing can be written there.

    numba notices a change only in the file that defines a function, so the folder is named after
    every engine source that the file draws on.
    """
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("doublesix", appauthor=False))
    try:
        for path in _sources(source):
            digest.update(path.read_bytes())
        folder = root / "kernel" / f"{source.stem}-{digest.hexdigest()[:16]}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def _sources(source: Path) -> list[Path]:
    """The file, and the engine modules that it imports, directly or not."""
    found = [source]
    for path in found:
        found += [imported for imported in _imported_by(path) if imported not in found]
    return found


@cache
def _imported_by(source: Path) -> list[Path]:
    names = []
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            # What is imported from a package may be a module of it.
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    stems = [_ROOT.joinpath(*name.split(".")) for name in names if name.startswith("doublesix.engine.")]
    paths = (path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py"))
    return [path for path in dict.fromkeys(paths) if path.is_file()]
