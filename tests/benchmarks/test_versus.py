import random
import sys

import pytest

from benchmarks import earlier, versus
from doublesix import Round, Rules, bots
from doublesix.arena.contest import Contest
from doublesix.arena.entrants import enter
from doublesix.arena.standing import Tally
from doublesix.arena.statistics import Ratio


@pytest.mark.parametrize(("lead", "right"), [(0, False), (4, True)])
def test_a_sequential_test_is_wrong_about_one_time_in_twenty_at_either_bound(lead, right):
    contest = Contest(enter("random"), enter("random"), Rules.preset("block"), False, 0, 0)
    rng, wrong = random.Random(lead), 0
    for _ in range(100):
        points, ratio = Ratio(), 0
        while abs(ratio) < versus.SURE:
            points = points.plus(Ratio.of(round(rng.gauss(lead, 16)), 1))
            standing = contest.standing(Tally(points, Ratio(points.deals, 0, points.deals)))
            ratio = versus.log_likelihood_ratio(standing, 0, 4)
        wrong += (ratio > 0) != right
    assert wrong <= 10


def test_an_expert_in_another_process_plays_as_it_would_in_this_one():
    view = Round.deal(Rules.preset("draw"), 1, leader=0).view(0)
    apart, seed = earlier.Earlier(sys.executable, 1, 0.01), random.Random(1).getrandbits(32)
    assert apart.choose(view) == bots.make("expert", seed, budget=0.01).choose(view)
    assert apart.seconds > 0
    earlier._process(sys.executable).communicate()


def test_a_commit_that_is_not_there_is_named():
    with pytest.raises(SystemExit, match="no commit nonesuch"):
        earlier.installed("nonesuch")
