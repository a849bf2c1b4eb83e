"""`doublesix play --bot module:Class`."""

import shlex
import sys

import pytest
from typer.testing import CliRunner

from doublesix import DoublesixError, Match, Rules, records
from doublesix.cli.app import app

BOTS = """
import random

class Last:
    def choose(self, view):
        return view.legal_moves()[-1]

class Careless:
    def choose(self, view):
        return random.choice(view.legal_moves())

class Raises:
    def choose(self, view):
        return {}[6]

class Exits:
    def choose(self, view):
        raise SystemExit(0)

class Cheats:
    def choose(self, view):
        return "pass"

class Forgets:
    def choose(self, view):
        pass

class Unmade(Last):
    def __init__(self, weights):
        pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "own.py").write_text(BOTS)
    (tmp_path / "unfinished.py").write_text("def (")
    yield tmp_path
    sys.modules.pop("own", None)


def play(*arguments, typed=""):
    return CliRunner().invoke(app, ["play", *arguments], input=typed)


def saved(kind="greedy"):
    match = Match.from_hands(Rules.preset("block"), ["6-6 2-1 2-0", "6-1 6-2 5-5"], leader=0)
    records.dump(records.Record(match, ["You", "Ana"], {"Ana": kind}), "saved.toml")
    return "--resume", "saved.toml"


def moves(path="saved.toml"):
    return " ".join(map(str, records.load(path).match.round.moves))


def test_it_plays_and_the_printed_command_brings_it_back(folder):
    first = play("--players=3", "--bot=own:Last", "--bot=casual", "--seed=1")
    assert "Ana (own:Last), Ben (casual)" in first.output
    [path] = folder.glob("*.toml")
    command = shlex.split(first.output.split("To go on: doublesix play")[1])
    assert "Ana (own:Last), Ben (casual)" in play(*command).output
    assert list(folder.glob("*.toml")) == [path]


def test_a_seed_repeats_a_bot_that_takes_none(folder):
    for _ in range(2):
        play("--players=4", "--bot=own:Careless", "--seed=2", "--rule=hand_size=7", typed="\n" * 5)
    one, other = map(moves, folder.glob("*.toml"))
    assert one == other
    assert len(one.split()) > 1


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Raises", "Ana (own:Raises) raised KeyError: 6 (own.py, line 14)."),
        ("Exits", "raised SystemExit: 0"),
        ("Cheats", "played “pass”, which is illegal: You have a tile that fits"),
        ("Forgets", "“None”, which is illegal: choose must return one of view.legal_moves()."),
    ],
)
def test_a_fault_is_named_and_the_match_goes_on_once_it_is_mended(name, said):
    failed = play(*saved(), f"--bot=own:{name}", typed="6-6\n")
    assert isinstance(failed.exception, DoublesixError)
    assert said in str(failed.exception)
    assert f"--resume saved.toml --bot own:{name}" in failed.output
    assert moves() == "6-6"
    assert play("--resume", "saved.toml", "--bot=own:Last").exit_code == 0
    assert moves() == "6-6 6-2@b"


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("absent:Bot", "No module named 'absent'"),
        ("unfinished:Bot", "SyntaxError"),
        ("own:last", "own.py has no last"),
        ("own", "Give a bot of your own as module:Class"),
        ("own:Unmade", "could not be made: TypeError"),
    ],
)
def test_one_that_cannot_be_loaded_is_refused_before_a_match_begins(folder, kind, said):
    refused = play("--bot", kind).exception
    assert isinstance(refused, DoublesixError)
    assert said in str(refused)
    assert not list(folder.glob("*.toml"))


def test_a_record_alone_loads_no_code():
    output = play(*saved("own:Raises"), typed="6-6\n").output
    assert "own" not in sys.modules
    assert "Ana (club)" in output
    assert "For that, add: --bot own:Raises" in output
    assert moves() == ""
