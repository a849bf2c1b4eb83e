"""Play goes on when a server is killed or frozen, and when PostgreSQL restarts."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from websockets.sync.client import connect

from doublesix import Match, Rules
from doublesix.server.store import open_database
from doublesix.server.store.database import known_revisions, run
from doublesix.server.store.peers import BEAT_SECONDS, LEASE_SECONDS
from tests.support.faults import hung
from tests.support.server import Server, receive, wait_for
from tests.support.servers import frozen, servers, via
from tests.support.sheets import KeptSheet
from tools import postgres

HANDS = ["6-6 6-3 6-2 1-1", "6-4 6-5 0-0"]
MATCH = Match.from_hands(Rules.preset("block"), HANDS, leader=0)


def a_bot_is_thinking(server, seconds=2):
    """Ana has moved, and this server will answer for the bot in so many seconds."""
    [ana] = server.seed(MATCH, pace=seconds)
    return ana, ana.move("6-6")["seq"]


def test_when_a_server_is_killed_another_moves_its_bots_and_sees_its_players_go(cluster, tmp_path):
    with servers(tmp_path, cluster.new_database(), pauses=True) as (one, other):
        watched, _ = one.seed(MATCH, ("human", "human"))
        with watched.socket(), via(other, watched).spectator().socket() as socket:
            receive(socket, lambda state: not state["seats"][0]["away"])
            ana, seq = a_bot_is_thinking(one)
            one.kill()
            receive(socket, lambda state: state["seats"][0]["away"])
        # Nobody has asked the other server for this table.
        wait_for(lambda: other.ask("seq_in_memory", ana.id) == seq + 1)


def test_a_frozen_server_loses_its_tables_and_its_locks_and_does_no_harm_on_waking(cluster, tmp_path):
    with servers(tmp_path, cluster.new_database(), pauses=True) as (one, other):
        ana, seq = a_bot_is_thinking(one)
        there = via(other, ana)
        with ana.socket() as socket:
            there.wait_until(lambda state: not state["seats"][0]["away"])
            one.ask("stall_in_a_transaction", ana.id)
            with frozen(one):
                there.wait_until(lambda state: state["seq"] == seq + 1 and state["seats"][0]["away"])
                there.call("PATCH", "/settings", pace=10).raise_for_status()
                last = there.move("6-3")
            woken = receive(socket, lambda state: state["seq"] >= last["seq"])
            assert (woken["hand"], woken["ends"]) == (last["hand"], last["ends"])
            there.wait_until(lambda state: not state["seats"][0]["away"])
        assert ana.state()["seq"] == there.state()["seq"]


@pytest.mark.long
def test_a_server_that_is_left_with_only_its_listener_gives_up_its_tables_and_later_catches_up(
    cluster, tmp_path
):
    url = cluster.new_database()
    name = url.rpartition("/")[2]
    with servers(tmp_path, url, pauses=True) as (one, other):
        sheet = KeptSheet.start(other, "block", ["Ana", "Ben"])
        with connect(f"ws://127.0.0.1:{one.port}/api/sheets/{sheet.id}/live", proxy=None) as follower:
            follower.send("{}")
            receive(follower)
            ana, seq = a_bot_is_thinking(one, seconds=5)
            [(mover,)] = one.sql("SELECT mover FROM tables")
            cluster.execute(f"ALTER DATABASE {name} CONNECTION LIMIT 1")
            # Only the listener asks about the servers.
            cluster.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                f"WHERE application_name = '{mover}' AND query NOT LIKE '%servers%'"
            )
            sheet.write(1, {"left": [["4-4"], ["1-1"]]}).raise_for_status()
            wait_for(lambda: other.ask("seq_in_memory", ana.id) == seq + 1)
            cluster.execute(f"ALTER DATABASE {name} CONNECTION LIMIT -1")
            assert receive(follower)["seq"] == 1
        wait_for(lambda: len(one.sql("SELECT id FROM servers")) == 2)


def test_a_server_that_is_stopped_gives_up_its_place_at_once(cluster, tmp_path):
    with servers(tmp_path, cluster.new_database(), pauses=True) as (one, other):
        ana, seq = a_bot_is_thinking(one)
        one.process.terminate()
        wait_for(lambda: other.ask("seq_in_memory", ana.id) == seq + 1)
        assert "stopped answering" not in other.log.read_text()


@pytest.mark.usefixtures("cluster")
def test_while_postgresql_is_down_calls_get_a_503_and_then_play_resumes(tmp_path):
    with postgres.Cluster() as own, servers(tmp_path, own.new_database(), pauses=True) as (one, other):
        [ana] = one.seed(MATCH, pace=1)
        with via(other, ana).socket() as socket:
            receive(socket)
            seq = ana.move("6-6")["seq"]
            own.stop(crash=True)
            for reply in (ana.call("GET"), other.http.post("/api/tables", json={"seats": ["human", "club"]})):
                assert (reply.status_code, "its database" in reply.json()["message"]) == (503, True)
            wait_for(lambda: one.ask("trouble_at", ana.id))
            own.start()
            receive(socket, lambda state: state["seq"] == seq + 1)
            wait_for(lambda: ana.call("GET").is_success)
            socket.send(json.dumps({"call": 1, "body": {"seq": seq + 1, "move": "6-3"}}))
            assert receive(socket, lambda state: "answer" in state) == {"answer": 1}
    logs = one.log.read_text() + other.log.read_text()
    assert not [word for word in ("Traceback", postgres.USER, postgres.PASSWORD) if word in logs]


def test_servers_that_start_together_migrate_once(cluster, tmp_path):
    url = cluster.new_database()
    with ThreadPoolExecutor(3) as pool:
        started = list(pool.map(Server.start, [Server(tmp_path / name, database=url) for name in "abc"]))
    for server in started:
        server.kill()
    database = open_database(url)
    counts = "SELECT version_num, (SELECT count(*) FROM daily_secret) FROM alembic_version"
    assert run(database.reader, lambda each: each.execute(sa.text(counts)).all()) == [
        (known_revisions()[0], 1)
    ]
    database.close()


@pytest.mark.long
@pytest.mark.usefixtures("cluster")
def test_when_postgresql_hangs_calls_get_a_503_and_no_server_is_taken_for_dead(tmp_path):
    with postgres.Cluster(fsync="off") as own, servers(tmp_path, own.new_database()) as running:
        time.sleep(LEASE_SECONDS)
        ana = running[0].create()
        with hung(own):
            time.sleep(LEASE_SECONDS + 2)
            assert ana.call("GET").status_code == 503
        time.sleep(2 * BEAT_SECONDS)
        assert [server.log.read_text() for server in running] == ["", ""]
