import json

import pytest

from doublesix import Match, Rules, records
from doublesix.records.commitment import commitment
from tests.support.command import doublesix

RECORD = """\
format = 1
game = "block"
players = ["Ana", "[red]Ben", "Cy"]

[[round]]
hands = ["6-6 4-4 3-1", "2-2", "1-1"]
moves = "6-6"

[[round]]
hands = ["5-0 1-0", "5-5 3-2", "4-4 2-1"]
moves = "5-5 pass"
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "match.toml").write_text(RECORD)
    return path


def test_a_record_is_told_with_the_sum_behind_each_score(file):
    shown = doublesix("replay", file).stdout
    assert "1  Ana led 6-6, the highest double." in shown
    assert "2  Cy knocked on 5." in shown
    assert "Cy won the round and 12 points (blocked: (12-2) + (4-2) = 12)." in shown
    assert "Unfinished: Ana 0, [red]Ben 0, Cy 12." in shown
    assert "ommitment" not in shown


def test_json_gives_each_round_and_the_scores_however_the_file_was_saved(file):
    file.write_bytes(RECORD.replace("\n", "\r\n").encode("utf-8-sig"))
    summary = json.loads(doublesix("replay", file, "--json").stdout)
    assert (summary["scores"], summary["over"], summary["winners"]) == ([0, 0, 12], False, [])
    assert [
        [round_[key] for key in ("leader", "reason", "winner", "points")] for round_ in summary["rounds"]
    ] == [
        [0, "blocked", 2, [0, 0, 12]],
        [1, None, None, [0, 0, 0]],
    ]


def test_a_bad_record_gets_the_round_the_move_and_the_reason(file):
    file.write_text(RECORD.replace("5-5 pass", "5-5 4-4"))
    result = doublesix("replay", file)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "Error: Round 2, move 2 (4-4): 4-4 does not fit: the ends need 5.\n"


def test_commitments_are_shown_and_said_to_be_verified(file):
    match = Match.start(Rules.preset("draw"), seed=1)
    records.dump(records.Record(match, ["Ana", "Ben"], salts={1: "00ff"}), file)
    shown = doublesix("replay", file).stdout
    assert commitment(match.round, "00ff") in shown
    assert "Deal commitments verified in 1 of 1 round" in shown
