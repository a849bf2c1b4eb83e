"""Hints play for the goal in force, and say nothing that its rules make false."""

import random

import pytest

from doublesix import Match, Round, Rules, coach
from doublesix.coach import hints, reviewing, worth
from doublesix.coach.effects import Effects
from doublesix.coach.findings import FAULTS
from doublesix.coach.gains import gain
from doublesix.coach.reasons import called, drawbacks, merits
from doublesix.game.public import position_of
from tests.support.advice import NAMES
from tests.support.games import GAMES, after, played_out, random_moments, random_rules


def hint(round_):
    return {str(each.move): each for each in coach.hint(round_.view(round_.turn), NAMES)}


def said(round_, better, worse):
    """The merits of one move beside another, and the other's drawback, whichever the search prefers."""
    view = round_.view(round_.turn)
    about = Effects(view, 0, worth.scale(view)), NAMES, view.parse_move(better), view.parse_move(worse)
    return {each.code: str(each) for each in merits(*about)}, str(drawbacks(*about)[0])


def test_where_low_wins_a_side_about_to_lose_the_round_sheds_its_heaviest_tile():
    options = hint(after("", "gaple", ["6-5 1-0", "2-2", "3-3", "4-4"]))
    assert list(options) == ["6-5", "1-0"]
    assert options["6-5"].points > options["1-0"].points
    assert options["1-0"].grade in FAULTS
    assert "fewer pips to count against this side: 1 in hand, and 11 after 1-0" in str(options["6-5"].reasons)


def test_the_double_blank_is_not_left_alone_in_hand():
    best, other = hint(after("", "kozyol", ["0-0 6-5", "2-2"], scores=(20, 20))).values()
    assert (str(best.move), best.reasons[0].code) == ("0-0", "lone_blank")
    assert (
        str(other.reasons[0]) == "It keeps the double blank, which counts 25 if it is the last tile in hand."
    )


def test_a_heavy_tile_is_not_praised_for_leaving_the_double_blank_alone():
    assert "sheds" not in said(after("", "kozyol", ["0-0 6-5", "2-2"]), "6-5", "0-0")[0]


def test_pips_under_the_entry_are_not_said_to_count():
    def codes(hand, better, worse, scores=(0, 0)):
        return set(said(after("", "kozyol", [hand, "2-2"], scores=scores), better, worse)[0])

    assert not codes("6-5 1-0", "6-5", "1-0") & {"sheds", "stays_off_the_board"}
    assert "sheds" in codes("6-5 1-0", "6-5", "1-0", scores=(13, 0))
    assert "stays_off_the_board" in codes("6-5 1-0 3-2", "6-5", "1-0")


def test_a_double_blank_that_counts_is_named_with_its_count():
    reasons, _ = said(after("", "block", ["0-0 6-5 3-2", "2-2 1-1"], double_blank=50), "0-0", "6-5")
    assert reasons["double_blank"] == "It gets rid of the double blank, which counts 50 in hand."


def test_pegging_out_is_best_and_a_bust_scores_nothing():
    options = hint(after("", "fives-and-threes", ["5-5 6-6 4-3", "1-0 2-0 1-1"], scores=(59, 58)))
    assert next(iter(options)) == "5-5"
    assert str(options["5-5"].reasons[0]) == "It pegs out with exactly the 2 needed, and wins the match."
    assert str(options["6-6"].reasons[1]) == "It busts: 4 is too many with 2 to go."
    assert options["6-6"].grade in FAULTS


def test_a_smaller_score_beats_a_bust():
    round_ = after("", "fives-and-threes", ["3-2 6-6 4-3", "1-0 2-0 1-1"], scores=(58, 0))
    assert said(round_, "3-2", "6-6")[1] == "It busts: 4 is too many with 3 to go, and 3-2 scores 1."
    assert not {"scores", "fives_and_threes"} & set(said(round_, "6-6", "3-2")[0])


def test_going_out_with_the_count_that_is_needed_is_a_bust_and_no_win():
    # The round's own point comes on top: 2 + 1 is too many, and 1 + 1 is exact.
    round_ = after("", "fives-and-threes", ["5-5", "1-0"], scores=(59, 0))
    assert hint(round_)["5-5"].reasons[0].code != "wins_match"
    assert (
        hint(after("", "fives-and-threes", ["3-2", "1-0"], scores=(59, 0)))["3-2"].reasons[0].code
        == "wins_match"
    )


def test_a_five_does_not_get_on_the_board_and_a_ten_does():
    hands = ["5-5 3-2 6-1", "1-0 2-0 1-1"]
    reasons, drawback = said(after("", "bones", hands), "5-5", "3-2")
    assert "It scores 10 and gets on the board, which takes 10 at once." in reasons.values()
    assert drawback == "Its 5 does not count: getting on the board takes 10, and 5-5 scores 10."
    assert "scores" not in said(after("", "bones", hands), "3-2", "6-1")[0]
    assert (
        said(after("", "bones", hands, scores=(10, 0)), "3-2", "6-1")[0]["scores"] == "It scores 5 at once."
    )


def test_headers_and_fives_and_threes_are_called_by_name():
    assert "double_header" in said(after("", "bergen", ["6-6 2-1", "3-3 4-4"]), "6-6", "2-1")[0]
    round_ = after("6-6 6-2@a 2-1@a", "bergen", ["6-6 2-1 5-5", "6-2 6-1 1-1"])
    assert said(round_, "1-6@a", "1-1")[1] == "It misses the triple header that 6-1 on the 1 makes."
    reasons, _ = said(after("6-6", "fives-and-threes", ["6-6 1-1", "6-3 6-1 2-2"]), "6-3", "6-1")
    assert reasons["fives_and_threes"] == "It makes the ends 15, which scores 8 in fives and threes."


@pytest.mark.parametrize(
    ("game", "hand", "better", "worse", "sentence"),
    [
        ("brazilian", "5-5 5-1", "5-1", "5-5", "It keeps 5-5 to go out with, for a bonus of 1 (carroça)."),
        (
            "puerto-rican",
            "0-0 5-0",
            "5-0",
            "0-0",
            "It keeps 0-0 to go out with, for a bonus of 100 (chuchazo).",
        ),
    ],
)
def test_a_way_of_going_out_is_named_in_the_players_words(game, hand, better, worse, sentence):
    round_ = after("", game, [hand, "2-2 2-1", "3-3 3-1", "4-4 4-1"])
    assert said(round_, better, worse)[0]["keeps_way_out"] == sentence


def test_pips_are_offered_only_as_far_as_they_can_matter():
    hands = ["6-5 1-0", "2-2", "3-3", "4-4"]
    reasons, _ = said(after("", "six-love", hands), "6-5", "1-0")
    assert "counts only in a block" in reasons["light_for_a_block"]
    reasons, _ = said(after("", "six-love", hands, block_award="none"), "6-5", "1-0")
    assert list(reasons.values()) == [
        "It gives a better chance of the round, which pays the same by 1 pip or 50."
    ]


def test_a_strong_hand_keeps_the_lead_and_a_weak_one_yields_it():
    def options(hand):
        rest = [tile for tile in rules.tiles if str(tile) not in hand.split()]
        hands = [hand, rest[:7], rest[7:14], rest[14:]]
        return hint(Round.from_hands(rules, hands, leader=0, may_yield=True))

    rules = Rules.preset("six-love")
    strong = options("5-5 5-4 5-3 5-2 5-1 5-0 4-4")["yield"]
    assert strong.grade in FAULTS
    assert str(strong.reasons[0]) == "It gives up the lead, with a hand in which 6 tiles bear the 5."
    assert options("6-6 5-5 4-4 3-3 2-2 1-1 0-0")["yield"].grade not in FAULTS


@pytest.mark.parametrize("seed", range(40))
def test_what_a_tile_is_said_to_gain_is_what_the_rules_then_pay(seed):
    rng = random.Random(seed)
    rules = random_rules(rng) if seed % 2 else Rules.preset(GAMES[-1 - seed % 8 // 2])
    scores = (
        [rng.choice((0, rules.target - 1, rules.target // 2)) for _ in range(rules.sides)]
        if rules.target
        else None
    )
    for round_ in random_moments(Round.deal(rules, seed, scores=scores), rng):
        for move in filter(lambda move: move.tile, round_.legal_moves()):
            side, played = rules.side_of(round_.turn), round_.play(move)
            promised, paid = gain(position_of(round_), move).points, played.points[side] - round_.points[side]
            if not played.result:
                assert promised == paid
            elif played.result.reason == "domino":
                assert promised <= max(paid, 0)


def test_grades_follow_what_the_round_is_worth_but_not_in_the_first_ten_games():
    def scale(game, scores=None, **options):
        return worth.scale(Round.deal(Rules.preset(game, **options), 1, scores=scores).view(0))

    assert {scale(game) for game in GAMES[:10]} == {1}
    assert scale("six-love") < 0.15 < 1.5 < scale("international")
    assert scale("six-love", scores=(5, 0)) == pytest.approx(3 * scale("six-love"), rel=0.1)
    assert scale("block", award="win", target=7) == pytest.approx(scale("six-love"), rel=0.1)
    assert scale("all-fives", entry=10) == pytest.approx(1, rel=0.2)


def test_where_low_wins_the_winner_of_a_round_has_the_best_result(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", 0.1)
    monkeypatch.setattr(reviewing, "DEAL_PLAYOUTS", 50)
    round_ = played_out(Round.deal(Rules.preset("gaple", players=8, hand_size=3), 1), random.Random(1))
    results = [split.result for split in coach.review(Match((round_,))).splits]
    assert results[round_.result.winner] == max(results) > 0
    assert results.index(min(results)) == round_.points.index(max(round_.points))


def test_hints_are_listed_by_grade_where_the_match_ranks_them_against_their_points():
    hands = ["6-2 1-1 5-5 4-4 6-0 6-5 6-4", "4-0 0-0 5-2 5-1 4-3 2-1 1-0"]
    options = hint(after("", "fives-and-threes", hands, scores=(59, 43))).values()
    grades, points = [each.grade for each in options], [each.points for each in options]
    assert grades == sorted(grades, key=["best", "good", "inaccuracy", "mistake", "blunder"].index)
    assert {"best", "mistake", "blunder"} <= set(grades)
    assert points != sorted(points, reverse=True)


def test_a_move_with_more_points_than_the_best_is_not_said_to_give_up_little():
    hands = ["4-2 3-0 5-0 6-4 6-1 0-0 5-1", "5-4 5-5 5-3 3-3 6-3 3-1 4-3"]
    best, other = hint(after("5-1 1-3@b", "fives-and-threes", hands, scores=(46, 55))).values()
    assert other.points > best.points
    assert (other.grade, str(other.reasons[0])) == ("good", "It is a little worse for winning the match.")


def test_a_tile_that_can_go_two_ways_is_named_with_its_end():
    round_ = after("3-2 2-1@b", "block", ["3-2 3-1 3-0 6-6", "2-1 5-5 4-4"])
    view = round_.view(0)
    names = [str(called(view, NAMES, move)) for move in view.legal_moves()]
    assert names == ["3-0", "3-1 on the 3", "3-1 on the 1"]
