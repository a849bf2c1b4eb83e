"""A round of real tiles, entered by taps that were made without waiting for an answer."""

import random

import pytest

from doublesix import Round, Rules
from doublesix.coach.partial_round import PartialRound
from doublesix.coach.taps import Followed, enter
from doublesix.game.goal import goal_of
from doublesix.game.tiles import read_tiles
from tests.support.advice import HAND, NAMES
from tests.support.games import GAMES, played_out, random_rules


def begun(rules, hand=HAND, leader=0):
    hands, scores = {0: read_tiles(hand)}, goal_of(rules).opening_scores()
    return Followed.of(
        PartialRound.of_deal(rules, NAMES, hands, leader=leader, forced=False, scores=scores), []
    )


def tapped(taps, game="draw", **more):
    return enter(begun(Rules.preset(game), **more), taps.split())


def follows_to_the_true_result(rules, rng):
    round_ = played_out(Round.deal(rules, rng.randrange(9999), leader=rng.randrange(rules.players)), rng)
    dealt = followed = begun(rules, round_.dealt.hands[0], round_.leader)
    for event in round_.view(0).events:
        move = event.move
        taps = [str(move.tile or move)] if move else []
        followed, used, problem = enter(followed, taps := taps + [str(tile) for tile in event.tiles])
        assert problem is None
        # The ends' letters must be those of the real round, so an end that is alike will not do.
        if move and move.end:
            before = Followed.of(dealt.partial, followed.moves[: len(followed.moves) - used])
            followed = before.after(str(move))
        else:
            assert used == len(taps)
    # The real round knows at once that it is blocked. At a table, everyone has to knock first.
    while not followed.showdown:
        followed = followed.after("pass")
    if round_.result.reason != "blocked":
        assert followed.showdown.winner == round_.result.winner
    while (seat := followed.showdown.asking) is not None:
        left = set(round_.hands[seat]) - set(followed.showdown.hands[seat])
        assert left <= set(followed.showdown.candidates)
        followed = enter(followed, [str(rng.choice(sorted(left)))]).followed
    result = followed.showdown.result
    assert (result.winner, result.award, str(result)) == (
        round_.result.winner,
        round_.result.award,
        str(round_.result),
    )
    assert Followed.of(dealt.partial, followed.moves).showdown.result == result


@pytest.mark.parametrize("game", GAMES)
def test_the_winner_and_the_points_are_those_of_the_real_round(game):
    rng = random.Random(game)
    for _ in range(3):
        follows_to_the_true_result(Rules.preset(game), rng)


@pytest.mark.parametrize("seed", range(20))
def test_so_they_are_under_any_house_rules(seed):
    rng = random.Random(seed)
    follows_to_the_true_result(random_rules(rng), rng)


NO_SIXES = "5-5 5-4 4-3 4-1 5-2 3-3 2-0"


@pytest.mark.parametrize("draws", ["1-1 6-1", "draw 1-1 draw 6-1"])
def test_a_tile_is_played_or_drawn_as_the_turn_requires(draws):
    followed, _, problem = tapped(f"6-6 {draws} 6-1 draw draw 1-0", hand=NO_SIXES, leader=1)
    assert followed.moves == ("6-6", "draw:1-1", "draw:6-1", "6-1@a", "draw", "draw", "1-0@a")
    assert problem is None


def test_a_tile_that_fits_two_ends_waits_to_be_placed_and_so_does_what_follows():
    assert tapped("6-4 6-5 5-2 4-2 3-3")[1:] == (3, None)


def test_ones_own_draw_waits_for_its_tile():
    assert tapped("6-6 draw", hand=NO_SIXES, leader=1)[1:] == (1, None)


def test_a_second_tap_on_a_tile_is_not_the_next_players_move():
    followed, used, problem = tapped("6-6 6-6 6-1 6-1 4-1")
    assert (followed.moves, used, problem) == (("6-6", "6-1@a", "1-4@a"), 5, None)


@pytest.mark.parametrize(
    ("taps", "why"),
    [
        ("6-6 pass 6-4 6-1 4-4", "Ben cannot hold 6-1, having knocked or drawn when it would have fitted."),
        ("6-6 pass 6-4 draw 4-4", "Nobody draws in this game. Knock (pass) instead."),
    ],
)
def test_an_impossible_tap_stops_the_rest_and_says_why(taps, why):
    followed, used, problem = tapped(taps, "block")
    assert (len(followed.moves), used, str(problem)) == (3, 3, why)


def test_another_players_impossible_knock_is_not_put_down_to_you():
    assert str(tapped("6-6 pass").problem) == "Ben cannot knock while there are tiles to draw."
