"""A checked record, told from the first deal to the last score."""

from __future__ import annotations

from typing import Any

from doublesix.cli.screen import Screen
from doublesix.cli.story import Story, counted, title
from doublesix.drawing.text import line_picture
from doublesix.game.public import line_of
from doublesix.game.round import Round
from doublesix.game.tiles import write_tiles
from doublesix.records import Record
from doublesix.records.commitment import commitment


def show_replay(record: Record) -> None:
    match, screen = record.match, Screen()
    story = Story(match.rules, record.players)
    screen.say(title(match.rules) + (f", {record.date}" if record.date else ""), "bold")
    screen.say(
        ", ".join(
            f"{name} ({record.bots[name]} bot)" if name in record.bots else name for name in record.players
        )
    )
    for round_ in match.rounds:
        screen.heading(f"Round {round_.number}")
        _show_round(screen, story, round_, record.salts.get(round_.number))

    screen.heading("The match")
    story.scoresheet(screen, match)
    screen.say(
        story.verdict(match) if match.over else f"Unfinished: {story.standings(match.scores)}.", "bold"
    )
    screen.say("Every move is legal.")
    if record.salts:
        checked = f"{len(record.salts)} of {counted(len(match.rounds), 'round')}"
        screen.say(f"Deal commitments verified in {checked}: each deal matches its fingerprint.")


def replay_json(record: Record) -> dict[str, Any]:
    match = record.match
    return {
        "game": match.rules.game,
        "players": record.players,
        "scores": match.scores,
        "over": match.over,
        "winners": match.winners,
        "rounds": [_round_json(round_, record.salts.get(round_.number)) for round_ in match.rounds],
    }


def _round_json(round_: Round, salt: str | None) -> dict[str, Any]:
    result = round_.result
    return {
        "leader": round_.leader,
        "reason": result.reason if result else None,
        "winner": result.winner if result else None,
        "points": round_.points,
        "moves": [str(move) for move in round_.moves],
        "commitment": None if salt is None else commitment(round_, salt),
    }


def _show_round(screen: Screen, story: Story, round_: Round, salt: str | None) -> None:
    dealt = [
        (name, write_tiles(sorted(hand))) for name, hand in zip(story.names, round_.dealt.hands, strict=True)
    ]
    screen.columns([*dealt, *([("Stock", write_tiles(round_.dealt.stock))] if round_.dealt.stock else [])])
    if salt is not None:
        screen.say_unbroken(f"  Commitment {commitment(round_, salt)}")
    screen.say()

    # Moves are numbered as errors and reviews number them, which leaves out the sale of the reserve.
    number = 0
    for event in round_.events:
        number += event.move is not None
        screen.say(
            f"{number if event.move else '':>4}  {story.event(event)}", "green" if event.scored else ""
        )
    screen.say()
    screen.draw(line_picture(round_.rules, line_of(round_), screen.width))
    if round_.turn is None:
        story.ending(screen, round_)
    else:
        screen.say(f"Next to move: {story.names[round_.turn]}.")
