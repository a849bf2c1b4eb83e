"""A review's rounds, one at a time, and uploads that are repeated."""

import secrets
import sqlite3
from contextlib import closing

from doublesix import records
from tests.support.history import thrown_away_thrice, with_history

PEOPLE = ("human", "human")


def test_one_round_is_reviewed_without_reading_the_others(server):
    ana, _ = server.seed(thrown_away_thrice(), PEOPLE)
    [database] = server.data_dir.glob("*.sqlite3")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE rounds SET data = '' WHERE table_id = ? AND number != 2", [ana.id])
    statuses = [
        server.http.get(f"/api/reviews/{ana.id}/{number}/{part}").status_code
        for number in (2, 1)
        for part in ("steps", "findings")
    ]
    assert statuses == [200, 200, 503, 503]


def test_a_round_that_no_match_could_have_is_refused(server):
    ana, _ = server.seed(thrown_away_thrice(), PEOPLE)
    assert server.http.get(f"/api/reviews/{ana.id}/{10**30}/steps").status_code == 422


def test_an_upload_that_is_repeated_is_kept_once(server):
    def upload(key):
        headers = {"Idempotency-Key": key}
        return server.http.post("/api/reviews", content=records.dumps(with_history()), headers=headers).json()

    key = secrets.token_hex(16)
    assert upload(key)["id"] == upload(key)["id"] != upload(secrets.token_hex(16))["id"]
