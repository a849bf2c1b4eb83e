import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from doublesix.records.sheets.reader import read_sheet
from doublesix.server.store import DATABASE
from tests.support.server import PATIENCE, Server, receive
from tests.support.sheets import KeptSheet

EXPORT = Path(__file__).parents[1] / "records" / "sheets" / "format-1.csv"
FIRST = {"left": [["4-4", "3-1"], 4, ["1-1"]]}
NAMES = ["Ana", "Ben", "Cy"]


@contextmanager
def following(server, id_):
    address = f"ws://127.0.0.1:{server.port}/api/sheets/{id_}/live"
    with connect(address, open_timeout=PATIENCE, proxy=None) as socket:
        socket.send("{}")
        yield socket


def upload(server, content, **query):
    return server.http.post("/api/sheets/upload", content=content, params=query)


def test_a_round_comes_back_scored_with_its_sum(server):
    state = KeptSheet.start(server, "block", NAMES).put(0, [FIRST]).json()
    assert (state["seq"], state["scores"]) == (1, [0, 0, 12])
    assert state["scored"][0]["explanation"] == "blocked: (12-2) + (4-2) = 12"


def test_only_the_keeper_can_change_a_sheet(server):
    sheet, other = (KeptSheet.start(server, "block", NAMES) for _ in range(2))
    for token in (None, other.token):
        stranger = KeptSheet(server, sheet.id, token)
        assert stranger.put(0, [FIRST]).status_code == 403
        assert not stranger.state()["keeper"]
    assert (sheet.state()["keeper"], sheet.state()["seq"]) == (True, 0)


def test_a_repeated_change_does_nothing_and_a_stale_one_is_refused(server):
    sheet = KeptSheet.start(server, "block", NAMES)
    assert sheet.put(0, [FIRST]).json() == sheet.put(0, [FIRST]).json()
    sheet.put(1, [FIRST, FIRST])
    late = sheet.put(0, [FIRST])
    assert (late.status_code, late.json()["code"]) == (409, "stale")
    assert sheet.state()["scores"] == [0, 0, 24]


def test_of_simultaneous_changes_exactly_one_is_kept(server):
    sheet = KeptSheet.start(server, "block", NAMES)
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda points: sheet.put(0, [{"points": [points, 0, 0]}]), range(1, 7)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 5
    assert [reply.json()["scores"] for reply in replies if reply.is_success] == [sheet.state()["scores"]]


@pytest.mark.parametrize(
    ("round_", "code"),
    [
        ({"left": [[], 0, 5]}, "two_out"),
        ({"left": [["6-4"], ["4-6"], 5]}, "repeated_tile"),
        ({"left": [["six"], 4, 5]}, "bad_tile"),
        ({"points": [5]}, "bad_round"),
        ({"in_play": [2**53, 0, 0]}, "bad_points"),
    ],
)
def test_an_impossible_round_is_refused_and_changes_nothing(server, round_, code):
    sheet = KeptSheet.start(server, "block", NAMES)
    reply = sheet.put(0, [round_])
    assert (reply.status_code, reply.json()["code"], sheet.state()["seq"]) == (422, code, 0)


def test_a_follower_is_told_of_every_change_and_never_of_the_token(server):
    sheet = KeptSheet.start(server, "block", NAMES)
    with following(server, sheet.id) as socket:
        states = [receive(socket)]
        sheet.put(0, [FIRST])
        states.append(receive(socket))
    assert [state["scores"] for state in states] == [[0, 0, 0], [0, 0, 12]]
    assert sheet.token not in json.dumps(states)


def test_a_sheet_that_does_not_exist_is_not_found(server):
    for path in ("/sheet/none", "/api/sheets/none", "/api/sheets/none/csv"):
        assert server.http.get(path).status_code == 404
    with following(server, "none") as socket:
        assert receive(socket)["code"] == "no_sheet"
        with pytest.raises(ConnectionClosed, match="4404"):
            receive(socket)


def test_an_export_that_is_uploaded_exports_the_same(server):
    started = upload(server, EXPORT.read_bytes()).json()
    exported = server.http.get(f"/api/sheets/{started['id']}/csv").content
    assert (read_sheet(exported), started["notes"]) == (read_sheet(EXPORT.read_bytes()), [])


def test_an_upload_takes_a_game_and_house_rules_and_tells_its_doubts(server):
    content = "Mano;Iñigo;Ben\n1;30;\nTotal;31;0".encode("cp1252")
    assert upload(server, content).json()["code"] == "game_needed"
    started = upload(server, content, game="draw", points=True, target=30).json()
    assert started["notes"] == ["Cell B3: The total written is 31, but the rounds above give 30."]
    state = KeptSheet(server, started["id"], started["token"]).state()
    assert (state["sides"], state["winners"]) == ([["Iñigo"], ["Ben"]], [0])


def test_a_sheet_outlives_a_locked_database_and_a_kill_and_keeps_to_the_limits(tmp_path):
    with Server(tmp_path, created_an_hour=1, own_machine_factor=1, spectators_a_table=1) as server:
        sheet = KeptSheet.start(server, "block", NAMES)
        assert upload(server, EXPORT.read_bytes()).status_code == 429
        with following(server, sheet.id) as socket:
            receive(socket)
            with following(server, sheet.id) as one_too_many:
                assert receive(one_too_many)["code"] == "too_many_sockets"
            with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
                database.execute("BEGIN IMMEDIATE")
                assert sheet.put(0, [FIRST, FIRST]).status_code == 503
            assert sheet.put(0, [FIRST]).status_code == 200
            assert receive(socket)["scores"] == [0, 0, 12]
        server.kill()
        server.start()
        assert (sheet.state()["scores"], sheet.state()["keeper"]) == ([0, 0, 12], True)
    assert not [
        file for file in tmp_path.iterdir() if file.is_file() and sheet.token.encode() in file.read_bytes()
    ]
