"""The documented calls, as a program would make them."""

import hashlib
import random

import pytest

from doublesix import Match, Rules, View, records
from tests.support.games import random_match
from tests.support.server import Player, play_out, receive

BLOCK = Rules.preset("block")


def two_people(server, hands=("6-6 6-1 2-2", "6-2 3-3 1-0"), rules=BLOCK, stock="", **settings):
    return server.seed(Match.from_hands(rules, hands, stock, leader=0), ("human", "human"), **settings)


def refusal(reply):
    assert reply.json().keys() == {"code", "message", "params"}
    return reply.status_code, reply.json()["code"]


def test_the_creator_takes_the_first_human_seat_and_play_starts_with_the_last_guest(server):
    ana = server.create("block", ["club", "human", "human"])
    assert (ana.seat, ana.state()["status"], ana.state()["turn"]) == (1, "lobby", None)
    ben = ana.guest("Ben")
    state = ben.state()
    assert (ben.seat, state["status"], state["round"], len(state["hand"])) == (2, "playing", 1, 7)
    assert [seat["bot"] for seat in state["seats"]] == ["club", None, None]


def test_a_move_is_checked_for_its_token_then_its_seq_then_the_rules(server):
    ana, ben = two_people(server)
    before = ana.state("portrait")
    seq = before["seq"]
    stranger = Player(server, ana.id, "not-a-token")
    assert refusal(ana.spectator().call("POST", "/moves", seq=0, move="?")) == (403, "no_seat")
    assert refusal(stranger.call("POST", "/moves", seq=seq, move="6-6")) == (403, "no_seat")
    assert refusal(ben.call("POST", "/moves", seq=seq + 1, move="?")) == (409, "stale")
    assert refusal(ben.call("POST", "/moves", seq=seq, move="6-2")) == (422, "out_of_turn")
    assert refusal(ana.call("POST", "/moves", seq=seq, move="6-2")) == (422, "tile_not_held")
    assert refusal(ana.call("POST", "/moves", seq=seq, move="?")) == (422, "bad_move")
    assert ana.state("portrait") == before


def test_repeating_an_accepted_move_changes_nothing_however_late_it_comes(server):
    ana, ben = two_people(server)
    seq = ana.state()["seq"]
    first = ana.post("/moves", seq=seq, move="6-6")
    assert ana.post("/moves", seq=seq, move="[6|6]") == first
    assert refusal(ana.call("POST", "/moves", seq=seq, move="6-1")) == (409, "stale")
    assert refusal(ben.call("POST", "/moves", seq=seq, move="6-6")) == (409, "stale")
    play_out(ana, ben, rounds=1)
    ana.post("/next", round=1)
    later = ben.post("/next", round=1)
    assert ana.post("/moves", seq=seq, move="6-6")["seq"] == later["seq"]
    assert refusal(ana.call("POST", "/moves", seq=seq, move="6-1")) == (409, "stale")


def test_the_next_round_waits_for_every_person(server):
    ana, ben = two_people(server, ("6-6", "3-3"))
    assert refusal(ana.call("POST", "/next", round=1)) == (409, "under_way")
    ana.move("6-6")
    for _ in range(2):
        state = ana.post("/next", round=1)
        assert (state["round"], state["turn"], state["scores"]) == (1, None, [6, 0])
    assert [seat["ready"] for seat in state["seats"]] == [True, False]
    assert refusal(ben.call("POST", "/next", round=2)) == (409, "stale")
    dealt = ben.post("/next", round=1)
    assert (dealt["round"], dealt["turn"]) == (2, 1)
    assert ben.post("/next", round=1) == dealt


def test_the_socket_sends_the_state_now_and_after_every_change(server):
    ana, ben = two_people(server)
    with ben.socket() as socket:
        assert receive(socket) == ben.state()
        ana.move("6-6")
        assert receive(socket)["legal_moves"] == ["6-2@a", "6-2@b"]
        socket.send('{"ping": true}')
        assert receive(socket) == {"pong": True}


def test_the_record_holds_the_finished_rounds_and_the_commitments_shown_before_them(server):
    ana = server.create("draw", ["human", "club"], rules={"target": 1000})
    shown = ana.state()["commitment"]
    assert refusal(ana.call("GET", "/record")) == (409, "no_rounds")
    state = play_out(ana, rounds=1)
    ana.post("/next", round=1)
    text = ana.spectator().call("GET", "/record").text
    record = records.loads(text)
    [round_] = record.match.rounds
    assert (record.players, record.bots, list(round_.scores)) == (
        ("Ana", "Pip"),
        {"Pip": "club"},
        state["scores"],
    )
    dealt = [" ".join(map(str, tiles)) for tiles in (*round_.dealt.hands, round_.dealt.stock)]
    assert hashlib.sha256("|".join([state["result"]["salt"], *dealt]).encode()).hexdigest() == shown
    assert shown in text


@pytest.mark.parametrize("game", ["block", "auction", "all-fives", "dominican"])
def test_the_scoresheet_explains_every_finished_round(server, game):
    rules = Rules.preset(game)
    match = random_match(Match.start(rules, seed=3), random.Random(3))
    ana, *_ = server.seed(match, ["human"] * rules.players)
    rows = ana.call("GET", "/scoresheet").json()
    assert [(row["explanation"], tuple(row["points"]), tuple(row["scores"])) for row in rows] == [
        (str(round_.result), round_.points, round_.scores) for round_ in match.rounds
    ]
    assert (ana.state()["over"], ana.state()["winners"]) == (True, list(match.winners))


def test_a_program_gets_the_same_view_as_a_bot_here(server):
    match = Match.start(Rules.preset("draw"), seed=1)
    ana, _ = server.seed(match, ("human", "human"))
    assert View.from_json(ana.call("GET", "/view").text) == match.round.view(0)
    assert View.from_json(ana.spectator().call("GET", "/view").text) == match.round.view(None)


def test_a_take_back_undoes_the_bots_reply_and_makes_the_old_move_stale(server):
    [ana] = server.seed(Match.from_hands(BLOCK, ["6-6 6-1 2-2", "6-2 3-3"], leader=0))
    before = ana.state()
    assert refusal(ana.call("POST", "/take-back", seq=before["seq"])) == (409, "nothing_to_take_back")
    ana.move("6-6")
    answered = ana.wait_until(lambda state: state["turn"] == 0)
    assert ana.post("/take-back", seq=answered["seq"]) == before | {"seq": answered["seq"] + 1}
    assert refusal(ana.call("POST", "/moves", seq=before["seq"], move="6-6")) == (409, "stale")


def test_among_people_a_take_back_needs_the_hosts_leave_and_spares_their_moves(server):
    ana, ben = two_people(server)
    seq = ana.move("6-6")["seq"]
    assert not ben.page()["hints"]
    assert refusal(ana.call("POST", "/take-back", seq=seq)) == (403, "no_take_back")
    assert refusal(ben.call("PATCH", "/settings", hints=True)) == (403, "not_host")
    ana.call("PATCH", "/settings", hints=True)
    assert ana.spectator().page()["hints"]
    seq = ben.move("6-2")["seq"]
    assert refusal(ana.call("POST", "/take-back", seq=seq)) == (409, "nothing_to_take_back")
    assert ben.post("/take-back", seq=seq)["ends"] == {"a": 6, "b": 6}


def test_the_page_is_told_which_plays_differ_and_who_knocked_on_what(server):
    ana, ben = two_people(server, ("6-6 6-1 6-2 2-1", "3-3 1-0"))
    ana.move("6-6")
    ben.move("pass")
    page = ana.page()
    assert page["events"][-1] == {"seat": 1, "kind": "pass", "lacks": [6]}
    assert [play["move"] for play in page["me"]["plays"] if play["distinct"]] == ["6-1@a", "6-2@a"]
    ana.move("6-1")
    assert len(ana.page()["layout"]["tiles"]) == 2


def test_the_page_is_told_what_a_matador_end_needs(server):
    ana, ben = two_people(server, ("2-0 3-3", "1-1 6-6"), Rules.preset("matador"), "4-4 3-1 5-5")
    ana.move("2-0")
    ben.move("draw")
    assert [end["needs"] for end in ben.page()["ends"]] == [5, None]
    assert ben.page()["events"][-1]["lacks"] == [5]
    assert (ben.page()["me"]["drawn"], ana.page()["me"]["drawn"]) == ({"1": ["4-4"]}, {})


def test_the_page_is_told_the_bidding(server):
    ana, ben = two_people(server, ("6-6 1-1", "3-3 2-2"), Rules.preset("auction"), "6-5 4-4")
    for player, move in [(ana, "6-6"), (ben, "pass"), (ana, "pass"), (ben, "bid:2"), (ana, "pass")]:
        player.move(move)
    assert ben.page()["chips"]["bidding"] == {
        "highest": 2,
        "bidder": 1,
        "circuit": 2,
        "circuits": 2,
        "lot_size": 2,
    }
    ben.move("pass")
    ana.move("pass")
    assert ana.page()["events"][-1] == {"seat": 1, "kind": "lot", "amount": 2}
    assert ana.page()["chips"]["pot"] == 8


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"rules": {"colour": 1}}, "unknown_option"),
        ({"rules": {"target": 0}}, "bad_value"),
        ({"rules": {"players": 3}}, "wrong_seat_count"),
        ({"seats": ["human", "oracle"]}, "unknown_bot"),
        ({"seats": ["club", "club"]}, "no_human_seat"),
        ({"seats": ["human"]}, "bad_value"),
        ({"name": "x" * 25}, "bad_name"),
        ({"name": " \u200b "}, "bad_name"),
        ({"name": "Ana\x1b[2J"}, "bad_name"),
        ({"clock": -1}, "bad_request"),
        ({"seed": 1}, "bad_request"),
    ],
)
def test_a_table_that_makes_no_sense_is_refused(server, body, code):
    assert refusal(server.http.post("/api/tables", json=body)) == (422, code)


@pytest.mark.parametrize(
    "content", [b"", b"[", b"\xff", b"[" * 5000, b'{"name": "\\ud800"}', b'{"pace": NaN}']
)
def test_a_body_that_is_no_proper_json_object_is_refused(server, content):
    reply = server.http.post("/api/tables", content=content, headers={"Content-Type": "application/json"})
    assert refusal(reply) == (422, "bad_request")


def test_an_unknown_table_is_refused_over_http_and_the_socket(server):
    nobody = Player(server, "nowhere")
    assert refusal(nobody.call("GET")) == (404, "no_table")
    with nobody.socket() as socket:
        assert receive(socket)["code"] == "no_table"


def test_the_home_page_gets_a_summary_of_its_saved_tables(server):
    ana, ben = two_people(server)
    ana.move("6-6")
    saved = [{"id": "nowhere"}, {"id": ben.id, "token": ben.token}]
    [summary] = server.http.post("/api/summaries", json={"tables": saved}).json()
    assert (summary["names"], summary["seat"], summary["turn"]) == (["Ana", "Ben"], 1, 1)
