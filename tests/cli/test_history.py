"""`replay` and `review` say who played each round, and which moves were made for a player."""

import json

import pytest

from doublesix import records
from tests.support.command import doublesix
from tests.support.history import BOTS, with_history


@pytest.fixture
def file(tmp_path):
    records.dump(with_history(), path := tmp_path / "match.toml")
    return path


def lineups(found):
    return [[each[key] for key in ("players", "bots", "clock", "stand_in")] for each in found["rounds"]]


LINEUPS = [[["Ana", "Ben"], {}, [], []], [["Ana", "Ben"], {}, [2], [1]], [["Eli", "Ben"], BOTS, [], []]]


def test_replay_names_whoever_made_each_move(file):
    _, first, second, third = doublesix("replay", file).stdout.split("Round ", 3)
    assert "2  Ana played 5-1@a." in first
    assert "1  A stand-in, for Ben, led 5-5." in second
    assert "2  The clock, for Ana, played 5-1@a." in second
    assert "Played by Eli (club bot), Ben." in third
    assert "2  Eli played 5-1@a." in third
    assert "Unfinished: Ana/Eli 0, Ben 45." in third
    assert lineups(json.loads(doublesix("replay", file, "--json").stdout)) == LINEUPS


def test_review_counts_only_a_persons_own_rounds_and_moves(file):
    shown = " ".join(doublesix("review", file).stdout.split())
    assert (shown.count("Move 2, Ana: 5-1@a, blunder"), shown.count("Move 2, Eli: 5-1@a, blunder")) == (1, 1)
    assert "Not graded: the clock made move 2 for Ana. Not graded: a stand-in made move 1 for Ben." in shown
    assert "Ana, rounds 1-2 1 0 0 0 1 " in shown
    assert "Eli, round 3 1 0 0 0 1 " in shown

    found = json.loads(doublesix("review", file, "--json").stdout)
    assert lineups(found) == LINEUPS
    assert [(each["name"], each["rounds"]) for each in found["people"]] == [
        ("Ana", [1, 2]),
        ("Eli", [3]),
        ("Ben", [1, 2, 3]),
    ]
    assert found["rounds"][1]["decisions"] == []
    assert found["mean_loss"][0] == found["rounds"][0]["decisions"][1]["played"]["loss"]
