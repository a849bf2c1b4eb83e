import random

import pytest

from doublesix import IllegalMoveError, Round, Rules, RulesError, bots
from tests.support.games import after, random_rules


def chosen(name, round_):
    return str(bots.make(name, seed=0).choose(round_.view(round_.turn)))


@pytest.mark.parametrize("name", ["random", "greedy", "club"])
def test_a_bot_plays_legally_under_any_house_rules(name):
    for seed in range(120):
        round_, bot = Round.deal(random_rules(random.Random(seed)), seed), bots.make(name, seed)
        while round_.turn is not None:
            move = bot.choose(round_.view(round_.turn))
            assert move in round_.legal_moves()
            round_ = round_.play(move)


@pytest.mark.parametrize(
    ("game", "hand", "move"),
    [
        ("muggins", "6-6 6-1 6-5", "6-1@a"),
        ("block", "6-5 6-1 4-4", "6-5@a"),
        ("block", "5-4 6-3", "6-3@a"),
    ],
    ids=["points", "heaviest", "higher number"],
)
def test_greedy_goes_by_its_fixed_order(game, hand, move):
    assert chosen("greedy", after("6-4", game, ["6-4 0-0", hand])) == move


def test_greedy_takes_the_earliest_end():
    assert chosen("greedy", after("6-4 4-3", "block", ["6-4 6-3 0-0", "4-3 1-1"])) == "6-3@a"


def test_greedy_neither_buys_nor_bids():
    hands, stock = ["6-6 5-5", "1-1"], "3-0 6-2 4-0"
    assert chosen("greedy", after("6-6", "auction", hands, stock)) == "pass"
    assert chosen("greedy", after("6-6 pass pass", "auction", hands, stock)) == "pass"


def test_club_sheds_a_double():
    assert chosen("club", after("3-1", "block", ["3-1 6-6 6-5 5-5", "3-3 4-3 2-0"])) == "3-3@a"


def test_club_remembers_a_knock_and_closes_on_it():
    round_ = after("4-4 pass 4-1 1-2", "block", ["4-4 4-1 4-2 6-0 5-5", "2-1 3-3 3-0 5-3"])
    assert chosen("club", round_) == "2-4@a"


def test_club_bids_for_a_large_pot_that_a_block_would_lose_it():
    hands, stock = ["6-6 5-5 5-4", "1-1"], "3-0 6-2 4-0"
    assert chosen("club", after("6-6 pass pass", "auction", hands, stock, ante=10)) == "pass"
    assert chosen("club", after("6-6 pass pass pass", "auction", hands, stock, ante=10)) == "bid:1"


def test_a_seed_fixes_the_random_bot():
    view = Round.deal(Rules.preset("draw"), 1, leader=0).view(0)
    runs = [
        [bot.choose(view) for _ in range(60)] for bot in (bots.make("random", seed) for seed in (1, 1, 2))
    ]
    assert runs[0] == runs[1] != runs[2]
    assert set(runs[0]) == set(view.legal_moves())


def test_a_bot_asked_off_turn_says_so():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        bots.make("club").choose(after("", "block", ["6-6", "1-1"]).view(1))


def test_an_unknown_bot_is_refused_with_the_choices():
    with pytest.raises(RulesError, match="random, greedy, club, sampler, expert"):
        bots.make("stockfish")
