"""Who wins, what it pays, and the sum behind it."""

import pytest

from doublesix import Rules, RulesError
from doublesix.game.scoring import settle
from tests.support.games import after


def turned(hands, seats):
    """The same hands, moved round the table."""
    return hands[-seats:] + hands[:-seats] if seats else hands


@pytest.mark.parametrize(
    ("game", "points", "why"),
    [("block", 12, "blocked: (12-2) + (4-2) = 12"), ("draw", 14, "blocked: 12 + 4 - 2 = 14")],
)
def test_block_and_draw_score_a_block_differently(game, points, why):
    round_ = after("6-6", game, ["6-6 4-4 3-1", "2-2", "1-1"])
    assert (round_.points, str(round_.result)) == ((0, 0, points), why)


def test_going_out_scores_the_other_hand():
    round_ = after("5-3 pass 3-1", "block", ["5-3 3-1", "6-4"])
    assert (round_.points, str(round_.result), round_.hands[0]) == ((10, 0), "domino: 10", ())


def test_going_out_against_the_double_blank_is_a_win_for_nothing():
    result = after("6-6", "block", ["6-6", "0-0"]).result
    assert (result.reason, result.winner, result.award) == ("domino", 0, (0, 0))


@pytest.mark.parametrize("blocker", range(4))
def test_the_lightest_hand_wins_whoever_blocked(blocker):
    hands = ["3-2", "5-5 4-4 1-1", "5-4 4-1", "5-3 4-3 5-2 2-2 3-1"]
    hands[blocker] += " 6-6"
    round_ = after("6-6", "block", hands, leader=blocker)
    assert (round_.result.pips, round_.result.winner, round_.points[0]) == ((5, 20, 14, 30), 0, 49)


@pytest.mark.parametrize("seats", range(4))
def test_the_lighter_team_takes_all_the_pips_from_any_seat(seats):
    round_ = after(
        "6-6", "partners", turned(["6-6 3-1", "5-5 3-2", "4-2", "5-4 1-0"], seats), leader=seats, award="all"
    )
    assert (round_.points[seats % 2], round_.points[1 - seats % 2]) == (35, 0)


def test_the_team_that_goes_out_wins_however_heavy_the_partner():
    round_ = after("6-6", "partners", ["6-6", "2-2", "5-5 6-4", "3-1"])
    assert (round_.result.winner, round_.points) == (0, (8, 0))


@pytest.mark.parametrize(("tie", "winner"), [("void", None), ("leader", 0), ("lightest-tile", 1)])
def test_a_tied_block_goes_by_the_tie_rule(tie, winner):
    round_ = after("6-6", "block", ["6-6 5-4 4-1", "4-4 1-0 3-2"], tie=tie, award="others")
    assert (round_.result.winner, sum(round_.points)) == (winner, 0 if winner is None else 14)


def test_an_award_is_never_below_nothing():
    round_ = after("6-6", "partners", ["6-6 1-0", "2-2", "5-5", "3-1"], block_winner="player", award="net")
    assert (round_.result.winner, round_.points) == (0, (0, 0))
    assert str(round_.result) == "blocked, and the lightest hand (1) wins: 4 + 4 - 11 = -3, which counts as 0"


@pytest.mark.parametrize(("pips", "points"), [(27, 25), (28, 30)])
def test_the_award_is_rounded_to_the_nearest_five(pips, points):
    assert (
        str(settle(Rules.preset("muggins"), [0, pips], out=0, leader=0))
        == f"domino: {pips}, rounded to {points}"
    )


@pytest.mark.parametrize(("tie", "code"), [("leader", "leader_needed"), ("lightest-tile", "tiles_needed")])
def test_a_tie_that_totals_cannot_settle_says_what_is_missing(tie, code):
    with pytest.raises(RulesError) as refused:
        settle(Rules.preset("block", tie=tie), [7, 7], out=None, leader=None)
    assert refused.value.code == code


def test_all_fives_counts_move_by_move():
    moves = "4-1 1-1@b 4-4@a 4-3@a 1-2@b 1-5@c 5-5@c 5-0@c 1-3@d"
    round_ = after(moves, "all-fives", ["4-1 4-4 2-1 5-5 3-1 6-6", "1-1 4-3 5-1 5-0 6-2"])
    assert [moment.count for moment in round_.history()][1:] == [5, 6, 10, 5, 5, 10, 15, 5, 8]
    assert round_.points == (35, 20)
    assert str(round_.events[6].scored[0].explanation) == "ends: 3 + 2 + 10 = 15"


def test_a_double_with_both_sides_covered_counts_nothing():
    round_ = after("5-5 5-0 5-3", "all-fives", ["5-5 5-3 3-3", "5-0 0-0"])
    assert ([sum(score.points for score in event.scored) for event in round_.events], round_.count) == (
        [10, 10, 0],
        3,
    )


def test_a_count_that_reaches_the_target_ends_the_round_with_no_award():
    round_ = after("5-5", "muggins", ["5-5 6-6", "1-1"], scores=[190, 0])
    assert (round_.result.reason, round_.result.winner, round_.scores) == ("target", 0, (200, 0))


def test_the_last_tile_scores_its_count_and_then_the_award():
    round_ = after("5-5", "muggins", ["5-5", "6-4"], scores=[190, 0])
    assert (round_.result.reason, round_.scores) == ("domino", (210, 0))


def test_the_bonuses_for_all_knocking_and_for_a_capicua():
    round_ = after(
        "6-5 pass pass pass 5-4 pass pass pass 6-4@a", "dominican", ["6-5 5-4 6-4", "1-1", "2-2", "3-3"]
    )
    assert [score.explanation.code for event in round_.events for score in event.scored] == [
        "run_pass",
        "run_pass",
        "capicua",
    ]
    assert round_.points == (75 + 12, 0)


def test_the_reserve_is_auctioned_before_a_block():
    hands, stock = ["6-6 5-5", "1-1"], "3-0 6-2 4-0"
    bidding = after("6-6 pass pass", "auction", hands, stock)
    assert [str(move) for move in bidding.legal_moves()] == [
        "pass",
        *(f"bid:{chips}" for chips in range(1, 28)),
    ]
    sold = after("6-6 pass pass pass bid:2 bid:3 bid:4", "auction", hands, stock)
    assert (sold.turn, sold.stock_size, sold.pot, sold.points) == (1, 0, 10, (-7, -3))
    assert [str(tile) for tile in sold.view(0).events[-1].tiles] == ["6-2", "4-0"]
    assert sold.view(1).events[-1].tiles == ()


def test_tied_seats_share_the_pot_with_the_odd_chip_going_from_the_leader():
    round_ = after("6-6", "auction", ["3-1", "6-6 5-5", "2-2"], leader=1)
    assert (round_.result.winner, round_.points) == (None, (1, -3, 2))
