"""The cache only saves time: whatever befalls it, a function gives its right result."""

import random
import shutil
import sys
from contextlib import contextmanager

import numba
import pytest

from doublesix.engine.kernel import caching, jit

MAGIC = 0x1234_5678_9ABC
SOURCE = f"def scaled(number):\n    return number * {MAGIC}\n"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(caching, "_saves", set())
    return tmp_path / "cache"


@pytest.fixture
def fresh(cache, tmp_path):
    """Gives the function as a new process would meet it: with nothing but the cache."""
    path = tmp_path / "tiny.py"
    path.write_text(SOURCE)

    def define():
        module = {"__name__": __name__}
        exec(compile(SOURCE, path, "exec"), module)
        return jit.compiled(module["scaled"])

    return define


def was_loaded(function, number=3):
    assert function(number) == number * MAGIC
    return bool(function.stats.cache_hits)


@contextmanager
def room_for(size):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


DAMAGE = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "garbled": lambda data: random.Random(1).randbytes(len(data)),
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")


@pytest.mark.parametrize("suffix", ["nbc", "nbi"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(cache, fresh, suffix, damage):
    assert not was_loaded(fresh())
    [path] = cache.rglob(f"*.{suffix}")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [was_loaded(fresh()), was_loaded(fresh())] == [False, True]


def test_changed_machine_code_is_not_run_though_its_file_can_be_read(cache, fresh):
    was_loaded(fresh())
    [path] = cache.rglob("*.nbc")
    whole = path.read_bytes()
    # Not every processor holds the constant in one piece, but all object code names its sections.
    changed = whole.replace(MAGIC.to_bytes(8, "little"), bytes(8)).replace(b".text", b".tExt")
    assert changed != whole
    path.write_bytes(changed)
    assert not was_loaded(fresh())


@posix
@pytest.mark.parametrize("size", [0, 2000], ids=["for nothing", "for the index alone"])
def test_with_no_room_it_runs_uncached_and_is_kept_once_there_is(cache, fresh, size):
    with room_for(size):
        assert [was_loaded(fresh()), was_loaded(fresh())] == [False, False]
    assert [path.suffix for path in cache.rglob("*.nb*")] == ([".nbi"] if size else [])
    assert not caching.filled_the_cache()
    assert [was_loaded(fresh()), was_loaded(fresh())] == [False, True]


@posix
def test_code_for_other_arguments_is_never_taken_for_the_code_that_was_not_saved(cache, fresh):
    was_loaded(fresh())
    [index] = cache.rglob("*.nbi")
    index.write_bytes(b"")
    with room_for(2000):
        was_loaded(fresh(), 0.5)
    assert not was_loaded(fresh(), 0.5)


def test_the_cache_may_be_deleted_or_blocked_while_a_program_runs(cache, fresh):
    function = fresh()
    shutil.rmtree(cache)
    cache.write_text("not a folder")
    assert not was_loaded(function)
