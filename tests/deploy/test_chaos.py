"""The chaos run finds nothing wrong with the servers, and would if there were."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from benchmarks.chaos import HARMS, chaos
from benchmarks.chaos_checks import Evidence, Fault, Heard, Sent, Wait, problems
from benchmarks.chaos_players import note_refusal
from doublesix import Match, records
from tools import nginx, postgres

KILL = Fault("a server is killed", 100, 100, 115)


@pytest.fixture(scope="module")
def played(server):
    """All that a real match showed."""
    ana, rng = server.create("block", ["human", "human"], rules={"target": 30}), random.Random(1)
    players, match = [ana, ana.guest("Ben")], Evidence(ana.id, [0, 1])
    while True:
        texts = [player.call("GET", "?shape=portrait").text for player in players]
        states = list(map(json.loads, texts))
        seq, turn = states[0]["seq"], states[0]["turn"]
        match.heard += [Heard(seat, seq, text, seq - 1) for seat, text in enumerate(texts)]
        if states[0]["over"]:
            return replace(
                match, sent=set(match.acknowledged), record=records.loads(ana.call("GET", "/record").text)
            )
        if turn is None:
            for player in players:
                player.post("/next", round=states[0]["round"])
        else:
            move = rng.choice(states[turn]["legal_moves"])
            players[turn].post("/moves", seq=seq, move=move)
            match.acknowledged.add(Sent(turn, seq, move))


def failed(match, stored=1, waits=()):
    return [check for check, cases in problems([match], stored, [KILL], waits).items() if cases]


def with_state(match, place, **changes):
    heard = list(match.heard)
    heard[place] = heard[place]._replace(text=json.dumps(json.loads(heard[place].text) | changes))
    return replace(match, heard=heard)


def test_a_true_match_passes(played):
    assert failed(played) == []


def test_an_acknowledged_move_that_the_record_lacks_is_found(played):
    rival = min(played.acknowledged)._replace(move="draw")  # Nobody draws in Block, whatever the deal.
    assert failed(replace(played, acknowledged={*played.acknowledged, rival})) == ["acknowledged moves lost"]


def test_a_recorded_move_that_nobody_sent_is_found_unless_the_clock_made_it(played):
    rest = {move for move in played.sent if move.seq != 2}
    unsent = replace(played, sent=rest, acknowledged=rest)
    assert failed(unsent) == ["moves doubled"]
    timed_out = replace(played.record, lineups={1: replace(played.record.lineup(1), clock=[2])})
    assert failed(replace(unsent, record=timed_out)) == []


def test_a_state_that_never_was_or_that_goes_back_is_found(played):
    first, last = played.heard[0], played.heard[-1]
    for doctored in (
        with_state(played, 4, hand_sizes=[7, 7]),
        with_state(played, 0, commitment="another deal's"),
        replace(played, heard=[first._replace(known=2)]),
        replace(played, heard=[last._replace(seq=last.seq + 1)]),
    ):
        assert failed(doctored) == ["states that the record contradicts"]


def test_a_hidden_tile_or_the_salt_is_found_wherever_it_is_sent(played):
    dealt = played.record.match.rounds[0].dealt
    for secret in (min(dealt.hands[1]), dealt.stock[0], played.record.salts[1]):
        assert failed(with_state(played, 0, note=f"It is {secret}.")) == ["hidden tiles sent"]
    assert failed(with_state(played, 0, note=f"It is {min(dealt.hands[0])}.")) == []


def test_a_socket_that_answers_but_tells_no_news_is_found(played):
    assert failed(replace(played, reached={5: 100}, pongs=[(101, 4), (120, 5)])) == []
    assert failed(replace(played, reached={5: 100}, pongs=[(120, 4)])) == ["sockets left behind"]


def test_a_match_that_did_not_finish_is_found(played):
    begun = records.Record(Match.start(played.record.match.rules, seed=1), played.record.players)
    for record in (None, begun):
        assert failed(replace(played, record=record)) == ["matches unfinished"]


def test_a_table_too_many_is_found(played):
    assert failed(played, stored=2) == ["tables lost or doubled"]


def test_only_the_refusals_that_a_failure_explains_are_excused(played, server):
    match, ana = replace(played, surprises=[]), server.create()
    note_refusal(match, ana.call("POST", "/moves", seq=999, move="pass").text)
    assert failed(match) == []
    note_refusal(match, ana.spectator().call("POST", "/moves", seq=1, move="pass").text)
    assert failed(match) == ["unexpected refusals"]


def test_a_long_wait_is_found_and_counted_from_the_fault(played):
    assert failed(played, waits=[Wait(95, 109, "one")]) == []
    assert failed(played, waits=[Wait(99, 111, "one")]) == ["waits over 10 s"]


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.skipif(not postgres.find(), reason=postgres.MISSING)
@pytest.mark.skipif(not nginx.find(), reason=nginx.MISSING)
def test_matches_survive_a_kill_a_freeze_and_a_crash_of_the_database(tmp_path):
    harms = [HARMS[name] for name in ("kill", "lease", "crash")]
    # Playwright may have a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        run, found = thread.submit(chaos, 1, 7, harms, tmp_path).result()
    assert all(match.acknowledged for match in run.matches)
    assert len(run.matches) >= 7
    # These two are timed, which is for `make chaos`.
    del found["waits over 10 s"], found["sockets left behind"]
    assert not any(found.values()), found
