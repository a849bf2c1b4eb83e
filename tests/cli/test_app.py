from pathlib import Path

import pytest

from tests.support.command import doublesix

RECORD = Path(__file__).parents[1] / "records" / "format-1.toml"


@pytest.mark.parametrize(
    "arguments",
    [
        ["play"],
        ["replay", RECORD],
        ["rules", "draw"],
        ["score", "--game", "block", "0", "5"],
        ["arena", "club", "greedy", "--rounds", "2"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_command_that_needs_no_engine_loads_neither_numba_nor_the_server(arguments, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = doublesix(*arguments, cwd=tmp_path)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "doublesix.game.round" in loaded
    assert not loaded & {"numba", "numpy", "doublesix.server"}
