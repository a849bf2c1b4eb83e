"""The tuned random rounds, replayed under the plain rules."""

import math
import random
from collections import Counter

import pytest

from doublesix import Round, Rules
from doublesix.engine.two_ended import has_plain_line, random_rounds
from doublesix.game.public import line_of
from tests.support.games import random_rules


def replayed(rules, rounds):
    """The last round under the plain rules, and for each choice made, its place and the number on offer."""
    deck, size = rounds.last_deck, rules.hand_size
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(rules.players)]
    round_ = Round.from_hands(rules, hands, deck[rules.players * size :], leader=0)
    waiting, choices = list(rounds.last_line), []
    while round_.turn is not None:
        offered = line_of(round_).distinct(rules, round_.legal_moves())
        move = offered[0]
        if move.tile:
            tile, facing = waiting.pop(0)
            [move] = [move for move in offered if move.tile == tile and move.facing in (None, facing)]
            choices.append((offered.index(move), len(offered)))
        round_ = round_.play(move)
    assert not waiting
    return round_, choices


def plain_line_rules():
    rng = random.Random(0)
    presets = [Rules.preset(game) for game in ("block", "draw", "partners", "cuban")]
    return presets * 25 + [rules for _ in range(900) if has_plain_line(rules := random_rules(rng))]


def test_every_round_is_legal_and_scored_as_the_plain_rules_score_it():
    for seed, rules in enumerate(plain_line_rules()):
        two, three = random_rounds(rules, 2, seed), random_rounds(rules, 3, seed)
        third = tuple(total - before for total, before in zip(three.points, two.points, strict=True))
        assert replayed(rules, three)[0].points == third, rules


def test_deals_and_moves_are_evenly_random():
    rules, deals = Rules.preset("partners"), 400
    held, chosen = Counter(), Counter()
    for seed in range(deals):
        round_, choices = replayed(rules, random_rounds(rules, 1, seed))
        held.update(round_.dealt.hands[0])
        chosen.update(choices)

    def near(count, tries, chance):
        return abs(count - tries * chance) < 4 * math.sqrt(tries * chance * (1 - chance))

    assert all(near(held[tile], deals, 1 / 4) for tile in rules.tiles)
    for offered in (2, 3, 4, 7):
        counts = [chosen[place, offered] for place in range(offered)]
        assert all(near(count, sum(counts), 1 / offered) for count in counts)


def test_rules_that_need_the_general_kernel_are_refused():
    with pytest.raises(ValueError, match="general kernel"):
        random_rounds(Rules.preset("all-fives"), 1, 0)
