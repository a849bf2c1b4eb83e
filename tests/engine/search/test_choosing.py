import numpy as np
import pytest

from doublesix.engine.answers import Estimates
from doublesix.engine.search import choosing

FAVOURS_THE_SECOND = np.array([-5.0, 0.0])


def found(values, error):
    return Estimates(["one", "other"], np.array(values), np.eye(2) * error**2, False)


@pytest.mark.parametrize(("error", "best"), [(0, 0), (0.05, 0), (2, 1)])
def test_the_policy_settles_only_what_the_samples_leave_in_doubt(error, best):
    values = choosing.with_prior(found([3.5, 3.0], error), FAVOURS_THE_SECOND, 10).values
    assert values.argmax() == best
    assert values.mean() == pytest.approx(3.25)


def test_luck_that_all_moves_share_gives_the_policy_no_say():
    shared = Estimates(["one", "other"], np.array([3.5, 3.0]), np.full((2, 2), 9.0), False)
    assert choosing.with_prior(shared, FAVOURS_THE_SECOND, 10).values == pytest.approx([3.5, 3.0])


def test_a_move_that_the_policy_does_not_list_is_not_held_against():
    estimates = found([3.5, 3.0], 2)
    assert choosing.with_prior(estimates, np.array([np.nan, 0]), 10) is estimates


@pytest.mark.parametrize(
    ("values", "error", "kept"),
    [([0, 1], 1, [True, True]), ([0, 9], 1, [False, True]), ([1, 1], 0.001, [True, False])],
)
def test_a_move_stays_in_the_running_while_it_could_gain_something(values, error, kept):
    assert choosing.hopeful(found(values, error), 10).tolist() == kept


def test_samples_that_flatly_contradict_the_policy_are_believed_though_they_are_rough():
    values = choosing.with_prior(found([81, 63], 1), FAVOURS_THE_SECOND, 10).values
    assert values == pytest.approx([81, 63], abs=0.1)


def test_a_move_far_behind_does_not_drag_the_best_one_under_a_third():
    rough = Estimates(["best", "liked", "awful"], np.array([81.0, 63, 14]), np.diag([4.0, 0.1, 1]), False)
    assert choosing.hopeful(choosing.with_prior(rough, np.array([-3.0, 0, -1]), 10), 10).tolist() == [1, 0, 0]
