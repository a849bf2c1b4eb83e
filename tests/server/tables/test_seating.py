"""The lobby, the host's powers, and people coming and going."""

import pytest

from doublesix import Match, Rules
from tests.support.server import Player, play_out, receive

DEAL = Match.from_hands(Rules.preset("block"), ["6-6 6-1 2-2", "6-2 3-3 1-0"], leader=0)


def names(player):
    return [seat["name"] for seat in player.state()["seats"]]


def code(reply):
    return reply.json()["code"]


def test_only_the_current_invitation_lets_one_sit(server):
    ana = server.create(seats=["human", "human"])
    guest = ana.spectator()
    assert guest.page()["me"]["invite"] is None
    assert guest.call("POST", "/join", name="Ben").status_code == 403
    renewed = ana.post("/invite")["invite"]
    assert code(guest.call("POST", "/join", name="Ben", invite=ana.invite)) == "bad_invite"
    assert code(guest.call("POST", "/join", name=" ANA", invite=renewed)) == "name_taken"
    assert guest.post("/join", name="Ben", invite=renewed)["seat"] == 1
    assert code(guest.call("POST", "/join", name="Cy", invite=renewed)) == "table_full"


def test_the_host_arranges_partners_removes_a_guest_and_fills_with_bots(server):
    ana = server.create("partners", ["human"] * 4, lobby=True)
    ben, cy = ana.guest("Ben"), ana.guest("Cy")
    ana.call("PUT", "/seats/2", player="human")
    ana.post("/swap", seats=[1, 2])
    assert (names(ana), ben.state()["seat"], cy.state()["seat"]) == (["Ana", None, "Ben", None], 2, None)
    ana.call("PUT", "/seats/1", player="random")
    assert code(ana.call("POST", "/start")) == "seats_open"
    state = ana.post("/start", fill="club")
    assert [(seat["bot"], seat["side"]) for seat in state["seats"]] == [
        (None, 0),
        ("random", 1),
        (None, 0),
        ("club", 1),
    ]
    assert code(ana.call("POST", "/swap", seats=[0, 1])) == "started"
    assert code(ana.call("PUT", "/seats/1", player="human", name="Spy")) == "started"


def test_a_full_lobby_waits_for_the_host(server):
    ana = server.create(seats=["human", "human"], lobby=True)
    ben = ana.guest("Ben")
    assert code(ben.call("POST", "/moves", seq=0, move="6-6")) == "not_started"
    assert ana.post("/start")["status"] == "playing"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/start", {}),
        ("POST", "/swap", {"seats": [0, 1]}),
        ("PUT", "/seats/2", {"player": "club"}),
        ("PATCH", "/settings", {"clock": 5}),
        ("POST", "/invite", {}),
        ("POST", "/end", {}),
    ],
)
def test_guests_and_spectators_have_none_of_the_hosts_powers(server, method, path, body):
    ana = server.create(seats=["human"] * 3)
    for other in (ana.guest("Ben"), ana.spectator()):
        assert other.call(method, path, **body).status_code == 403


def test_a_host_who_leaves_the_lobby_hands_it_on_and_the_last_to_leave_ends_it(server):
    ana = server.create(seats=["human"] * 3)
    ben = ana.guest("Ben")
    ana.post("/leave")
    assert (names(ben), ben.page()["me"]["host"]) == ([None, "Ben", None], True)
    assert ben.post("/leave")["status"] == "ended"


def test_everyone_sees_who_is_away(server):
    ana, ben = server.seed(DEAL, ["human", "human"])
    with ana.socket() as watching:
        assert [seat["away"] for seat in receive(watching)["seats"]] == [False, True]
        with ben.socket():
            assert not receive(watching)["seats"][1]["away"]
        assert receive(watching)["seats"][1]["away"]


def test_a_bot_stands_in_for_an_absent_player_until_they_return(server):
    ana, ben = server.seed(DEAL, ["human", "human"])
    with ana.socket() as watching:
        with ben.socket() as socket:
            receive(socket)
            receive(watching, lambda state: not state["seats"][1]["away"])
            assert code(ana.call("POST", "/seats/1/stand-in")) == "not_away"
        receive(watching, lambda state: state["seats"][1]["away"])
        ana.move("6-6")
        assert ana.post("/seats/1/stand-in")["seats"][1]["stand_in"] == "club"
        receive(watching, lambda state: state["hand_sizes"] == [2, 2])
        with ben.socket() as socket:
            back = receive(socket)
    assert (back["seats"][1]["stand_in"], back["hand"]) == (None, ["1-0", "3-3"])


def test_a_guest_may_call_a_stand_in_only_while_the_host_is_away(server):
    match = Match.start(Rules.preset("block", players=3), seed=1)
    ana, ben, _ = server.seed(match, ["human"] * 3)
    with ana.socket() as socket:
        receive(socket)
        assert code(ben.call("POST", "/seats/2/stand-in")) == "not_host"
    ben.wait_until(lambda state: state["seats"][0]["away"])
    assert code(ben.spectator().call("POST", "/seats/0/stand-in")) == "not_host"
    assert ben.post("/seats/0/stand-in")["seats"][0]["stand_in"] == "club"


def test_the_match_goes_on_without_someone_who_leaves_or_is_removed(server):
    ana = server.create(seats=["human"] * 3, rules={"target": 30})
    ben, cy = ana.guest("Ben"), ana.guest("Cy")
    ben.post("/leave")
    ana.call("PUT", "/seats/2", player="greedy")
    assert cy.state()["hand"] == []
    assert play_out(ana)["winners"]


def test_a_private_link_moves_the_seat_to_another_device(server):
    ana, _ = server.seed(DEAL, ["human", "human"])
    with ana.socket() as old:
        phone = Player(server, ana.id, **ana.post("/transfer"))
        assert ana.state()["seat"] == 0
        with phone.socket("portrait") as new:
            assert receive(new)["page"]["me"]["host"]
        assert receive(old, lambda state: state["seat"] is None)["hand"] == []
    assert ana.call("POST", "/moves", seq=1, move="6-6").status_code == 403
    assert phone.move("6-6")["turn"] == 1


def test_people_on_one_device_see_the_hand_of_whoever_is_to_move(server):
    device, _ = server.seed(DEAL, ["human", "human"], shared=True)
    assert device.state()["hand"] == ["2-2", "6-1", "6-6"]
    state = device.move("6-6")
    assert (state["seat"], state["hand"]) == (1, ["1-0", "3-3", "6-2"])


def test_one_device_can_take_several_seats_and_answers_for_them_all(server):
    device = server.create(seats=["human", "club", "human", "human"], sharing=["Ben"], rules={"target": 20})
    device.call("PUT", "/seats/3", player="human", name="Cy")
    page = device.page()
    assert (page["me"]["held"], page["hints"]) == ([0, 2, 3], False)
    assert play_out(device)["winners"]


def test_a_rematch_keeps_the_seats_and_tokens_and_starts_unprompted(server):
    last_tile = Match.from_hands(Rules.preset("block", players=3, target=1), ["6-6", "1-1", "2-2"], leader=0)
    ana, ben = server.seed(last_tile, ["human", "human", "club"])
    assert code(ben.call("POST", "/rematch")) == "match_not_over"
    ana.move("6-6")
    following = ben.post("/rematch")["id"]
    assert ana.post("/rematch")["id"] == ana.state()["rematch"] == following
    ana.id = ben.id = following
    assert ana.state()["scores"] == [0, 0, 0]
    assert play_out(ana, ben)["winners"]


def test_a_new_player_can_join_a_rematch(server):
    ana = server.create()
    ana.post("/end")
    ana.id = ana.post("/rematch", lobby=True)["id"]
    ana.call("PUT", "/seats/1", player="human")
    ben = ana.guest("Ben")
    ana.post("/start")
    assert play_out(ana, ben, rounds=1)["result"]


def test_an_ended_table_takes_no_moves_and_shows_no_hands(server):
    ana, _ = server.seed(DEAL, ["human", "human"])
    state = ana.post("/end")
    assert (state["over"], state["turn"], state["legal_moves"], state["result"]) == (True, None, [], None)
    assert code(ana.call("POST", "/moves", seq=state["seq"], move="6-6")) == "table_ended"


def test_reactions_are_few_fixed_and_for_players(server):
    ana, ben = server.seed(DEAL, ["human", "human"])
    with ben.socket("landscape") as socket:
        receive(socket)
        ana.post("/reactions", name="wow")
        reaction = receive(socket)["page"]["reaction"]
    assert (reaction["seat"], reaction["name"]) == (0, "wow")
    assert ana.call("POST", "/reactions", name="free chat").status_code == 422
    assert ana.spectator().call("POST", "/reactions", name="wow").status_code == 403
    assert 429 in [ana.call("POST", "/reactions", name="wow").status_code for _ in range(30)]
