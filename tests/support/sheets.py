"""Scoresheets for tests: of matches that the referee played, and on a real server."""

import secrets

from doublesix import Match
from doublesix.sheets.sheet import Entry
from tests.support.games import random_match, random_rules


def match_for_points(rng) -> Match:
    rules = random_rules(rng)
    while rules.target is None or rules.hand_size < 3:
        rules = random_rules(rng)
    return random_match(Match.start(rules, seed=rng.getrandbits(32)), rng)


def entries_of(match) -> tuple[Entry, ...]:
    """What a scorer at the table would write down: the first leader, points in play and the tiles left."""
    return tuple(
        Entry(
            left=round_.hands,
            in_play=tuple(
                all_ - award for all_, award in zip(round_.points, round_.result.award, strict=True)
            ),
            leader=round_.leader if round_.number == 1 else None,
        )
        for round_ in match.rounds
    )


class KeptSheet:
    """One token for one sheet on a real server; without a token, a follower."""

    def __init__(self, server, id, token=None):
        self.server, self.id, self.token = server, id, token
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def start(cls, server, game, players, rounds=(), **rules):
        body = {"game": game, "rules": rules, "players": players, "rounds": rounds}
        started = server.http.post("/api/sheets", json=body).raise_for_status().json()
        return cls(server, started["id"], started["token"])

    @property
    def link(self):
        return f"{self.server.url}/sheet/{self.id}" + (f"#key={self.token}" if self.token else "")

    def state(self):
        return self.server.http.get(f"/api/sheets/{self.id}", headers=self._headers).raise_for_status().json()

    def change(self, action, id=None, seq=0):
        body = {"id": id or secrets.token_hex(8), "seq": seq, "action": action}
        return self.server.http.post(f"/api/sheets/{self.id}/changes", json=body, headers=self._headers)

    def write(self, place, now, was=None, **change):
        return self.change({"kind": "edit", "place": place, "was": was or {}, "now": now}, **change)

    def call(self, place, side, points, **change):
        return self.change({"kind": "call", "place": place, "side": side, "points": points}, **change)
