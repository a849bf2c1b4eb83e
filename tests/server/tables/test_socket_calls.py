"""A page's moves come on its socket, and a program's over HTTP, to the same effect."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from doublesix import Match, Rules
from tests.support.server import Server, receive

DEAL = Match.from_hands(Rules.preset("block"), ["6-6 6-1", "6-2 3-3"], leader=0)


def call(socket, **body):
    socket.send(json.dumps({"call": 7, "body": body}))
    return receive(socket, lambda message: message.get("answer") == 7)


def test_a_move_on_the_socket_is_answered_told_and_safe_to_repeat_in_the_next_round(server):
    ana, ben = server.seed(DEAL.play("6-6").play("6-2"), ["human"] * 2)
    with ana.socket() as hers, ben.socket() as his:
        assert call(hers, seq=3, move="6-1") == {"answer": 7}
        assert receive(his, lambda state: state["result"])["result"]["winner"] == 0
        assert call(hers, round=1) == call(his, round=1) == call(hers, seq=3, move="1-6") == {"answer": 7}
    assert (ana.state()["round"], ana.state()["seq"]) == (2, 5)


@pytest.mark.parametrize(
    ("who", "seq", "move", "code"),
    [
        (0, 0, "6-6", "stale"),
        (0, 1, "5-5", "tile_not_held"),
        (1, 1, "6-2", "out_of_turn"),
        (2, 1, "6-6", "no_seat"),
    ],
)
def test_a_refusal_is_the_same_either_way_and_leaves_the_socket_open(server, who, seq, move, code):
    ana, ben = server.seed(DEAL, ["human"] * 2)
    player = [ana, ben, ana.spectator()][who]
    reply = player.call("POST", "/moves", seq=seq, move=move)
    assert reply.json()["code"] == code
    with player.socket() as socket:
        assert call(socket, seq=seq, move=move) == {"answer": 7, "status": reply.status_code, **reply.json()}
        ana.move("6-6")
        assert receive(socket)["seq"] == 2


def test_a_call_before_the_greeting_is_refused(server):
    with server.create().socket(hello=False) as socket:
        assert call(socket, round=1)["code"] == "bad_message"


def test_only_calls_that_change_nothing_count_against_a_sockets_limit(tmp_path):
    with Server(tmp_path, messages_a_minute=2) as server:
        device, _ = server.seed(DEAL, ["human"] * 2, shared=True)
        with device.socket() as socket:
            for seq, move in enumerate(["6-6", "6-2", "6-1"], 1):
                assert call(socket, seq=seq, move=move) == {"answer": 7}
            call(socket, seq=1, move="6-6")
            socket.send(json.dumps({"call": 7, "body": {"seq": 1, "move": "6-6"}}))
            with pytest.raises(ConnectionClosed, match="4429"):
                receive(socket, lambda _: False)


@pytest.mark.parametrize("kind", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_a_program_may_send_its_moves_as_any_content_type(server, kind):
    device, _ = server.seed(DEAL.play("6-6").play("6-2"), ["human"] * 2, shared=True)
    headers = {"Authorization": f"Bearer {device.token}"} | ({"Content-Type": kind} if kind else {})
    for path, body in (("moves", '{"seq": 3, "move": "6-1"}'), ("next", '{"round": 1}')):
        reply = server.http.post(f"/api/tables/{device.id}/{path}", content=body, headers=headers)
    assert reply.json()["round"] == 2
