"""What the goal answers, for points and for chips."""

from doublesix import Rules
from doublesix.game.goal import goal_of

POINTS = goal_of(Rules.preset("draw", players=3, target=100))
CHIPS = goal_of(Rules.preset("auction", players=3, chips=30, ante=3, rounds=4))


def test_a_match_for_points_goes_to_the_best_score_once_one_reaches_the_target():
    assert POINTS.winners(50, (99, 0, 99)) == ()
    assert POINTS.winners(1, (100, 0, 104)) == POINTS.won_in_play((100, 0, 104)) == (2,)
    assert [POINTS.wins_at_once(90, gain) for gain in (9, 10, 11)] == [False, True, True]


def test_a_match_for_chips_ends_only_between_rounds_and_can_be_shared():
    assert CHIPS.winners(3, (84, 3, 3)) == CHIPS.won_in_play((90, 0, 0)) == ()
    assert CHIPS.winners(3, (44, 2, 44)) == CHIPS.winners(4, (31, 28, 31)) == (0, 2)


def test_how_far_there_is_to_go():
    assert [POINTS.progress(score) for score in (0, 25, 140)] == [0, 0.25, 1]
    assert (POINTS.points_to_go((10, 70, 0)), POINTS.rounds_to_go(2)) == (30, None)
    assert (CHIPS.points_to_go((10, 70, 10)), CHIPS.rounds_to_go(3)) == (None, 1)


def test_the_words_for_a_goal():
    assert (POINTS.phrase(), str(POINTS.round_title(2))) == ("to 100", "Round 2 · to 100")
    assert (CHIPS.phrase(), str(CHIPS.round_title(2))) == ("over 4 rounds", "Round 2 of 4")
    assert (POINTS.round_heading(2), CHIPS.round_heading(2)) == ("Round 2, playing to 100", "Round 2 of 4")
