import random
from functools import reduce
from statistics import fmean, stdev

import pytest

from doublesix.arena.statistics import Estimate, Ratio, student_t


def summed(pairs):
    return reduce(Ratio.plus, (Ratio.of(x, y) for x, y in pairs), Ratio())


@pytest.mark.parametrize(
    ("freedom", "printed"), [(1, 12.706), (5, 2.571), (6, 2.447), (10, 2.228), (30, 2.042), (10**6, 1.960)]
)
def test_students_t_matches_the_printed_tables(freedom, printed):
    assert student_t(freedom) == pytest.approx(printed, abs=0.0006)


def test_equal_deals_give_students_interval_over_the_deals():
    totals = [12, -3, 0, 40, -17, 5, 8]
    means = [total / 2 for total in totals]
    margin = 2.4469 * stdev(means) / 7**0.5
    expected = fmean(means), fmean(means) - margin, fmean(means) + margin
    assert summed((total, 2) for total in totals).estimate() == pytest.approx(expected, abs=0.001)


def test_too_few_deals_give_no_interval():
    assert Ratio().estimate() == Ratio().share() == Estimate(None, None, None)
    assert Ratio.of(1, 2).estimate() == Ratio.of(1, 2).share() == Estimate(0.5, None, None)


def covered(truth, estimates):
    return fmean(low <= truth <= high for _, low, high in estimates)


def test_the_interval_of_a_ratio_holds_the_truth_95_times_in_100():
    rng = random.Random(0)

    def match():
        rounds = rng.randint(2, 12)
        return rounds * rounds + rng.randint(-40, 40), rounds

    truth = fmean(rounds * rounds for rounds in range(2, 13)) / 7
    runs = [summed(match() for _ in range(40)).estimate() for _ in range(1500)]
    assert 0.93 < covered(truth, runs) < 0.97


@pytest.mark.parametrize(("chances", "deals"), [((1, 8, 1), 30), ((4, 2, 4), 30), ((1, 3, 36), 10)])
def test_the_interval_of_a_win_rate_holds_the_truth_however_the_seatings_are_related(chances, deals):
    rng = random.Random(0)
    truth = (chances[1] / 2 + chances[2]) / sum(chances)
    runs = [summed((won, 2) for won in rng.choices(range(3), chances, k=deals)).share() for _ in range(800)]
    assert covered(truth, runs) > 0.94


def test_a_clean_sweep_of_a_few_deals_is_not_certainty():
    mean, low, high = summed([(2, 2)] * 10).share()
    assert (mean, high) == (1, 1)
    assert 0.6 < low < 0.8
