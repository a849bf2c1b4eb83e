"""Scoresheets kept for matches that the referee played."""

from doublesix import Match
from doublesix.records.sheets.sheet import Entry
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
