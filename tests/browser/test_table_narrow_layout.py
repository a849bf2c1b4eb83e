"""At 320 pixels, in Spanish, which has the longer words, things keep clear of each other."""

import pytest

from tests.browser.test_table_small_screens import first_moment, moves_in
from tests.support.table_page import TablePage

NAMES = ("Ana", "Luis", "Eva", "Raúl")


@pytest.fixture
def narrow(visit):
    return lambda link: visit(link, phone=True, locale="es", viewport={"width": 320, "height": 568})


def test_buying_and_knocking_share_a_row(server, narrow):
    match = first_moment(
        "auction", lambda match: set(map(str, moves_in(match))) == {"draw", "pass"}, players=4
    )
    table = TablePage(narrow(server.seed(match, ["human"] * 4, NAMES)[match.round.turn].link))
    buy, knock = table.boxes("#draw, #knock")
    assert buy["right"] < knock["left"]
    assert knock["right"] <= 320


def test_scores_under_short_names_keep_the_cards_margins(server, narrow):
    match = first_moment("block", lambda match: match.round.result, players=4)
    table = TablePage(narrow(server.seed(match, ["human"] * 4, NAMES)[0].link))
    (hands,), (scores,) = table.boxes(".hands ul"), table.boxes("#result .scoresheet")
    assert (scores["left"], scores["right"]) == pytest.approx((hands["left"], hands["right"]), abs=1)


def test_the_lobby_shows_two_seats_without_scrolling(server, narrow):
    page = narrow(server.create("partners", ["human"] * 4, lobby=True).link)
    page.wait_for_selector(".local-only button")
    seat, start = (page.locator(part).bounding_box() for part in ("#roster-1", "#start"))
    assert seat["y"] + seat["height"] <= start["y"]
