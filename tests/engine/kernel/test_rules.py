"""The kernel is the only rule logic written twice, so it is held against the plain rules move by move."""

import random

import numpy as np
import pytest

from doublesix import Round, Rules
from doublesix.engine.kernel.bits import mask_of
from doublesix.engine.kernel.encoding import encode
from doublesix.engine.kernel.jit import compiled
from doublesix.engine.kernel.moves import MOST_MOVES, move_of
from doublesix.engine.kernel.rules import legal_moves
from doublesix.engine.kernel.state import NOBODY
from doublesix.game.public import line_of
from tests.support.games import GAMES, random_moments, random_rules


@compiled
def listed(setup, state, moves):
    return legal_moves(setup, state, moves, MOST_MOVES - 1)


def check_round(round_, rng):
    rules = round_.rules
    codes = np.zeros(MOST_MOVES, np.int64)
    for moment in random_moments(round_, rng):
        setup, state = encode(moment)
        assert list(state.hands[: rules.players]) == [mask_of(hand) for hand in moment.hands], moment
        assert tuple(state.points[: rules.sides]) == moment.points, moment
        assert list(state.numbers[: state.ends]) == [end.number for end in moment.ends]
        assert state.count == moment.count
        if moment.result:
            winner = moment.result.winner
            assert (state.turn, state.winner) == (NOBODY, NOBODY if winner is None else winner)
            continue
        assert state.turn == moment.turn
        moves = [
            move_of(int(code), leading=not moment.moves) for code in codes[: listed(setup, state, codes)]
        ]
        line, legal = line_of(moment), moment.legal_moves()
        assert set(line.distinct(rules, legal)) <= set(moves) <= set(legal), moment
        assert len(moves) == len(set(moves))


@pytest.mark.parametrize("game", GAMES)
def test_the_kernel_plays_every_game_as_the_plain_rules_do(game):
    rng = random.Random(game)
    for seed in range(25):
        check_round(Round.deal(Rules.preset(game), seed), rng)


def test_the_kernel_follows_random_house_rules():
    rng = random.Random(1)
    for seed in range(500):
        rules = random_rules(rng)
        near_target = [rng.randrange(rules.target) for _ in range(rules.sides)] if rules.target else None
        check_round(Round.deal(rules, seed, scores=near_target if seed % 2 else None), rng)


def test_the_kernel_settles_short_deals_where_ties_are_common():
    rng = random.Random(2)
    for _ in range(1500):
        rules = random_rules(rng)
        tiles = rng.sample(rules.tiles[:15], 15)
        hands = [[tiles.pop() for _ in range(rng.randint(1, 2))] for _ in range(rules.players)]
        check_round(
            Round.from_hands(rules, hands, tiles[: rng.randrange(4)], rng.randrange(rules.players)), rng
        )
