"""`bots.sample`: real rounds that look like a view, each as likely as the next."""

import json
import math
import random
from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations

import numpy as np
import pytest

from doublesix import IllegalMoveError, Match, Round, Rules, RulesError, View, bots
from doublesix.engine.beliefs import deals, endings
from tests.support.games import GAMES, after, played_out, random_moments, random_rules


def check(view, count=2):
    rounds = bots.sample(view, count, seed=1)
    assert len(rounds) == count
    for round_ in rounds:
        assert round_.view(view.seat) == view
        assert list(round_.history())[-1] == round_


@pytest.mark.parametrize("game", GAMES)
def test_each_round_looks_like_the_view_in_every_game(game):
    rng = random.Random(game)
    moments = list(random_moments(Round.deal(Rules.preset(game), 1), rng))
    for round_, seat in ((moments[0], 1), (rng.choice(moments[:-1]), None), (moments[-2], 0)):
        check(round_.view(seat))


@pytest.mark.parametrize(
    "seed", [*range(5), *(pytest.param(n, marks=pytest.mark.long) for n in range(5, 80))]
)
def test_so_it_does_under_house_rules_in_a_later_round_and_read_from_json(seed):
    rng = random.Random(seed)
    match = Match.start(random_rules(rng, GAMES), seed)
    while match.round.turn is not None:
        match = match.play(rng.choice(match.round.legal_moves()))
    moments = list(random_moments((match if match.over else match.next_round()).round, rng))
    for round_ in (rng.choice(moments), moments[-1]):
        view = round_.view(rng.choice([None, *range(match.rules.players)]))
        check(View.from_json(view.to_json()))


def test_a_finished_round_keeps_the_count_of_each_of_eight_hands():
    ended = played_out(Round.deal(Rules.preset("mexican-train", players=8), 3), random.Random(3))
    rounds = bots.sample(ended.view(None), 5, seed=1)
    assert {round_.result for round_ in rounds} == {ended.result}
    assert len({tuple(map(frozenset, round_.hands)) for round_ in rounds}) == 5


def every_deal(round_, seat):
    """By trying each way to fill the hidden hands and the stock."""
    view, first = round_.view(seat), next(round_.history())
    others = [other for other in range(view.rules.players) if other != seat]
    laid = [event.move.tile for event in view.events if event.seat != seat and event.move and event.move.tile]
    own = {tile for event in view.events for tile in event.tiles}
    hidden = [tile for other in others for tile in first.hands[other]] + [
        t for t in first.stock if t not in own
    ]
    tried, found = set(), set()
    for unseen in combinations(view.unseen, len(hidden) - len(laid)):
        for order in permutations([*laid, *unseen]):
            swap = dict(zip(hidden, order, strict=True))
            hands = tuple(tuple(sorted(swap.get(tile, tile) for tile in hand)) for hand in first.hands)
            tried.add((hands, tuple(swap.get(tile, tile) for tile in first.stock)))
    for hands, stock in tried:
        other = Round.from_hands(view.rules, hands, stock, None if view.forced_lead else first.leader)
        with suppress(IllegalMoveError):
            for move in view.moves:
                other = other.play(move)
            if other.view(seat) == view:
                found.add(other.dealt)
    return found


def assert_even(round_, seat=0, each=5):
    possible = every_deal(round_, seat)
    assert len(possible) > 5
    count = max(each * len(possible), 400)
    seen = Counter(other.dealt for other in bots.sample(round_.view(seat), count, seed=1))
    assert set(seen) <= possible
    mean, freedom = count / len(possible), len(possible) - 1
    chi_square = sum((seen[deal] - mean) ** 2 / mean for deal in possible)
    assert abs(chi_square - freedom) < 4 * math.sqrt(2 * freedom)


def engine_game(moves, game, hands, stock, **options):
    return after(moves, game, hands, stock, top=6, hand_size=3, **options)


DRAWN = after("6-6 draw 6-1 1-1 1-2", "draw", ["6-6 1-1 0-0 5-2", "1-2 4-3"], "6-1", reserve=0)
BLOCKED = after("6-6 6-1", "block", ["6-6 0-0", "6-1 4-3 5-2"])
SMALL = {
    "a forced lead yet to come": (after("", "block", ["4-4", "5-5", "1-0"], leader=None), 0),
    "a forced lead": (after("3-3", "block", ["1-0 2-0", "3-3 6-5 4-3"], leader=None), 0),
    "a knock, with the round not blocked": (after("6-6 pass", "block", ["6-6 0-0", "1-1", "6-2"]), 0),
    "a drawn tile that had to be played": (DRAWN, 0),
    "a tile that may have been dealt or drawn": (
        after("6-6 draw pass 6-1 1-2", "draw", ["6-6 6-1 2-0", "4-3"], "1-2", reserve=0, draw="one"),
        0,
    ),
    "the stock to come": (after("6-6 6-1", "draw", ["6-6 1-0", "6-1 4-3"], "5-5", reserve=0), 0),
    "a lot": (
        after("6-6 pass pass bid:1 pass pass pass", "auction", ["6-6 0-0", "1-1"], "6-2", reserve=1),
        0,
    ),
    "a spectator": (after("6-6 pass", "block", ["6-6 6-0", "1-1"]), None),
    "a block": (BLOCKED, 0),
    "trains": (engine_game("6-1@a draw pass 1-1@a", "mexican-train", ["6-1 1-1 1-0", "4-3"], "5-2"), 0),
    "feet": (
        engine_game("6-1@a draw pass 6-2@b pass", "chicken-foot", ["6-1 6-2 6-0", "4-3"], "5-2", reserve=0),
        0,
    ),
}


_MANY = ("a lot", "feet", "the stock to come")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.long] * (name in _MANY)) for name in SMALL]
)
def test_every_deal_that_could_be_is_as_likely_as_the_next(name):
    assert_even(*SMALL[name], each=3)


def test_so_it_is_where_the_deals_are_too_many_to_count(monkeypatch):
    monkeypatch.setattr(deals, "MOST_CELLS", 0)
    assert_even(DRAWN)


def test_so_it_is_where_an_ending_is_too_rare_to_find_by_luck(monkeypatch):
    monkeypatch.setattr(endings, "_LUCKY", math.inf)
    assert_even(BLOCKED)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_so_it_is_in_small_deals_under_house_rules(seed):
    rng = random.Random(seed)
    while True:
        rules = random_rules(rng, GAMES)
        if rules.top > 6 or rules.players > 3:
            continue
        tiles = rng.sample([tile for tile in rules.tiles if tile != rules.engine(1)], 12)
        hands = [tiles[:4], *(tiles[at : at + 5 - rules.players] for at in (4, 7))][: rules.players]
        start = Round.from_hands(rules, hands, tiles[10:], 0 if rules.first_lead == "lot" else None)
        for round_ in random_moments(start, rng):
            unknown = sum(round_.hand_sizes[1:]) + round_.stock_size
            if unknown <= 2 and rules.draw != "buy" and len(every_deal(round_, 0)) > 5:
                return assert_even(round_)


def test_a_seed_repeats_the_rounds_and_without_one_they_differ():
    view = Round.deal(Rules.preset("draw"), 1).view(0)
    assert bots.sample(view, 3, 7) == bots.sample(view, np.int64(3), np.int64(7)) != bots.sample(view, 3, -8)
    assert bots.sample(view, 3) != bots.sample(view, 3)
    assert bots.sample(view, 0) == []


@pytest.mark.parametrize("count", [-1, 2.5, "3", None, 10**30])
def test_a_bad_count_is_refused(count):
    with pytest.raises(RulesError, match="a whole number from 0 to 1,000,000"):
        bots.sample(DRAWN.view(0), count)


def test_a_generator_is_no_seed():
    with pytest.raises(TypeError, match="whole number or None, not a Generator"):
        bots.sample(DRAWN.view(0), 1, np.random.default_rng(1))


def test_a_round_is_no_view():
    with pytest.raises(TypeError, match=r"round\.view\(seat\)"):
        bots.sample(DRAWN, 1)


@pytest.mark.parametrize(
    ("round_", "forged"),
    [
        (after("5-5", "block", ["5-5 5-0", "5-1 4-3"], leader=None), {"hand": ["6-6"]}),
        pytest.param(BLOCKED, {"result": {"pips": [0, 1]}}, marks=pytest.mark.long),
    ],
)
def test_a_view_that_no_deal_could_give_is_refused(round_, forged):
    data = json.loads(round_.view(0).to_json())
    for name, value in forged.items():
        data[name] = data[name] | value if isinstance(value, dict) else value
    with pytest.raises(RulesError, match="No deal could"):
        bots.sample(View.from_json(json.dumps(data)), 1)
