"""Reads a record by playing it through, so that only a legal match comes out."""

from __future__ import annotations

from typing import IO

from doublesix.game.errors import RecordError
from doublesix.game.match import Match
from doublesix.game.messages import N_, Message
from doublesix.records import files
from doublesix.records.commitment import commitment
from doublesix.records.document import SIZE_LIMIT, Document, WrittenRound, blaming, read_document
from doublesix.records.record import Record


def load(file: files.FilePath | IO[str] | IO[bytes]) -> Record:
    """Read a record from a path or an open file."""
    if hasattr(file, "read"):
        return loads(file.read(SIZE_LIMIT + 1))
    return loads(files.read_bytes(file, SIZE_LIMIT))


def loads(text: str | bytes) -> Record:
    """Read a record, checking every move and every commitment. Any fault is a `RecordError`."""
    document = read_document(text)
    match = played(document, None, document.rounds[0])
    for written in document.rounds[1:]:
        match = played(document, match, written)
    salts = {number: each.salt for number, each in enumerate(document.rounds, 1) if each.salt is not None}
    return Record(match, document.players, document.bots, document.date, salts)


def played(document: Document, match: Match | None, written: WrittenRound) -> Match:
    """The match with one more written round dealt and played."""
    number = len(match.rounds) + 1 if match else 1
    if match and match.round.result is None:
        template = N_("Round {round} is unfinished, but another round follows it.")
        raise RecordError(Message("unfinished_round", template, round=number - 1))
    with blaming(number):
        match = _dealt(document, match, written)
        if written.salt is not None and commitment(match.round, written.salt) != written.commitment:
            template = N_("The deal does not match its commitment, so one of them was changed.")
            raise RecordError(Message("bad_commitment", template))
    for move in enumerate(written.moves, 1):
        with blaming(number, move):
            match = match.play(move[1])
    return match


def _dealt(document: Document, match: Match | None, written: WrittenRound) -> Match:
    if any(hand.strip() == "?" for hand in written.hands):
        raise RecordError(
            Message("unknown_hand", N_("A hand is unknown (“?”), which only a request for advice allows."))
        )
    if match is None:
        return Match.from_hands(document.rules, written.hands, written.stock, written.leader)
    match = match.next_round(written.hands, written.stock)
    if written.leader is not None and written.leader != match.round.leader:
        due, named = document.players[match.round.leader], document.players[written.leader]
        raise RecordError(
            Message("wrong_leader", N_("By the rules {due} leads, not {named}."), due=due, named=named)
        )
    return match
