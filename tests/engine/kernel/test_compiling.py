import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import doublesix
from doublesix.engine.kernel import jit

PACKAGE = Path(doublesix.__file__).parent
COUNT_BITS = """
from doublesix.engine.kernel.bits import pips_of
from doublesix.engine.kernel.caching import filled_the_cache
from doublesix.engine.kernel.jit import compiled

@compiled
def pips(mask):
    return pips_of(mask)

print(pips(0b110), sum(pips.stats.cache_hits.values()), filled_the_cache())
"""
THINK = """
import sys
from doublesix.engine import warm_up
assert "numba" not in sys.modules and not warm_up.is_ready()
warm_up.warm_up()
assert warm_up.is_ready()

from doublesix import Round, Rules, bots
from doublesix.engine.search.expectimax import search
from doublesix.engine.kernel.caching import filled_the_cache
print(bots.make("expert", 1, budget=0.2).choose(Round.deal(Rules.preset("block"), 1, leader=0).view(0)))
print(len(search.signatures), sum(search.stats.cache_hits.values()), filled_the_cache())
"""


def run(*args, **environment):
    done = subprocess.run(
        [sys.executable, *map(str, args)], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_second_process_thinks_the_same_from_the_cache():
    first, second = run("-c", THINK), run("-c", THINK)
    assert second == [first[0], "1", "1", "False"]


def test_editing_a_file_that_a_function_calls_into_recompiles_it(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "doublesix", ignore=shutil.ignore_patterns("server"))
    script, bits = tmp_path / "count.py", tmp_path / "doublesix" / "engine" / "kernel" / "bits.py"
    script.write_text(COUNT_BITS)
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    assert [run(script, **cache), run(script, **cache)] == [["3", "0", "True"], ["3", "1", "False"]]
    bits.write_text(bits.read_text().replace("    total = 0\n", "    total = 100\n"))
    assert run(script, **cache) == ["103", "0", "True"]


@pytest.mark.parametrize(
    ("edited", "recompiled"),
    [
        ("kernel/goal.py", {"kernel/rules.py", "search/expectimax.py", "search/baseline.py"}),
        ("policy/features.py", {"search/expectimax.py", "search/baseline.py"}),
        ("solver/two_ended.py", {"search/baseline.py"}),
        ("warm_up.py", set()),
    ],
)
def test_an_edit_changes_the_key_of_each_file_that_draws_on_it_from_any_folder(
    edited, recompiled, tmp_path, monkeypatch
):
    engine = shutil.copytree(PACKAGE / "engine", tmp_path / "doublesix" / "engine")
    monkeypatch.setattr(jit, "_ROOT", tmp_path)
    monkeypatch.setattr(jit.numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    watched = ("kernel/bits.py", "kernel/rules.py", "search/expectimax.py", "search/baseline.py")

    def keys():
        return {name: jit.cache_folder.__wrapped__(engine / name) for name in watched}

    before = keys()
    with (engine / edited).open("a") as file:
        file.write("# edited\n")
    assert {name for name, key in keys().items() if key != before[name]} == recompiled


def test_without_a_writable_folder_the_kernel_is_compiled_uncached(tmp_path):
    script = tmp_path / "count.py"
    script.write_text(COUNT_BITS)
    assert run(script, NUMBA_CACHE_DIR=str(script / "not a folder")) == ["3", "0", "False"]
    assert list(tmp_path.iterdir()) == [script]
