"""When a page doubts its socket."""

from tests.support.server import wait_for
from tests.support.table_page import TablePage, dealt, expect, people_at

HANDS = ["6-6 5-4 2-1 3-3", "6-5 4-3 0-0"]


class Wire:
    """Lies between a page and its sockets, and can lose what the server sends."""

    def __init__(self, page):
        self.sockets, self.pings, self.deaf = 0, 0, False
        page.route_web_socket("**/live", self._connect)

    def _connect(self, socket):
        self.sockets, self.deaf = self.sockets + 1, False
        server = socket.connect_to_server()

        def from_page(message):
            self.pings += "ping" in message
            server.send(message)

        socket.on_message(from_page)
        server.on_message(lambda message: self.deaf or socket.send(message))


def seated(server, visit):
    """Ana's page, whose clock moves only when it is told to."""
    ana, ben = people_at(server, dealt("block", HANDS, "6-6"))
    page = visit("about:blank")
    wire = Wire(page)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(ana.link)
    return TablePage(page), wire, ben


def test_only_a_quiet_socket_is_pinged(server, visit):
    table, wire, ben = seated(server, visit)
    table.page.clock.run_for(9000)
    seq = ben.move("6-5@a")["seq"]
    expect(table["#table"]).to_have_attribute("data-seq", str(seq))
    table.page.clock.run_for(9000)
    assert wire.pings == 0
    table.page.clock.run_for(2000)
    wait_for(lambda: table.status and wire.pings == 1)


def test_a_move_that_brings_no_news_has_the_socket_replaced(server, visit):
    table, wire, ben = seated(server, visit)
    seq = ben.move("6-5@a")["seq"]
    expect(table["#table"]).to_have_attribute("data-seq", str(seq))
    wire.deaf = True
    table.tile("5-4").click()
    wait_for(lambda: table.status and ben.state()["seq"] == seq + 1)
    # Less than it takes for a quiet socket to be pinged.
    table.page.clock.run_for(8000)
    expect(table["#table"]).to_have_attribute("data-seq", str(seq + 1))
    assert wire.sockets == 2


def test_no_socket_is_tried_while_the_server_does_not_answer(server, visit):
    """Each failed socket would make Firefox wait longer before the next."""
    table, wire, ben = seated(server, visit)
    refused = []
    table.page.route("**/static/**", lambda route: (refused.append(route.request.method), route.abort()))
    wire.deaf = True
    seq = ben.move("6-5@a")["seq"]

    def after_a_while(condition):
        wait_for(lambda: table.page.clock.run_for(2000) or condition())

    after_a_while(lambda: refused.count("HEAD") >= 3)
    assert wire.sockets == 1
    table.page.unroute("**/static/**")
    after_a_while(lambda: table.seq == seq)
