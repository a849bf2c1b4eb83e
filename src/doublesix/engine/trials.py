"""Tries moves on evenly sampled deals, with no policy and no reading of choices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from doublesix.engine.beliefs import imagine
from doublesix.engine.bits import below
from doublesix.engine.jit import Ints, kernel
from doublesix.engine.policy import net_points
from doublesix.engine.rules import legal_moves, play
from doublesix.engine.state import MOST_PLAYS, NOBODY, STATE, States, Terms, code_of
from doublesix.engine.two_ended_solver import face_up_value, suits, workspace
from doublesix.game.moves import Move
from doublesix.game.view import View

MOST_SOLVED = 16
"""With more tiles than this in the two hands, solving every deal would take too long."""


def try_moves(view: View, moves: Sequence[Move], count: int, chance: np.random.Generator) -> Any:
    """Each move's total net points over `count` deals.

    A deal is solved face up when two play without drawing or scoring, and otherwise played out at random.
    """
    worlds = imagine(view, count, chance)
    states = worlds.states[worlds.picked(count, chance)]
    codes = np.array([code_of(move) for move in moves], np.int64)
    totals, trial = np.zeros(len(moves)), np.empty(1, STATE)
    if view.rules.players == 2 and suits(view.rules) and sum(view.hand_sizes) <= MOST_SOLVED:
        _solve(worlds.terms, states, codes, *workspace(12), trial, totals)
    else:
        _play_at_random(worlds.terms, states, codes, chance.integers(2**62, size=1), trial, totals)
    return totals


@kernel
def _solve(
    terms: Terms, states: States, moves: Ints, search: Any, table: Any, trial: States, totals: Any
) -> None:
    for place in range(len(states)):
        for which in range(len(moves)):
            trial[0] = states[place]
            play(terms, trial[0], moves[which])
            value = face_up_value(terms, trial[0], search, table)
            totals[which] += -value if states[place].turn else value


@kernel
def _play_at_random(terms: Terms, states: States, moves: Ints, rng: Ints, trial: States, totals: Any) -> None:
    legal = np.empty(MOST_PLAYS, np.int64)
    state = trial[0]
    for place in range(len(states)):
        for which in range(len(moves)):
            trial[0] = states[place]
            play(terms, state, moves[which])
            while state.turn != NOBODY:
                play(terms, state, legal[below(rng, legal_moves(terms, state, legal, 1))])
            totals[which] += net_points(terms, state, terms.side[states[place].turn])
