"""An acknowledged move outlives whatever happens to the server."""

import json
import random
import re
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from doublesix import Match, Rules, records
from doublesix.server.store import DATABASE
from tests.support.faults import full_disk, locked_database
from tests.support.server import Server, play_out, receive, wait_for

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
DEAL = Match.from_hands(Rules.preset("block"), ["6-6 6-1 2-2", "6-2 3-3 1-0"], leader=0)


def play_until_the_server_dies(player, acknowledged):
    """Notes each acknowledged move as (round, place in the round, move)."""
    try:
        while True:
            state = player.state("portrait")
            if state["result"]:
                player.post("/next", round=state["round"])
            elif state["legal_moves"]:
                move = state["legal_moves"][-1]
                player.post("/moves", seq=state["seq"], move=move)
                acknowledged.append((state["round"], len(state["page"]["events"]), move))
    except httpx.TransportError:
        return


def history(player):
    """Each round's moves, the unfinished one's too."""
    view = player.call("GET", "/view").json()
    finished = player.call("GET", "/record")
    rounds = records.loads(finished.text).match.rounds if finished.is_success else ()
    moves = {round_.number: [str(move) for move in round_.moves] for round_ in rounds}
    return moves | {view["opening"]["number"]: [event["move"] for event in view["events"]]}


def test_every_acknowledged_move_survives_kills_at_random_moments(tmp_path):
    rng = random.Random(1)
    tables = [
        ("draw", ["human", "club"]),
        ("block", ["human", "human"]),
        ("partners", ["human", "random"] * 2),
    ] * 4
    with Server(tmp_path) as server, ThreadPoolExecutor(len(tables)) as threads:
        acknowledged = {
            server.create(
                game, seats, rules={"target": 10**6}, sharing=["Ben"] * (seats.count("human") - 1)
            ): []
            for game, seats in tables
        }

        def total():
            return sum(map(len, acknowledged.values()))

        for _ in range(3):
            enough = total() + rng.randrange(40, 140)
            playing = [threads.submit(play_until_the_server_dies, *table) for table in acknowledged.items()]
            try:
                wait_for(lambda enough=enough: total() >= enough)
                time.sleep(rng.random() / 50)
            finally:
                server.kill()
            for thread in playing:
                thread.result()
            server.start()
            for player, moves in acknowledged.items():
                kept = history(player)
                assert [(number, place, kept[number][place]) for number, place, _ in moves] == moves
    assert server.log.read_text() == ""


def stored_seqs(server):
    return [json.loads(data)["seq"] for (data,) in server.sql("SELECT data FROM tables ORDER BY id")]


def test_bots_and_clocks_carry_on_after_a_restart_with_nobody_looking(tmp_path):
    """Both tables are at rest when first stored, so it is a move or a setting that must mark them as due."""
    with Server(tmp_path, pauses=True) as server:
        [ana] = server.seed(DEAL, ["human", "club"], pace=1000)
        ben, _ = server.seed(Match.start(Rules.preset("draw"), seed=1), ["human", "human"])
        ana.move("6-6")
        assert ben.call("PATCH", "/settings", clock=1).is_success
        server.kill()
        before = stored_seqs(server)
        server.start(pauses=False)
        wait_for(lambda: all(now > then for now, then in zip(stored_seqs(server), before, strict=True)))


@pytest.mark.sqlite
def test_the_manuals_backup_is_taken_during_play_and_restores_a_match_that_goes_on(tmp_path):
    statement = re.search(r'sqlite3 doublesix.sqlite3 "(.*)"', HOSTING.read_text(encoding="utf-8"))[1]
    backup, acknowledged = tmp_path / "backup.sqlite3", []
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as threads:
        ana = server.create(rules={"target": 10**6})
        threads.submit(play_until_the_server_dies, ana, acknowledged)
        try:
            wait_for(lambda: len(acknowledged) > 10)
            before = list(acknowledged)
            with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
                database.execute(statement.replace(f"'{backup.name}'", "?"), [str(backup)])
            wait_for(lambda: len(acknowledged) > len(before) + 10)
        finally:
            server.kill()
        threads.shutdown()
        for leftover in tmp_path.glob(f"{DATABASE}-*"):
            leftover.unlink()
        backup.replace(tmp_path / DATABASE)
        server.start()
        kept = history(ana)
        assert [(number, place, kept[number][place]) for number, place, _ in before] == before
        assert play_out(ana, rounds=max(kept) + 1)["result"]


@pytest.mark.parametrize(
    "fault", [locked_database, full_disk] if sys.platform == "linux" else [locked_database]
)
@pytest.mark.sqlite
def test_a_move_that_cannot_be_saved_is_refused_and_play_resumes(tmp_path, fault):
    with Server(tmp_path) as server:
        ana, ben = server.seed(DEAL, ["human", "human"])
        [cy] = server.seed(DEAL.play("6-6"))
        with ben.socket() as socket:
            before = receive(socket)
            with fault(server):
                reply = ana.call("POST", "/moves", seq=before["seq"], move="6-1")
                assert (reply.status_code, reply.json()["code"]) == (503, "cannot_save")
                assert ben.state() == before
                stuck = cy.wait_until(lambda state: state["page"]["trouble"], "portrait")
                assert "could not save" in stuck["page"]["trouble"]
            ana.move("6-6")
            assert receive(socket)["ends"] == {"a": 6, "b": 6}
        assert cy.wait_until(lambda state: state["turn"] == 0, "portrait")["page"]["trouble"] is None
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        [data] = database.execute("SELECT data FROM tables WHERE id = ?", [ana.id]).fetchone()
    assert json.loads(data)["current"]["moves"] == ["6-6"]


@pytest.mark.sqlite
def test_a_clock_that_runs_out_while_nothing_can_be_saved_starts_afresh(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        ana, _ = server.seed(DEAL, ["human", "human"], clock=1)
        with locked_database(server):
            stuck = ana.wait_until(lambda state: state["page"]["trouble"], "portrait")
            socket = stack.enter_context(ana.spectator().socket("portrait"))
            receive(socket)
        freed = receive(socket, lambda state: not state["page"]["trouble"])
        assert freed["seq"] == stuck["seq"]
        receive(socket, lambda state: state["seq"] > stuck["seq"])


@pytest.mark.sqlite
def test_a_clock_that_finds_its_round_over_on_starting_afresh_asks_no_bot(tmp_path):
    last_tile = Match.from_hands(Rules.preset("block"), ["6-6", "6-2"], leader=0)
    with Server(tmp_path) as server:
        ana, _ = server.seed(last_tile, ["human", "human"], clock=1)
        with locked_database(server) as database:
            ana.wait_until(lambda state: state["page"]["trouble"], "portrait")
            # As another server would have left it.
            database.execute(
                "UPDATE tables SET revision = revision + 1, "
                "data = json_set(data, '$.current.moves', json_array('6-6'))"
            )
            database.commit()
        ana.wait_until(lambda state: state["status"] == "round-over")
        assert "Traceback" not in server.log.read_text()
