"""Works a review out on every core, with progress, and shows it in the terminal."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import Any

from rich.progress import BarColumn, MofNCompleteColumn, TextColumn

from doublesix.cli.reports.hint import measure, option_json, signed
from doublesix.cli.screen import Screen
from doublesix.cli.story import Story, counted, title
from doublesix.cli.waiting import progress_bar, ready_engine
from doublesix.coach import Decision, Review, RoundReview, Split, reviewing
from doublesix.coach.findings import FAULTS, mean_loss
from doublesix.game.round import Round
from doublesix.game.tiles import write_tiles
from doublesix.records import Record

_BARS, _PLAIN_BARS = "▁▂▃▄▅▆▇█", "_.,-~=*^"


def reviewed(record: Record, seed: int) -> Review:
    rounds = reviewing.finished_rounds(record.match)
    ready_engine()
    bar = progress_bar(TextColumn("Reviewing move"), MofNCompleteColumn(), BarColumn())
    task = bar.add_task("", total=sum(len(round_.moves) for round_ in rounds))
    done = []
    # The engine releases the GIL, so threads are enough.
    with ThreadPoolExecutor(os.cpu_count()) as pool, bar:
        for round_ in rounds:
            findings = []
            for finding in pool.map(reviewing.work, reviewing.jobs(round_, record.players, seed)):
                findings.append(finding)
                bar.advance(task)
            done.append(reviewing.assembled(round_, findings))
            if bar.disable:
                bar.console.print(f"Reviewed round {len(done)} of {len(rounds)}.", highlight=False)
    return Review(tuple(done))


def show_review(record: Record, review: Review) -> None:
    screen, match = Screen(), record.match
    story = Story(match.rules, record.players)
    screen.say(f"{title(match.rules)}. {story.standings(match.scores)}.", "bold")
    screen.say(f"Figures are {measure(match.rules)}. Each move is judged only on what its player could know.")
    for round_, reviewed_round in zip(match.rounds, review.rounds, strict=False):
        _show_round(screen, story, round_, reviewed_round)
    screen.heading("Where the result came from")
    _show_splits(screen, story, review.splits)
    screen.say()
    rows = [["", "Decisions", "Best or good", "Inaccuracies", "Mistakes", "Blunders", "Loss a move"]]
    for seat, name in enumerate(record.players):
        decisions = review.decisions(seat)
        grades = Counter(decision.played.grade for decision in decisions)
        counts = [len(decisions), grades["best"] + grades["good"], *(grades[fault] for fault in FAULTS)]
        rows.append([name, *map(str, counts), f"{mean_loss(decisions):.2f}"])
    _show_figures(screen, rows)


def review_json(record: Record, review: Review) -> dict[str, Any]:
    return {
        "game": record.match.rules.game,
        "players": record.players,
        "scores": record.match.scores,
        "splits": [asdict(split) for split in review.splits],
        "mean_loss": [round(mean_loss(review.decisions(seat)), 3) for seat in range(len(record.players))],
        "rounds": [
            {
                "number": each.number,
                "splits": [asdict(split) for split in each.splits],
                "expectations": [[round(value, 2) for value in sides] for sides in each.expectations],
                "decisions": [
                    {
                        "number": decision.number,
                        "seat": decision.seat,
                        "played": option_json(decision.played),
                        "best": option_json(decision.best),
                    }
                    for decision in each.decisions
                ],
            }
            for each in review.rounds
        ],
    }


def _show_round(screen: Screen, story: Story, round_: Round, review: RoundReview) -> None:
    result = round_.result
    assert result is not None
    winner = "nobody" if result.winner is None else story.sides[result.winner]
    screen.heading(f"Round {round_.number}, won by {winner}")
    screen.say(f"{counted(len(round_.moves), 'move')}; {result}.", "dim")
    bars = _PLAIN_BARS if screen.console.options.ascii_only else _BARS
    # With two sides, the second chart would only mirror the first.
    for side, name in enumerate(story.sides[: 1 if len(story.sides) == 2 else None]):
        values = [sides[side] for sides in review.expectations]
        screen.say(f"Expected for {name}: {signed(values[0])} {_chart(values, bars)} {signed(values[-1])}")
    moments = list(round_.history())
    for decision in review.decisions:
        if decision.played.grade in FAULTS:
            _show_fault(screen, story, moments[decision.number - 1], decision)
    screen.say()
    _show_splits(screen, story, review.splits)


def _show_fault(screen: Screen, story: Story, before: Round, decision: Decision) -> None:
    played, best = decision.played, decision.best
    ends = " ".join(f"{end.letter}={end.number}" for end in before.ends)
    screen.say()
    screen.say(
        f"Move {decision.number}, {story.names[decision.seat]}: {played.move}, {played.grade}, "
        f"giving up {played.loss:.1f}",
        "yellow" if played.grade == "inaccuracy" else "bold red",
    )
    screen.columns(
        [
            [
                "Held",
                write_tiles(sorted(before.hands[decision.seat])) + (f", with ends {ends}" if ends else ""),
            ],
            ["Better", f"{best.move}. {' '.join(map(str, best.reasons))}"],
        ],
        ["dim"],
    )


def _show_splits(screen: Screen, story: Story, splits: Sequence[Split]) -> None:
    rows = [["", "Deal", "Later luck", "Own mistakes", "Others' mistakes", "Result"]]
    for name, split in zip(story.sides, splits, strict=True):
        parts = split.deal, split.luck, split.own_mistakes, split.others_mistakes, split.result
        rows.append([name, *map(signed, parts)])
    _show_figures(screen, rows)


def _show_figures(screen: Screen, rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    screen.columns([row[0], *map(str.rjust, row[1:], widths[1:])] for row in rows)


def _chart(values: Sequence[float], bars: str) -> str:
    """Zero lies in the middle of the bars' height."""
    reach = max(1.0, *map(abs, values))
    return "".join(bars[round((value / reach + 1) / 2 * (len(bars) - 1))] for value in values)
