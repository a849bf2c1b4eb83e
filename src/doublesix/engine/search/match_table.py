"""A side's chance of the match from every pair of scores, like backgammon's match equity tables.

The policy plays some rounds, and what they scored, in order, is replayed from each pair. So the table knows
what the next lead is worth, and which numbers are hard to finish on. Where there is none, `chances` guesses.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated

import numpy as np

from doublesix.engine.kernel import chances, goal, records
from doublesix.engine.kernel.bits import playout_seed
from doublesix.engine.kernel.jit import compiled, inner
from doublesix.engine.kernel.records import Floats, Ints, Records
from doublesix.engine.kernel.rules import play
from doublesix.engine.kernel.state import NOBODY, Setup, State
from doublesix.engine.policy.features import EARNED
from doublesix.engine.policy.player import Policy, new_policy, pick, rate_moves
from doublesix.engine.policy.rounds import before_the_deal, deal
from doublesix.engine.policy.weights import weights_for
from doublesix.game.goal import goal_of
from doublesix.game.rules import Rules

ROUNDS = 1000
MOST_NEEDED = 250
MOST_WORK = 100_000_000
"""Scores to replay, which take about a quarter of a second. Rules that need more get no table."""
_MOST_SCORES = 64
_MOST_ON_OFFER = 62


class MatchTable:
    unit: int  # every score is a multiple of it; 0 if there is no table
    exact: int  # an amount that would pass the target is lost
    winner_leads: int
    chances: Annotated[Floats, np.float32, (MOST_NEEDED + 1, MOST_NEEDED + 1)]
    """For the side that leads, by the units that it needs and then those that the other does."""


class _Scored:
    """The moments of one round at which a side scored, or could have. Side 0 led."""

    winner: int
    moments: int
    sides: Annotated[Ints, np.int8, _MOST_SCORES]
    amounts: Annotated[Ints, np.int32, _MOST_SCORES]
    shots: Annotated[Ints, int, _MOST_SCORES]  # a bit for each amount that one of its tiles would have scored


NO_TABLE = records.new(MatchTable)


@lru_cache(maxsize=32)
def table_for(rules: Rules) -> MatchTable:
    aim = goal_of(rules)
    stakes_rise = rules.tie in ("double", "carry")
    if rules.sides != 2 or aim.kind not in ("reach", "exact") or stakes_rise or rules.draw == "buy":
        return NO_TABLE
    rounds = _scored_in_rounds(rules)
    scored = records.columns(rounds)
    unit = int(np.gcd.reduce(scored.amounts, axis=None))
    most = -(-aim.length // unit) if unit else 0
    if not 0 < most <= MOST_NEEDED or most**2 * np.sum(scored.moments) > MOST_WORK:
        return NO_TABLE
    table = records.new(MatchTable)
    table.unit, table.exact, table.winner_leads = unit, aim.kind == "exact", rules.next_lead != "next-seat"
    scored.amounts[:] //= unit
    _fill(table, rounds, most)
    return table


@inner
def worth(setup: Setup, state: State, side: int, swing: float, table: MatchTable) -> float:
    """`chances.worth`, by the table if there is one."""
    if not table.unit:
        return chances.worth(setup, state, side, swing)
    first = setup.side[setup.leader]
    winner = NOBODY if state.winner == NOBODY else state.winner != first
    needs = _needs(setup, state, first, table), _needs(setup, state, 1 - first, table)
    chance = _after_a_round(table, *needs, winner)
    return (chance if side == first else 1 - chance) + goal.net_points(setup, state, side) * chances.A_POINT


@inner
def _needs(setup: Setup, state: State, side: int, table: MatchTable) -> int:
    return -(-goal.to_go(setup, state, side) // table.unit)


@inner
def _after_a_round(table: MatchTable, leader_needs: int, other_needs: int, winner: int) -> float:
    """The chance for the side that led it, which is `winner` 0."""
    if leader_needs <= 0 or other_needs <= 0:
        return 1.0 if leader_needs <= 0 else 0.0
    if table.winner_leads and winner == 0:
        return float(table.chances[leader_needs, other_needs])
    return 1 - float(table.chances[other_needs, leader_needs])


def _scored_in_rounds(rules: Rules) -> Records[_Scored]:
    setup, start, hand_size = before_the_deal(rules)
    goal.far_from_both_ends(setup)
    rounds, rng = records.zeros(_Scored, ROUNDS), np.zeros(1, np.int64)
    policy = new_policy(weights_for(rules))
    _play_rounds(setup, start, hand_size, policy, rng, records.empty(State, 1), rounds)
    return rounds


@compiled
def _play_rounds(
    setup: Setup,
    start: State,
    hand_size: int,
    policy: Policy,
    rng: Ints,
    states: Records[State],
    rounds: Records[_Scored],
) -> None:
    state = states[0]
    for number in range(len(rounds)):
        states[0] = start
        deal(setup, state, hand_size, rng)
        scored, seed = rounds[number], playout_seed(rng)
        while state.turn != NOBODY:
            found, mover, on_offer = rate_moves(setup, state, policy), setup.side[state.turn], 0
            for place in range(found if found > 1 else 0):
                on_offer |= 1 << min(int(policy.inputs[place, EARNED]), _MOST_ON_OFFER)
            before = state.points[0], state.points[1]
            play(setup, state, policy.moves[pick(state, policy, found, seed)])
            for side in range(2):
                amount, shots = state.points[side] - before[side], on_offer * (side == mover)
                at = scored.moments
                if (amount or shots > 1) and at < _MOST_SCORES:
                    scored.sides[at], scored.amounts[at], scored.shots[at] = side, amount, shots
                    scored.moments += 1
        scored.winner = state.winner


@compiled
def _fill(table: MatchTable, rounds: Records[_Scored], most: int) -> None:
    """From the end of the match backwards. A round that changes no score is as good as not played."""
    for both in range(2, 2 * most + 1):
        for needs in range(max(1, both - most), min(most, both - 1) + 1):
            total, counted = 0.0, 0
            for number in range(len(rounds)):
                mine, theirs = _replayed(table, rounds[number], needs, both - needs)
                if mine + theirs < both:
                    total += _after_a_round(table, mine, theirs, rounds[number].winner)
                    counted += 1
            table.chances[needs, both - needs] = total / counted if counted else 0.5


@inner
def _replayed(table: MatchTable, scored: _Scored, mine: int, theirs: int) -> tuple[int, int]:
    """What each side still needs after this round, if it takes any tile that wins at once."""
    for at in range(scored.moments):
        needs = theirs if scored.sides[at] else mine
        shots, amount = scored.shots[at] >> min(needs * table.unit, _MOST_ON_OFFER + 1), scored.amounts[at]
        if shots & 1 if table.exact else shots:
            needs = 0
        elif amount <= needs or not table.exact:
            needs -= amount
        mine, theirs = (mine, needs) if scored.sides[at] else (needs, theirs)
        if needs <= 0:
            break
    return mine, theirs
