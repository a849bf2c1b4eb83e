import random

import numpy as np
import pytest

from doublesix import Round, Rules, bots
from doublesix.engine.beliefs.sampling import SLIPS
from doublesix.engine.policy import weights
from doublesix.engine.policy.network import SHAPES, network_of
from doublesix.engine.policy.player import HEAVY, STYLES, new_policy
from doublesix.game.public import line_of
from tests.support.games import LINE_GAMES, random_moments
from tests.support.policy import chances_of
from tools.fit_policy.learner import Pass
from tools.fit_policy.self_play import rated


@pytest.mark.parametrize("name", weights.FITTED_TO)
def test_rules_that_were_fitted_to_get_their_own_weights(name):
    assert tuple(layer.shape for layer in weights.layers(name)) == SHAPES
    assert {weights.most_like(rules) for rules in weights.FITTED_TO[name]} == {name}


def test_house_rules_get_the_weights_of_the_game_that_they_play_like():
    assert weights.most_like(Rules.preset("block", draw="one", award="others")) == "draw"


def test_the_package_holds_those_weights_alone_and_under_five_megabytes():
    files = list(weights.FOLDER.iterdir())
    assert {file.stem for file in files} == set(weights.FITTED_TO)
    assert sum(file.stat().st_size for file in files) < 5_000_000


@pytest.mark.parametrize("unused", [0, 1, 57, SHAPES[0][0] - 1])
def test_the_compiled_network_agrees_with_plain_matrices_whichever_inputs_it_skips(unused):
    generator = np.random.default_rng(unused)
    layers = [generator.normal(0, 0.2, shape).astype(np.float32) for shape in SHAPES]
    layers[0][generator.permutation(len(layers[0]) - 1)[:unused]] = 0
    policy = new_policy(network_of(*layers))
    round_ = Round.deal(Rules.preset("all-fives", players=4), 1, leader=0)
    found = len(rated(round_, policy))
    plain = Pass(layers, policy.inputs[:found]).logits
    assert policy.logits[:found] == pytest.approx(plain - plain.max(), abs=1e-3)


@pytest.mark.parametrize("game", LINE_GAMES)
def test_every_move_has_a_chance_and_they_add_up(game):
    for round_ in list(random_moments(Round.deal(Rules.preset(game), 2), random.Random(2)))[:-1]:
        chances = chances_of(round_, None).values()
        assert min(chances) > 0
        assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("game", ["block", "draw", "all-fives", "partners"])
def test_the_heavy_style_is_greedy_but_for_its_slips(game):
    for round_ in list(random_moments(Round.deal(Rules.preset(game), 3), random.Random(3)))[:-1]:
        chances = chances_of(round_, None, np.eye(STYLES)[HEAVY])
        likeliest, greedy = (
            max(chances, key=chances.get),
            bots.make("greedy").choose(round_.view(round_.turn)),
        )
        assert line_of(round_).distinct(round_.rules, [greedy, likeliest]) == [greedy]
        assert chances[likeliest] >= 1 - SLIPS
