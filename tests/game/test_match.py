import random

import pytest

from doublesix import IllegalMoveError, Match, Rules, RulesError
from tests.support.games import random_match


def first_round(game, hands, **options):
    return Match.from_hands(Rules.preset(game, players=len(hands), **options), hands, leader=0).play("6-6")


def test_the_lead_moves_round_the_table():
    match = random_match(Match.start(Rules.preset("block", players=3), seed=2), random.Random(2))
    leaders = [round_.leader for round_ in match.rounds]
    assert leaders == [(leaders[0] + step) % 3 for step in range(len(leaders))]
    assert [round_.forced_lead for round_ in match.rounds[:3]] == [True, False, False]


def test_the_winner_leads_the_next_round_with_any_tile():
    match = first_round("block", ["6-6", "2-2"], next_lead="winner").next_round(["1-1 6-5", "3-3"])
    assert (match.round.turn, [str(move) for move in match.round.legal_moves()]) == (0, ["1-1", "6-5"])


@pytest.mark.parametrize(
    ("hands", "leader"), [(["6-6 5-5", "3-1", "1-0", "2-1"], 3), (["6-6 5-5", "3-0", "1-0", "2-1"], 1)]
)
def test_after_a_block_the_lightest_of_the_winners_leads(hands, leader):
    assert first_round("dominican", hands).next_round().round.leader == leader


def test_after_a_tie_nobody_scores_and_the_next_seat_leads():
    match = first_round("muggins", ["6-6 5-4 4-1", "4-4 1-0 3-2"]).next_round()
    assert (match.scores, match.round.leader, match.over, match.winners) == ((0, 0), 1, False, ())


def test_a_match_ends_at_the_target_and_takes_nothing_more():
    match = first_round("block", ["6-6", "5-5"], target=10)
    assert (match.over, match.winners) == (True, (0,))
    for more in (match.next_round, lambda: match.play("pass")):
        with pytest.raises(IllegalMoveError, match="match is over"):
            more()


def test_no_round_is_dealt_during_another():
    with pytest.raises(IllegalMoveError, match="not over"):
        Match.start(Rules.preset("block")).next_round()


def test_a_match_for_chips_ends_when_someone_cannot_pay():
    match = first_round("auction", ["6-6", "5-5"], chips=5)
    assert (match.scores, match.over, match.winners) == ((8, 2), True, (0,))


def test_equal_chips_after_the_last_round_share_the_match():
    assert first_round("auction", ["6-6 3-1", "2-2"], rounds=1).winners == (0, 1)


def test_a_seed_fixes_every_deal_however_the_rounds_are_played():
    one, other = (random_match(Match.start(Rules.preset("block"), 7), random.Random(way)) for way in (1, 2))
    deals = [[round_.dealt for round_ in match.rounds[:4]] for match in (one, other)]
    assert deals[0] == deals[1]
    assert len(set(deals[0])) == 4


def test_a_stock_without_hands_is_refused_rather_than_ignored():
    with pytest.raises(RulesError, match="2 players need 2 hands"):
        first_round("block", ["6-6", "2-1"]).next_round(stock="4-4")
