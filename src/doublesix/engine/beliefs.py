"""The rounds that a seat might be in, each weighted by how well it explains the others' choices."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from doublesix.engine.deals import deals
from doublesix.engine.evidence import DEALT, evidence_of
from doublesix.engine.jit import Ints, inner, kernel
from doublesix.engine.network import weights_for
from doublesix.engine.policy import Mind, consider, new_mind
from doublesix.engine.rules import end_look, play
from doublesix.engine.state import DRAW, NOBODY, SEATS, STATE, State, States, Terms, code_of, terms_of
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message
from doublesix.game.public import position_of
from doublesix.game.tiles import lead_rank
from doublesix.game.view import View

STYLES = (0.6, 0.3, 0.1)
"""The chances that a player follows the policy closely, loosely, or not at all."""
OWN_SIDE, OTHER_SIDES = 0.7, 0.35
"""How sharply seats are expected to follow the policy. At 1, it is far too sure of other players' moves."""
_FEWEST_TRIED = 2000


class Worlds(NamedTuple):
    """Ways that the round may stand now."""

    terms: Terms
    states: States
    weights: Any
    """They add up to 1."""
    complete: bool
    """Every way is here, once."""

    def picked(self, count: int, chance: np.random.Generator) -> Ints:
        """The places of `count` states, each picked as nearly as can be in proportion to its weight."""
        marks = (np.arange(count) + chance.random()) / count
        return np.searchsorted(np.cumsum(self.weights)[:-1], marks, "right")


def mind_for(view: View) -> Mind:
    """The policy as this seat expects the table to play."""
    rules = view.rules
    mind = new_mind(weights_for(rules))
    own = None if view.seat is None else rules.side_of(view.seat)
    mind["sharpness"] = [OWN_SIDE if rules.side_of(seat) == own else OTHER_SIDES for seat in range(SEATS)]
    return mind


def imagine(view: View, count: int, chance: np.random.Generator, mind: Mind = None) -> Worlds:
    """About `count` worlds that agree with the view. Without a `mind` they weigh the same."""
    worlds = _imagine(view, count, chance, mind)
    if not len(worlds.states) and not worlds.complete:
        worlds = _imagine(view, max(count, _FEWEST_TRIED), chance, mind)
    if not len(worlds.states):
        raise RulesError(Message("impossible_history", N_("No deal could have led to these moves.")))
    return worlds


def _imagine(view: View, count: int, chance: np.random.Generator, mind: Mind) -> Worlds:
    terms = terms_of(position_of(view).opening)
    evidence = evidence_of(view, terms)
    rows, complete = deals(evidence, count, chance.integers(2**62, size=1))
    places = np.array([*(p for group in evidence.groups for p in group.places), *evidence.to_come], np.int64)
    moves = np.array([code_of(move) for move in view.moves], np.int64)
    judged = np.array([mind is not None and seat != view.seat for seat in range(SEATS)])
    states, weights = np.empty(len(rows), STATE), np.zeros(len(rows))
    mind = new_mind() if mind is None else mind
    _relive(terms, evidence.start, places, rows, moves, judged, mind, states, weights)

    # What remains are facts about some tile rather than every tile: that the round is not blocked,
    # that a bonus was or was not paid, and who has the best claim to a forced lead.
    if view.turn is not None:
        weights *= (states["turn"] == view.turn) & (
            states["points"][:, : view.rules.sides] == view.points
        ).all(1)
    if view.forced_lead and not view.moves:
        weights *= _best_claim(view, states["hands"]) == view.leader
    if not weights.all():
        states, weights = states[weights > 0], weights[weights > 0]
    return Worlds(terms, states, weights / (weights.sum() or 1), complete)


def _best_claim(view: View, hands: Ints) -> Any:
    tiles = view.rules.tiles
    by_claim = sorted(range(len(tiles)), key=lambda tile: lead_rank(tiles[tile]))
    return ((hands[:, :, None] >> by_claim & 1) << np.arange(len(tiles))).sum(2).argmax(1)


@kernel
def _relive(
    terms: Terms,
    start: State,
    places: Ints,
    rows: Ints,
    moves: Ints,
    judged: Any,
    mind: Mind,
    states: States,
    weights: Any,
) -> None:
    """Play the moves on each deal, and weigh it by the choices of the `judged` seats."""
    likelihood = np.empty((SEATS, len(STYLES)))
    for row in range(len(rows)):
        states[row] = start
        state = states[row]
        for column in range(len(places)):
            if places[column] < DEALT:
                state.stock[places[column]] = rows[row, column]
            else:
                state.hands[places[column] - DEALT] |= 1 << rows[row, column]
        for seat in range(SEATS):
            likelihood[seat, 0], likelihood[seat, 1], likelihood[seat, 2] = STYLES
        weights[row] = 1.0
        for move in moves:
            if state.turn == NOBODY:
                weights[row] = 0.0
                break
            if move < DRAW and judged[state.turn]:
                _judge(terms, state, mind, move, likelihood[state.turn])
            play(terms, state, move)
        mind.work += len(moves) // 4 + 2
        for seat in range(SEATS):
            weights[row] *= likelihood[seat, 0] + likelihood[seat, 1] + likelihood[seat, 2]


@inner
def _judge(terms: Terms, state: State, mind: Mind, move: int, likelihood: Any) -> None:
    found = consider(terms, state, mind)
    close = loose = 0.0
    look = end_look(terms, state, move >> 6 & 31)
    for place in range(found):
        other = mind.moves[place]
        loose += math.sqrt(math.sqrt(mind.odds[place]))
        if (other ^ move) & ~(31 << 6) == 0 and end_look(terms, state, other >> 6 & 31) == look:
            close = mind.odds[place]
    likelihood[0] *= close
    likelihood[1] *= math.sqrt(math.sqrt(close)) / loose
    likelihood[2] /= found
