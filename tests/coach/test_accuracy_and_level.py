"""Accuracy, the level beside the bots, and what a mistake was about."""

import random
import re

import pytest

from doublesix import Match, Round, Rules, bots
from doublesix.coach import Option, hints, kinds, reviewing
from doublesix.coach.accuracy import Tally
from doublesix.coach.gist import gist
from doublesix.coach.level import level_of
from doublesix.coach.wording import WORDS
from doublesix.game.messages import Message
from doublesix.game.moves import PASS
from tests.support.advice import NAMES
from tests.support.games import played_out


def history(share, decisions=400, greedy=0.33, club=0.15):
    """Of someone who gives up this share of each stake."""
    one = Tally(1, 0.2, 0.04, *(0.2 * each for each in (share, 0.47, greedy, club)))
    return sum([one] * decisions, Tally())


def test_accuracy_is_the_share_of_the_stake_that_was_kept():
    assert [history(share).accuracy for share in (0, 0.0001, 0.25, 1)] == [100, 99, 75, 0]
    assert Tally().accuracy is None
    assert 50 < Tally(1, stake=0.05, lost=0.05).accuracy < 100


@pytest.mark.parametrize(
    ("share", "value", "nearest", "opponent"),
    [
        (0.9, 0, "random", "random"),
        (0.47, 0, "random", "random"),
        (0.33, 1, "greedy", "greedy"),
        (0.258, 1.4, "greedy", "club"),
        (0.15, 2, "club", "club"),
        (0, 3, "expert", "expert"),
    ],
)
def test_a_level_lies_between_the_bots_that_lose_more_and_less(share, value, nearest, opponent):
    level = level_of(history(share))
    assert (level.value, level.nearest, level.next_opponent) == (pytest.approx(value), nearest, opponent)
    assert 0 <= level.low <= level.value <= level.high <= 3


def test_a_level_grows_surer_and_a_short_faultless_run_proves_little():
    assert level_of(history(0.2, 9)) is None
    short, long = level_of(history(0.2, 12)), level_of(history(0.2, 1000))
    assert short.low < long.low < long.high < short.high
    assert (short.rough, long.rough, level_of(history(0, 12)).rough) == (True, False, True)


def test_losing_less_raises_the_level_even_where_the_bots_came_out_in_the_wrong_order():
    values = [level_of(history(share / 20, greedy=0.5, club=0.6)).value for share in range(9)]
    assert values == sorted(set(values), reverse=True)


def test_a_blunder_is_tallied_beside_the_bots_and_named_by_its_cause():
    match = Match.from_hands(Rules.preset("all-fives"), ["5-0 5-1", "5-5 1-1"], leader=1).play("5-5")
    view = match.round.view(0)
    good, bad = (reviewing.judge(view, view.parse_move(move), NAMES) for move in ("5-0", "5-1"))
    assert (good.kind, good.tally.lost, bad.kind) == (None, 0, "fives")
    assert bad.clear
    assert bad.tally.lost == bad.tally.stake == good.tally.stake > 0
    assert (bad.tally.random, bad.tally.greedy) == (pytest.approx(bad.tally.stake / 2), 0)


@pytest.mark.parametrize("game", ["block", "auction", "chicken-foot"])
def test_a_bot_loses_just_what_its_own_mark_says(game, monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", 0.2)
    round_ = played_out(Round.deal(Rules.preset(game), 3), random.Random(3))
    views = [each.view(each.turn) for each in round_.history() if len(each.legal_moves()) > 1][:8]
    for name in ("greedy", "club"):
        judged = (reviewing.judge(view, bots.make(name).choose(view), NAMES) for view in views)
        tally = sum((each.tally for each in judged if each), Tally())
        assert tally.lost == getattr(tally, name) <= tally.stake
        assert 0 < tally.random < tally.stake


def test_the_gist_of_a_fault_gives_away_neither_the_answer_nor_percentages():
    for code, (_, drawback) in WORDS.items():
        fault = Option(PASS, 0, 9, 0, "blunder", (Message(code, drawback),))
        assert not re.search("{better}|{tile}|%", gist(fault).template), code


def test_every_reason_that_names_a_cause_has_a_kind():
    assert set(WORDS) - set(kinds.KIND_OF) == {"playouts", "takes_the_round", "outbid"}
