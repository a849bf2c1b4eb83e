import json
import signal
import threading
from _thread import interrupt_main

import pytest
from typer.testing import CliRunner

from doublesix import Match, Round, Rules, records
from doublesix.cli.app import app
from doublesix.engine import solver
from tests.support.command import doublesix

RECORD = """
format = 1
game = "block"
players = ["Ana", "Ben"]

[[round]]
hands = ["6-6 6-3 2-1", "6-4 4-3 5-5"]
moves = "{moves}"
"""


@pytest.fixture
def solve(tmp_path):
    def run(text, *flags):
        (tmp_path / "round.toml").write_text(text)
        return CliRunner().invoke(app, ["solve", str(tmp_path / "round.toml"), *flags])

    return run


def dealt(rules):
    match = Match((Round.deal(rules, 1),))
    return records.dumps(records.Record(match, ["Ana", "Ben", "Cy", "Di"][: rules.players]))


def test_the_value_is_for_the_side_to_move(solve):
    ana, ben = (json.loads(solve(RECORD.format(moves=moves), "--json").stdout) for moves in ("", "6-6"))
    assert (ana["value"], ana["turn"], ben["value"], ben["turn"]) == (7, 0, -7, 1)
    assert ana["line"][:3] == ["6-6", "6-4@a", "6-3@b"]
    assert (ana["reason"], ana["winner"], ana["points"]) == ("blocked", 0, [7, 0])


def test_the_line_reads_as_text(solve):
    text = solve(RECORD.format(moves="6-6")).stdout
    assert text.startswith("Ben to move. Value with best play: -7\n\n  Ben  6-4@a\n")
    assert text.endswith("End: blocked: 10 - 3 = 7\nThe round's points: Ana 7, Ben 0\n")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (RECORD.format(moves="6-6 6-4 6-3 4-3@a"), "round_over"),
        (dealt(Rules.preset("block", players=3)), "not_two_sides"),
    ],
)
def test_a_round_without_a_value_is_refused(solve, text, code):
    assert solve(text).exception.code == code


def test_the_limit_gives_one_message(tmp_path):
    (tmp_path / "round.toml").write_text(dealt(Rules.preset("cuban")))
    done = doublesix("solve", tmp_path / "round.toml", "--limit=500")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: This round is too big to solve within 500 positions.")


def test_ctrl_c_stops_a_long_search(solve):
    solver.solve(Round.deal(Rules.preset("block"), 0))  # The interrupt is for the search, not the compiler.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, interrupt_main)
    timer.start()
    try:
        done = solve(dealt(Rules.preset("block", top=9, hand_size=27)), "--limit=100000000000")
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
    assert (done.exit_code, done.stderr) == (130, "Interrupted before the round was solved.\n")
