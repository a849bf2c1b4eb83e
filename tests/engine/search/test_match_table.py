import random

import numpy as np
import pytest

from doublesix import Round, Rules
from doublesix.engine import analysis
from doublesix.engine.policy.player import new_policy
from doublesix.engine.search.match_table import table_for
from doublesix.game.goal import goal_of
from tests.support.games import random_rules
from tests.support.policy import chances_of
from tools.fit_policy.self_play import rated

FIVES_AND_THREES = Rules.preset("fives-and-threes")


def leader_wins(rules, scores, seed):
    """The rest of a match by the plain rules, with the policy playing."""
    goal, generator = goal_of(rules), random.Random(seed)
    round_ = Round.deal(rules, seed, leader=0, scores=scores)
    while True:
        while not round_.result:
            legal = round_.legal_moves()
            chances = chances_of(round_, round_.turn) if len(legal) > 1 else {legal[0]: 1}
            round_ = round_.play(generator.choices(list(chances), list(chances.values()))[0])
        if winners := goal.winners(round_.number, round_.scores):
            return winners == (0,)
        round_ = Round.deal(rules, generator.getrandbits(32), **goal.carried(round_)._asdict())


@pytest.mark.parametrize(
    ("rules", "needs"),
    [
        (FIVES_AND_THREES, (1, 1)),
        (FIVES_AND_THREES, (5, 2)),
        (Rules.preset("block", next_lead="winner"), (8, 3)),
        (Rules.preset("all-fives"), (15, 5)),
    ],
    ids=repr,
)
def test_the_table_foretells_the_rest_of_a_match(rules, needs):
    table, scores = table_for(rules), [rules.target - each for each in needs]
    won = np.mean([leader_wins(rules, scores, seed) for seed in range(300)])
    assert table.chances[needs[0] // table.unit, needs[1] // table.unit] == pytest.approx(won, abs=0.09)


def test_needing_less_is_better_unless_the_target_is_exact():
    block = table_for(Rules.preset("block")).chances[1:101, 1:101]
    assert np.diff(block, axis=0).max() < 1e-6 > -np.diff(block, axis=1).min()
    # Many more counts score 2 than 1.
    exact = table_for(FIVES_AND_THREES).chances
    assert exact[9, 2] < exact[9, 1]


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.preset, ("six-love", "auction", "kozyol", "brazilian")),
        Rules.preset("block", players=3),
        Rules.preset("block", target=251),
        Rules.preset("fives-and-threes", target=250),
    ],
    ids=repr,
)
def test_rules_that_no_table_fits_still_get_chances(rules):
    assert not table_for(rules).unit
    view = Round.deal(rules, 0, leader=0).view(0)
    values = analysis.value_moves(view, view.legal_moves(), analysis.generator(0), 0.01, swing=20).values
    assert 0 < values.min() < values.max() < 1


def test_a_lead_is_safer_where_all_score_than_the_size_of_the_scores_suggests():
    def swings(game):
        rules = Rules.preset(game, players=3)
        view = Round.deal(rules, 0, leader=0, scores=[rules.target - 1] * 3).view(0)
        return analysis.swing_of(view), analysis._usual_swing(rules, False)[0]

    assert np.divide(*swings("block")) == pytest.approx(1)
    assert np.divide(*swings("fives-and-threes")) < 0.7


def test_the_policy_never_passes_over_a_tile_that_wins_the_match():
    rounds = [Round.deal(FIVES_AND_THREES, seed, leader=0, scores=[60, 0]) for seed in range(30)]
    odds = [chances_of(round_) for round_ in rounds]
    wins = [sum(c for m, c in each.items() if r.play(m).result) for r, each in zip(rounds, odds, strict=True)]
    assert {round(each, 6) for each in wins} == {0, 1}


def test_with_no_network_play_is_random_to_the_end_so_that_the_sampler_stays_as_it_is():
    policy = new_policy()
    for seed in range(10):
        moves = rated(Round.deal(FIVES_AND_THREES, seed, leader=0, scores=[60, 0]), policy)
        assert policy.chances[: len(moves)] == pytest.approx(1 / len(moves))


def test_any_house_rules_get_a_table_of_chances_or_none():
    generator = random.Random(0)
    tables = [table_for(random_rules(generator)) for _ in range(30)]
    assert any(table.unit for table in tables)
    assert all(0 <= table.chances.min() <= table.chances.max() <= 1 for table in tables)
