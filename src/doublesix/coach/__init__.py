"""Hints, the tile tracker and reviews. The engine is loaded at the first call, not on import."""

from __future__ import annotations

from collections.abc import Sequence

from doublesix.coach import reviewing
from doublesix.coach.findings import Decision, Holding, Option, Review, RoundReview, Split, Tracker
from doublesix.game.errors import RulesError
from doublesix.game.match import Match
from doublesix.game.rules import Rules
from doublesix.game.view import View
from doublesix.records.record import Record, wrong_number_of_names

__all__ = [
    "Decision",
    "Holding",
    "Option",
    "Review",
    "RoundReview",
    "Split",
    "Tracker",
    "hint",
    "review",
    "track",
]


def hint(view: View, players: Sequence[str] | None = None, *, seed: int = 0) -> tuple[Option, ...]:
    """The really different moves of the seat to move, best first. Reasons use the names in `players`."""
    from doublesix.coach.hints import Analysis

    return Analysis(view, _names(view.rules, players), seed).options()


def track(view: View, *, seed: int = 0) -> Tracker:
    """What this seat can tell about the other hands."""
    from doublesix.coach.hand_chances import HandChances

    return HandChances(view, seed).tracker()


def review(match: Match | Record, players: Sequence[str] | None = None, *, seed: int = 0) -> Review:
    """Grade every decision of the finished rounds, and split each side's result into luck and skill.

    A `Record` also says who played each round, and which moves were made for a player and so are not graded.
    """
    record, match = (match, match.match) if isinstance(match, Record) else (None, match)
    usual = _names(match.rules, players)
    rounds, names = [], []
    for round_ in reviewing.finished_rounds(match):
        lineup = record.lineup(round_.number) if record else None
        names.append(lineup.players if lineup and not players else usual)
        findings = [*map(reviewing.work, reviewing.jobs(round_, names[-1], seed))]
        rounds.append(reviewing.assembled(round_, findings, lineup))
    return Review(tuple(rounds), tuple(names))


def _names(rules: Rules, players: Sequence[str] | None) -> Sequence[str]:
    if players and len(players) < rules.players:
        raise RulesError(wrong_number_of_names(rules.players, len(players)).message)
    return players or [f"Seat {seat}" for seat in range(rules.players)]
