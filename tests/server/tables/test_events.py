"""The events that a table's page is told."""

import random
from gettext import NullTranslations

import pytest

from doublesix import Round, Rules
from doublesix.server.tables.replies.events import event_log_of
from tests.support.games import GAMES, random_moments

ENGLISH = NullTranslations()


@pytest.mark.parametrize("game", GAMES)
def test_a_story_is_the_same_after_a_move_a_take_back_or_a_new_round(game):
    rng, round_ = random.Random(game), Round.deal(Rules.preset(game), seed=1)
    once, again = (list(random_moments(round_, rng)) for _ in range(2))
    story = None
    for moment in [*once, *rng.choices(once + again, k=30)]:
        view = moment.view(None)
        story = event_log_of(view, story, ENGLISH)
        assert story.told == event_log_of(view, None, ENGLISH).told
        assert [told["kind"] for told in story.told] == [event.kind for event in view.events]


def test_the_lot_goes_for_the_highest_bid():
    rules = Rules.preset("auction", players=2)
    round_ = Round.from_hands(rules, ["6-6 1-1", "2-2"], "3-3 4-4", leader=0)
    for move in ["6-6", "pass", "pass", "bid:2", "bid:5", "pass", "pass"]:
        round_ = round_.play(move)
    assert event_log_of(round_.view(None), None, ENGLISH).told[-1] == {"seat": 0, "kind": "lot", "amount": 5}
