"""A view that arrives as JSON is either sound or refused with one of our errors."""

import json
import random

import numpy as np
import pytest

from doublesix import DoublesixError, NotationError, Round, Rules, View, bots
from tests.support.games import after, random_moments

ABSURD = [None, True, -1, 0, 1, 7, 10**30, 1.5, float("inf"), "", "draw", "9-9", "bid:999", [], ["6-6"], {}]
DREW = after("6-6 draw", "draw", ["6-6 5-4", "2-1 3-1"], "6-1 4-4 0-0 2-2").view(1)


@pytest.mark.parametrize(
    "damage", [{"opening": 3}, {"events": [{"move": "draw", "points": 0}]}, {"rules": None}]
)
def test_json_that_is_no_view_is_refused(damage):
    whole = json.loads(Round.deal(Rules.preset("block"), 1).view(0).to_json())
    with pytest.raises(NotationError):
        View.from_json(json.dumps(whole | damage))


def places(data):
    """Every container in some JSON, with each of its keys."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("game", ["draw", "auction", "dominican", "five-up"])
def test_absurd_values_give_a_usable_view_or_one_of_our_errors(game):
    rng = random.Random(0)
    moments = list(random_moments(Round.deal(Rules.preset(game), 2), rng))
    refused = 0
    for _ in range(400):
        round_ = rng.choice([rng.choice(moments), moments[-1]])
        data = json.loads(round_.view(round_.turn or 0).to_json())
        part = rng.choice(["opening", "events", "result", "rules", "hand"])
        holder, key = rng.choice([(data, "seat"), (data, part), *places(data[part] or [])])
        holder[key] = rng.choice(ABSURD)
        try:
            view = View.from_json(json.dumps(data))
        except DoublesixError:
            refused += 1
            continue
        assert View.from_json(view.to_json()) == view
        assert view._repr_svg_()
        assert not view.legal_moves() or bots.make("club").choose(view) in view.legal_moves()
    assert 100 < refused < 400


@pytest.mark.parametrize(
    "damage",
    [
        {"seat": 2},
        {"seat": 0},
        {"seat": None},
        {"hand": ["2-1", "3-1"]},
        {"hand": ["2-1", "3-1", "5-5"]},
        {"hand": ["2-1", "6-6", "6-1"]},
        {"hand": ["2-1", "9-9", "6-1"]},
        {"result": {"reason": "domino", "winner": None, "pips": [9, 14]}},
    ],
    ids=str,
)
def test_a_view_that_contradicts_itself_is_refused(damage):
    with pytest.raises(DoublesixError):
        View.from_json(json.dumps(json.loads(DREW.to_json()) | damage))


def test_endless_knocking_is_refused_before_it_is_replayed():
    data = json.loads(after("6-6 pass", "block", ["6-6 6-4", "2-1"]).view(0).to_json())
    data["events"] += data["events"][-1:] * 5000
    with pytest.raises(NotationError):
        View.from_json(json.dumps(data))


def test_seats_scores_and_seeds_may_come_from_numpy():
    one = np.int64(1)
    view = Round.deal(Rules.preset("block"), one, leader=one, scores=np.array([5, 0])).view(one)
    assert view.to_json() == Round.deal(view.rules, 1, leader=1, scores=[5, 0]).view(1).to_json()
    assert bots.make("random", one).choose(view) == bots.make("random", 1).choose(view)
