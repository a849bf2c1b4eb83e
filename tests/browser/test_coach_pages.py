"""The review, the advice page and the coach at the table, in a browser."""

import pytest
from playwright.sync_api import expect

from doublesix import Match, Rules, records
from tests.support.advice import HAND
from tests.support.server import PATIENCE, wait_for

ENGINE = PATIENCE * 1000
FIVES = Rules.preset("all-fives")


def facing_a_ten():
    return Match.from_hands(FIVES, ["5-0 5-1", "5-5 1-1"], leader=1).play("5-5")


def thrown_away():
    return facing_a_ten().play("5-1").play("1-1")


@pytest.mark.parametrize("phone", [True, False])
def test_a_review_shows_the_mistake_and_the_better_move_on_the_table(server, visit, phone):
    ana, _ = server.seed(thrown_away(), ("human", "human"), names=("<b>Ana</b>", "Ben"))
    page = visit(f"{server.url}/review/{ana.id}", phone=phone)
    expect(page.locator("#headline")).to_contain_text("Behind", timeout=ENGINE)
    expect(page.locator("#other-hands .tiles")).to_have_accessible_name("1 tile")

    page.get_by_role("button", name="Next mistake").click()
    expect(page.locator("#comment")).to_contain_text("<b>Ana</b> played 5-1.Blunder")
    expect(page.locator("#comment")).to_contain_text("It scores 10 at once.")
    expect(page.locator("#line .ghost")).to_have_count(1)
    expect(page.locator("#line .laid")).to_have_count(1)

    page.keyboard.press("b")
    expect(page.locator("#line .laid")).to_have_count(2)
    page.keyboard.press("f")
    expect(page.locator("#other-hands .tiles")).to_have_accessible_name("1-1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#comment")).to_contain_text("not graded")
    expect(page.locator("#comment")).to_contain_text("The round went to Ben")

    *parts, result = (
        float(text.replace("−", "-")) for text in page.locator("#split .figure").all_inner_texts()
    )
    assert sum(parts) == pytest.approx(result) == thrown_away().scores[0] - thrown_away().scores[1]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_review_shows_no_figures_until_a_round_is_worked_out(server, visit):
    ana, _ = server.seed(thrown_away(), ("human", "human"))
    page, held = visit("about:blank"), []
    page.route("**/findings", lambda request: held.append(request))
    page.goto(f"{server.url}/review/{ana.id}")
    expect(page.locator("#split")).to_have_text("The coach is going over every move.", timeout=ENGINE)
    expect(page.locator("#accuracy")).to_have_text("Thinking…")
    expect(page.locator("#progress:indeterminate")).to_be_visible()
    wait_for(lambda: page.title() and held)[0].continue_()
    expect(page.locator("#split .figure")).to_have_count(5, timeout=ENGINE)
    expect(page.locator(".waiting:visible, #progress:visible")).to_have_count(0)


def test_a_record_is_uploaded_and_a_bad_one_explained(server, visit):
    text = records.dumps(records.Record(thrown_away(), ["Ana", "Ben"]))
    page = visit(f"{server.url}/review")

    def upload(content):
        page.set_input_files(
            "#record", {"name": "m.toml", "mimeType": "text/plain", "buffer": content.encode()}
        )

    upload(text.replace("5-1@a", "6-6"))
    expect(page.get_by_role("alert")).to_contain_text("Round 1, move 2")
    upload(text)
    expect(page.locator("#costliest")).to_contain_text("Round 1, move 2", timeout=ENGINE)


def test_a_round_of_real_tiles_is_followed_by_tapping_and_survives_a_reload(server, visit):
    page = visit(f"{server.url}/advice?game=draw", phone=True)
    for tile in HAND.split():
        page.locator("#set").get_by_role("button", name=tile).tap()
    page.get_by_role("radio", name="Player 2").check()
    page.get_by_role("button", name="Follow the round").tap()
    for move, then in (
        ("[data-tile='0-0']", "Player 2 led 0-0."),
        ("[data-move='0-2@a']", "Player 1 played 2-0."),
        ("[data-move=draw]", "Player 2 drew a tile."),
        ("[data-tile='2-1']", "Player 2 played 2-1."),
        ("[data-move='1-4@a']", "Player 1 played 4-1."),
        ("[data-tile='4-4']", "Player 2 played 4-4."),
    ):
        page.locator(f"#answers {move}").tap(timeout=ENGINE)
        expect(page.locator("#last")).to_have_text(then)
    expect(page.locator(".hint")).to_contain_text("6-4 on the 4", timeout=ENGINE)
    expect(page.locator("#tracker")).to_contain_text("Player 2 has shown no 0 or 2.")

    page.reload()
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#line .laid")).to_have_count(4)


@pytest.mark.parametrize("phone", [True, False])
def test_the_hint_at_the_table_gives_a_move_its_reason_and_the_tracker(server, visit, phone):
    [ana] = server.seed(facing_a_ten())
    page = visit(ana.link, phone=phone)
    page.locator("#hint").click()
    best = page.locator(".hint .option").first
    expect(best).to_contain_text("It scores 10 at once.", timeout=ENGINE)
    expect(page.locator(".tracker")).to_contain_text("25 unseen tiles", timeout=ENGINE)
    best.click()
    expect(page.locator(".ghost").first).to_be_visible()


def test_the_hint_comes_back_when_the_host_allows_it_again(server, visit):
    ana, _ = server.seed(facing_a_ten(), ("human", "human"), hints=True)
    page = visit(ana.link)
    for _ in range(2):
        page.locator("#hint").click()
        expect(page.locator(".hint .option")).to_have_count(2, timeout=ENGINE)
        expect(page.locator(".tracker")).to_be_visible(timeout=ENGINE)
        ana.call("PATCH", "/settings", hints=False)
        expect(page.locator("#hint")).to_be_hidden()
        ana.call("PATCH", "/settings", hints=True)
