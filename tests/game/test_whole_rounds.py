"""Whole rounds of every game and many house rules, each with its known result."""

import json
from pathlib import Path

import pytest

from doublesix import Round, Rules

CASES = [json.loads(line) for line in Path(__file__).with_name("rounds.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[f"{line}-{case['game']}" for line, case in enumerate(CASES, 1)])
def test_a_known_round_has_its_choices_and_its_result(case):
    rules = Rules.preset(case["game"], **case["options"])
    round_ = Round.from_hands(rules, case["hands"], case["stock"], case["leader"])
    for move, choices in zip(case["moves"].split(), case["choices"], strict=True):
        assert len(round_.legal_moves()) == choices
        round_ = round_.play(move)
        assert str(round_.moves[-1]) == move
    assert (round_.result.reason, round_.result.winner) == (case["reason"], case["winner"])
    assert list(round_.points) == case["points"]
    assert (round_.turn, round_.legal_moves()) == (None, ())
