"""Making moves by tap, drag and key, and what the table shows of them."""

import pytest

from tests.support.server import wait_for
from tests.support.table_page import dealt, expect, people_at

ENDS_5_AND_2 = ["5-3 5-2 5-1 4-2 6-3", "3-2 6-6 6-1"], "5-3 3-2"


def test_a_lead_asks_for_no_end_and_a_forced_tile_waits_for_its_player(server, sit):
    ana, ben = people_at(server, dealt("block", ["6-4 4-1 2-2", "6-5 3-3"]))
    table = sit(ana.link)
    expect(table["#last-move"]).to_contain_text(ana.state()["commitment"][:10])
    table.tile("6-4").click()
    expect(table["#last-move"]).to_have_text("You led 6-4.")
    assert "Your turn" not in table.page.title()

    ben.move("6-5")
    expect(table.announced).to_contain_text("Ben played 6-5.")
    expect(table.announced).to_contain_text("Your turn. On the table, end a shows 5 and end b shows 4.")
    assert "Your turn" in table.page.title()
    table.reload()
    assert ana.state()["legal_moves"] == ["4-1@b"]


def test_tiles_that_fit_are_marked_and_one_that_does_not_changes_nothing(server, sit):
    ana, _ = people_at(server, dealt("block", *ENDS_5_AND_2))
    table = sit(ana.link)
    expect(table["#hand .playable"]).to_have_count(3)
    expect(table.tile("4-2")).to_have_accessible_name("4-2, playable")
    before = table.hand, table.seq
    table.tile("6-3").click()
    expect(table.announced).to_contain_text("6-3 fits no open end.")
    assert (table.hand, ana.state()["seq"]) == before


def test_a_tile_that_fits_two_different_ends_asks_which(server, sit):
    ana, _ = people_at(server, dealt("block", *ENDS_5_AND_2))
    table = sit(ana.link, phone=True)
    table.tile("5-2").tap()
    expect(table["#prompt"]).to_contain_text("Which end?")
    table.tile("5-2").tap()
    expect(table[".ghost"]).to_have_count(0)
    table.tile("5-2").tap()
    table['.ghost[data-end="b"]'].tap()
    expect(table["#last-move"]).to_have_text("You played 5-2.")
    assert ana.state()["ends"] == {"a": 5, "b": 5}


def test_two_ends_alike_are_no_question(server, sit):
    _, ben = people_at(server, dealt("block", ["6-6 1-1", "6-2 3-3"], "6-6"))
    table = sit(ben.link)
    table.tile("6-2").click()
    expect(table["#last-move"]).to_have_text("You played 6-2.")


def test_a_tile_tapped_out_of_turn_brings_no_chooser_and_no_move(server, sit):
    ana, *_ = people_at(server, dealt("block", ["5-3 3-2 5-2", "6-6 2-1", "4-4"], "5-3 pass pass 3-2"))
    table = sit(ana.link)
    table.tile("5-2").click()
    expect(table.announced).to_contain_text("It is not your turn.")
    expect(table[".answer, .ghost, .playable"]).to_have_count(0)
    assert ana.state()["hand"] == ["5-2"]


def test_a_dragged_tile_goes_on_the_end_it_is_dropped_on_or_back_to_the_hand(server, sit):
    ana, _ = people_at(server, dealt("block", *ENDS_5_AND_2))
    table = sit(ana.link)
    table.page.emulate_media(reduced_motion="no-preference")
    place = table.centre('[data-tile="6-3"]')
    table.drag("6-3", to='.end[data-end="a"]')
    expect(table.announced).to_contain_text("6-3 fits no open end.")
    wait_for(lambda: table.centre('[data-tile="6-3"]') == place)

    table.drag("5-2", to='.end[data-end="a"]')
    expect(table["#last-move"]).to_have_text("You played 5-2.")
    assert ana.state()["ends"] == {"a": 2, "b": 2}


def test_the_hand_is_reordered_by_drag_or_key_and_stays_so(server, sit):
    ana, _ = people_at(server, dealt("block", *ENDS_5_AND_2))
    table = sit(ana.link)
    assert table.hand == ["4-2", "5-1", "5-2", "6-3"]
    table.drag("4-2", to='[data-tile="6-3"]')
    assert table.hand == ["5-1", "5-2", "6-3", "4-2"]
    table.tile("5-1").press("Shift+ArrowRight")
    expect(table.tile("5-1")).to_be_focused()
    table.reload()
    assert table.hand == ["5-2", "5-1", "6-3", "4-2"]


def test_keys_read_out_the_table_and_choose_an_end(server, sit):
    ana, _ = people_at(server, dealt("block", *ENDS_5_AND_2))
    table = sit(ana.link)
    for key, said in {
        "e": "On the table, end a shows 5 and end b shows 2.",
        "h": "You hold 4-2, 5-1, 5-2 and 6-3. You can play 4-2, 5-1 and 5-2.",
        "s": "Ana: 0 points. Ben: 0 points. Round 1 · to 100.",
        "t": "Your turn. Ana: 4 tiles. Ben: 2 tiles.",
        "l": "Ben played 3-2.",
    }.items():
        table.page.keyboard.press(key)
        expect(table["#announcer p"].last).to_have_text(said)
    for key in ("ArrowRight", "ArrowRight", "Enter", "Escape"):
        table.page.keyboard.press(key)
    expect(table.tile("5-2")).to_be_focused()
    for key in ("Enter", "b"):
        table.page.keyboard.press(key)
    expect(table["#last-move"]).to_have_text("You played 5-2.")
    assert ana.state()["ends"] == {"a": 5, "b": 5}


def test_one_tap_draws_until_a_tile_fits(server, sit):
    _, ben = people_at(server, dealt("draw", ["6-6 6-5", "1-1"], "6-6", stock="2-2 3-3 6-4 5-5 0-0 4-4"))
    table = sit(ben.link)
    table["#draw"].click()
    expect(table.tile("6-4")).to_contain_class("playable")
    assert table.hand == ["1-1", "2-2", "3-3", "6-4"]
    expect(table["#stock"]).to_contain_text("3")


def test_with_only_the_reserve_left_the_knock_is_offered_and_no_draw(server, sit):
    _, ben = people_at(server, dealt("draw", ["6-6 6-5", "1-1"], "6-6", stock="2-2 3-3"))
    table = sit(ben.link)
    expect(table["#draw"]).to_have_count(0)
    table["#knock"].click()
    expect(table["#last-move"]).to_have_text("You knocked on 6.")


def test_bots_knock_visibly_and_taking_back_undoes_their_replies_too(server, sit):
    match = dealt("block", ["6-6 5-4", "1-1", "2-2", "6-5 3-3"])
    (ana,) = server.seed(match, seats=["human", "club", "club", "club"])
    table = sit(ana.link, phone=True)
    table.hold_effects()
    table.tile("6-6").press("Shift+ArrowLeft")
    table.tile("6-6").tap()
    expect(table['.bubble[data-seat="2"]']).to_have_text("Knock, knock")
    table["#open-panel"].tap()
    expect(table["#move-list li > span"]).to_have_text(
        ["You led 6-6.", "Ben knocked on 6.", "Cy knocked on 6.", "Di played 6-5."]
    )
    table["#take-back"].tap()
    expect(table[".laid, #move-list li"]).to_have_count(0)
    assert table.hand == ["6-6", "5-4"]


def test_no_knock_lies_over_the_result(server, sit):
    (ana,) = server.seed(dealt("block", ["6-6 5-4", "1-1", "6-5"]), seats=["human", "club", "club"])
    table = sit(ana.link)
    table.tile("6-6").click()
    expect(table["#result"]).to_be_visible()
    assert table[".bubble"].count() == 0


def test_going_out_shows_every_hand_and_the_sum(server, sit):
    ana, _ = people_at(server, dealt("block", ["5-2 3-1", "3-2 6-4"], "5-2 2-3"))
    table = sit(ana.link)
    table.tile("3-1").click()
    expect(table["#verdict"]).to_have_text("Domino!You win the round")
    expect(table["#hands .pips"]).to_have_text(["0 pips", "10 pips"])
    expect(table["#hands .sum"]).to_contain_text("domino: 10")
    expect(table["#hands [role=img]"]).to_have_accessible_name("6-4")
    assert (table.hand, table.scores) == ([], [10, 0])
    expect(table["#salt"]).to_have_text(ana.state()["result"]["salt"])
    table["#see-table"].click()
    expect(table["#result"]).to_be_hidden()
    table["#show-result"].click()
    expect(table["#next-round"]).to_be_focused()


@pytest.mark.parametrize(
    ("game", "sums"),
    [
        ("all-fives", ["domino: 10Ana +10", "Scored during playAna +10Ben +10"]),
        (
            "auction",
            ["domino: the pot of 6Ana +6", "Ante\N{MINUS SIGN}3 each"],
        ),
    ],
)
def test_the_sums_after_a_round_account_for_all_of_its_points(server, sit, game, sums):
    ana, _ = people_at(server, dealt(game, ["5-5 3-0", "5-0 6-4"], "5-5 5-0 3-0"))
    expect(sit(ana.link)["#hands .sum"]).to_have_text(sums)


def test_a_tied_block_scores_nothing_and_the_next_round_starts(server, sit):
    (ana,) = server.seed(dealt("block", ["6-6 5-4 3-2", "5-5 3-1"], "6-6"))
    table = sit(ana.link)
    expect(table["#verdict"]).to_contain_text("The round is tied")
    table.next_round()
    expect(table["#progress"]).to_contain_text("Round 2")
    assert table.scores == [0, 0]


def test_going_out_against_the_double_blank_is_a_win_for_nothing(server, sit):
    (ana,) = server.seed(dealt("block", ["6-6", "0-0"], "6-6"))
    expect(sit(ana.link)["#verdict"]).to_contain_text("You win the round")


def test_the_count_is_shown_with_its_sum_and_celebrated_when_it_scores(server, sit):
    ana, ben = people_at(server, dealt("all-fives", ["5-5 5-3 1-1", "5-0 6-5 2-2"], "5-5"))
    table = sit(ana.link, phone=True)
    table.hold_effects()
    ben.move("5-0")
    expect(table[".banner"]).to_contain_text("+10")
    expect(table[".count.scoring"]).to_have_text("Count0 + 10 =10")
    table.tile("5-3").tap()
    expect(table[".count:not(.scoring)"]).to_have_text("Count0 + 3 =3")
    assert table.scores == [10, 10]


def test_a_spinners_tip_still_takes_a_tile_after_a_reload(server, sit):
    _, ben = people_at(server, dealt("all-fives", ["4-4 5-4 6-5", "4-2 4-1 3-3"], "4-4 4-2@a 4-5@b"))
    table = sit(ben.link)
    table.reload()
    table.tile("4-1").click()
    expect(table["#last-move"]).to_have_text("You played 4-1.")
    assert ben.state()["ends"] == {"a": 2, "b": 5, "c": 1, "d": 4}


def test_a_matador_asks_which_half_faces_out_and_each_end_shows_what_it_needs(server, sit):
    _, ben = people_at(server, dealt("matador", ["3-0 6-6", "5-2 1-1"], "3-0", stock="2-2 3-3 4-4"))
    table = sit(ben.link, phone=True)
    expect(table[".end .needs"]).to_have_text(["4", "M"])
    table.tile("5-2").tap()
    table.page.get_by_role("button", name="end b shows 0 and needs a matador").tap()
    expect(table["#prompt"]).to_contain_text("Which half faces out?")
    table.page.get_by_role("button", name="2 faces out").tap()
    expect(table[".end .needs"]).to_have_text(["4", "5"])
    assert ben.state()["ends"] == {"a": 3, "b": 2}


def test_tiles_are_bought_one_at_a_time_and_the_last_two_are_bid_for(server, sit):
    ana, ben = people_at(server, dealt("auction", ["6-6 6-5 1-0", "1-1"], "6-6", stock="2-2 3-3 6-4 5-5"))
    table = sit(ben.link, phone=True)
    for tile in ("2-2", "3-3"):
        table.page.get_by_role("button", name="Buy for 1 chip").tap()
        expect(table["#last-move"]).to_have_text(f"You bought {tile}.")
    table["#knock"].tap()
    expect(table["#auction"]).to_contain_text("Circuit 1 of 2 · No bid yet")
    ana.move("bid:2")
    table.page.get_by_label("Raise the bid").tap()
    # A new state must not put the stepper back.
    sit(f"{server.url}/t/{ben.id}")
    expect(table["#company"].get_by_label("1 watching")).to_be_attached()
    table.page.get_by_role("button", name="Bid 4").tap()
    expect(table["#auction"]).to_contain_text("Circuit 2 of 2 · Highest: 4 (Ben)")
    ana.move("pass")
    table["#no-bid"].tap()
    expect(table["#last-move"]).to_have_text("You took 6-4 and 5-5 for 4.")
    expect(table[".pot"]).to_have_text("Pot12")


def test_a_bonus_is_announced_with_its_reason(server, sit):
    match = dealt("dominican", ["6-6 6-5 1-0", "1-1", "2-2", "3-3"], "6-6 pass pass")
    ana, *_, di = people_at(server, match)
    table = sit(ana.link)
    di.move("pass")
    expect(table.announced).to_contain_text("25 points for Ana and Cy (everyone else knocked: 25).")
    expect(table[".team"]).to_have_text(["Us25", "Them0"])
    expect(table.plate(2)).to_contain_text("Partner")


def test_a_move_sent_on_a_socket_that_has_died_is_made_on_the_next(server, visit):
    ana, _ = people_at(server, dealt("block", ["6-6 5-4", "6-5 4-3"]))
    page, sockets = visit("about:blank"), []

    def lose_the_first_ones_calls(socket):
        sockets.append(socket)
        upstream = socket.connect_to_server()
        if len(sockets) == 1:
            socket.on_message(lambda text: socket.close() if '"call"' in text else upstream.send(text))

    page.route_web_socket("**/live", lose_the_first_ones_calls)
    page.goto(ana.link)
    page.click('#hand [data-tile="6-6"]')
    expect(page.locator("#last-move")).to_have_text("You led 6-6.")
    assert len(sockets) == 2
