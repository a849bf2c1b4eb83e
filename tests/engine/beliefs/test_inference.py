import math
import random

import numpy as np
import pytest

from doublesix import Round, Rules, bots
from doublesix.engine.beliefs import inference
from doublesix.engine.beliefs.deals import deals
from doublesix.engine.beliefs.evidence import evidence_of, put
from doublesix.engine.beliefs.sampling import USUAL_STYLES, expected_policy, sample_states
from doublesix.engine.kernel import records
from doublesix.engine.kernel.bits import TILES
from doublesix.engine.kernel.encoding import codes_of, setup_of
from doublesix.engine.policy.player import CLOSE, HEAVY
from doublesix.game.public import position_of
from tests.support.games import random_moments
from tests.support.policy import chances_of, joint_chances


def round_of(view, start, places, row):
    """The round that a row of a deal stands for; None if it would have ended sooner."""
    state, rules = records.copy(start), view.rules
    for place, tile in zip(places.tolist(), row.tolist(), strict=True):
        put(state, place, tile)
    hands = [
        [tile for at, tile in enumerate(TILES) if hand >> at & 1] for hand in state.hands[: rules.players]
    ]
    size = position_of(view).opening.stock_size
    unused = 0 if rules.draw == "buy" else rules.reserve if rules.draw != "none" else size
    stock = [TILES[tile] for tile in state.stock[unused:size][::-1]]
    round_ = Round.from_hands(rules, hands, [*stock, *set(rules.tiles).difference(stock, *hands)], 0)
    for move in view.moves:
        round_ = round_ and not round_.result and round_.play(move)
    return round_


@pytest.mark.parametrize("game", ["draw", "all-fives", "auction", "matador", "partners", "kozyol"])
def test_weighing_all_deals_at_once_agrees_with_replaying_each(game):
    moments = list(random_moments(Round.deal(Rules.preset(game), 4, leader=0), random.Random(4)))
    view = moments[len(moments) * 2 // 3].view(0)
    evidence = evidence_of(view)
    rows, _ = deals(evidence, 6, np.array([1]))
    places = np.array([*(place for group in evidence.groups for place in group.places), *evidence.to_come])
    setup, moves = setup_of(position_of(view).opening), codes_of(view.moves)
    weights, styles = inference.weigh(
        setup, evidence.start, places, rows, moves, 0, expected_policy(view), None
    )
    rounds = [round_of(view, evidence.start, places, row) for row in rows]
    assert any(rounds)
    for round_, weight, learnt in zip(rounds, weights, styles, strict=True):
        if round_:
            joint = [joint_chances(round_, seat, 0) for seat in range(1, view.rules.players)]
            assert weight == pytest.approx(math.prod(each.sum() for each in joint))
            assert learnt[1] == pytest.approx(joint[0] / joint[0].sum())


def after_moves(rules, seed, choose, tiles):
    round_ = Round.deal(rules, seed, leader=0)
    while not round_.result and sum(map(len, round_.hands)) > rules.players * rules.hand_size - tiles:
        round_ = round_.play(choose(round_))
    return round_


def likeliest(round_):
    chances = chances_of(round_, round_.turn)
    return max(chances, key=chances.get)


def test_thinning_drops_most_deals_and_changes_no_belief():
    view = after_moves(Rules.preset("partners"), 1, likeliest, 8).view(0)

    def believed(thin):
        samples = sample_states(view, 20_000, np.random.default_rng(0), expected_policy(view), thin=thin)
        held = samples.states["hands"][:, 1:4, None] >> np.arange(28) & 1
        return len(held), np.einsum("r,rst->st", samples.weights, held)

    (many, whole), (few, thinned) = believed(False), believed(True)
    assert few < many * 0.6
    assert thinned == pytest.approx(whole, abs=0.03)


def test_a_seat_is_found_out_by_how_it_plays():
    def styles_learnt(choose):
        views = (after_moves(Rules.preset("partners"), seed, choose, 17).view(0) for seed in range(8))
        learnt = []
        for view in (view for view in views if not view.result):
            sample_states(view, 2000, np.random.default_rng(0), policy := expected_policy(view))
            learnt += list(policy.styles[1:4])
        return np.mean(learnt, 0)

    greedy = styles_learnt(lambda round_: bots.make("greedy").choose(round_.view(round_.turn)))
    sharp = styles_learnt(likeliest)
    assert greedy[HEAVY] > USUAL_STYLES[HEAVY] > sharp[HEAVY]
    assert sharp[CLOSE] > USUAL_STYLES[CLOSE] > greedy[CLOSE]
