"""The rounds that a seat might be in, each weighted by how well it explains the others' choices."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from doublesix.engine.beliefs.deals import deals
from doublesix.engine.beliefs.evidence import evidence_of
from doublesix.engine.beliefs.inference import deal, replay, weigh
from doublesix.engine.kernel import records
from doublesix.engine.kernel.encoding import codes_of, setup_of
from doublesix.engine.kernel.jit import compiled
from doublesix.engine.kernel.records import Floats, Ints, Records, columns
from doublesix.engine.kernel.state import NOBODY, Setup, State
from doublesix.engine.policy.player import Policy, new_policy
from doublesix.engine.policy.weights import weights_for
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message
from doublesix.game.public import position_of
from doublesix.game.tiles import lead_order
from doublesix.game.view import View

USUAL_STYLES = (0.78, 0.08, 0.12, 0.02)
"""The chance of each of the policy's styles, for a player who has yet to move."""
SLIPS = 0.1
"""With none, one odd move would rule a style out, and even the expert strays from the network."""
_FEWEST_TRIED = 2000


class Samples(NamedTuple):
    """Ways that the round may stand now."""

    setup: Setup
    states: Records[State]
    weights: Floats
    """They add up to 1."""
    complete: bool
    """Every way is here, once."""

    def picked(self, count: int, generator: np.random.Generator) -> Ints:
        """The places of `count` states, each picked as nearly as can be in proportion to its weight."""
        marks = (np.arange(count) + generator.random()) / count
        return np.searchsorted(np.cumsum(self.weights)[:-1], marks, "right")


def expected_policy(view: View) -> Policy:
    """The policy as this seat expects the table to play."""
    policy = new_policy(weights_for(view.rules))
    policy.styles[[seat for seat in range(view.rules.players) if seat != view.seat]] = USUAL_STYLES
    policy.slips = SLIPS
    return policy


def sample_states(
    view: View,
    count: int,
    generator: np.random.Generator,
    policy: Policy | None = None,
    *,
    thin: bool = False,
) -> Samples:
    """The states that agree with the view, of about `count` deals. Without a `policy` they weigh the same.

    The policy learns each seat's style on the way. With `thin`, most of the unlikely deals are dropped.
    """
    samples = _sample(view, count, generator, policy, thin)
    if not len(samples.states) and not samples.complete:
        samples = _sample(view, max(count, _FEWEST_TRIED), generator, policy, thin)
    if not len(samples.states):
        raise RulesError(Message("impossible_history", N_("No deal could have led to these moves.")))
    return samples


def _sample(
    view: View, count: int, generator: np.random.Generator, policy: Policy | None, thin: bool
) -> Samples:
    setup = setup_of(position_of(view).opening)
    evidence = evidence_of(view)
    rows, complete = deals(evidence, count, generator.integers(2**62, size=1))
    places = np.array([*(p for group in evidence.groups for p in group.places), *evidence.to_come], np.int64)
    moves = codes_of(view.moves)
    weights: Floats = np.ones(len(rows))
    if policy is not None and len(rows):
        rng = generator.integers(2**62, size=1) if thin and not complete else None
        judge = NOBODY if view.seat is None else view.seat
        weights, styles = weigh(setup, evidence.start, places, rows, moves, judge, policy, rng)
        kept = np.flatnonzero(weights)
        policy.work += len(rows) + len(kept) * (len(moves) // 6 + 1)
        rows, weights, styles = rows[kept], weights[kept], styles[kept]
    states = records.empty(State, len(rows))
    _replay(setup, evidence.start, places, rows, moves, states, weights)

    # What remains are facts about some tile rather than every tile: that the round is not blocked,
    # that a bonus was or was not earned, and who has the best claim to a forced lead.
    now = columns(states)
    if view.turn is not None:
        weights *= np.equal(now.turn, view.turn) & (now.points[:, : view.rules.sides] == view.points).all(1)
    if view.events and (last := view.events[-1]).kind == "pass":
        weights *= np.equal(now.bonus, sum(score.points + score.dropped for score in last.scored))
    if view.forced_lead and not view.moves:
        weights *= _best_claim(view, now.hands) == view.leader
    if policy is not None and weights.any():
        policy.styles[: view.rules.players] = np.einsum("r,rsk->sk", weights / weights.sum(), styles)
    if not weights.all():
        states, weights = records.selected(states, weights > 0), weights[weights > 0]
    return Samples(setup, states, weights / (weights.sum() or 1), complete)


def _best_claim(view: View, hands: Ints) -> Ints:
    tiles, rank = view.rules.tiles, lead_order(view.rules.first_lead)
    by_claim = sorted(range(len(tiles)), key=lambda tile: rank(tiles[tile]))
    claims = ((hands[:, :, None] >> by_claim & 1) << np.arange(len(tiles))).sum(2)
    return np.asarray(claims.argmax(1))


@compiled
def _replay(
    setup: Setup, start: State, places: Ints, rows: Ints, moves: Ints, states: Records[State], weights: Floats
) -> None:
    for row in range(len(rows)):
        states[row] = start
        deal(states[row], places, rows[row])
        weights[row] *= replay(setup, states[row], moves)
