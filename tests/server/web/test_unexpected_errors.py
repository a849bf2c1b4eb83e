"""A fault in the server's own code is refused in the same form as anything else."""

import pytest
from websockets import ConnectionClosed

from doublesix.server.tables.registry import TableRegistry
from tests.support.server import Player, receive
from tests.support.threaded_server import threaded_server


@pytest.fixture
def broken(tmp_path, monkeypatch):
    async def fail(*_):
        raise KeyError("6-6")

    monkeypatch.setattr(TableRegistry, "get", fail)
    with threaded_server(tmp_path) as server:
        yield server


@pytest.mark.parametrize(("method", "path"), [("GET", ""), ("POST", "/moves")])
def test_a_call_gets_json_that_gives_nothing_away_and_the_log_gets_the_cause(broken, method, path, caplog):
    reply = Player(broken, "any").call(method, path)
    assert (reply.status_code, reply.json()["code"]) == (500, "server_error")
    assert ("6-6" in reply.text, reply.headers["cache-control"]) == (False, "no-store")
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


def test_a_socket_gets_it_as_its_last_message(broken):
    with Player(broken, "any").socket() as socket:
        assert receive(socket)["code"] == "server_error"
        with pytest.raises(ConnectionClosed, match="4500"):
            receive(socket)


def test_a_page_says_so_in_the_readers_language(broken):
    reply = broken.http.get("/review/any", headers={"Accept-Language": "es"})
    assert (reply.status_code, '<html lang="es"' in reply.text) == (500, True)
