"""A sheet as CSV that is safe to open in a spreadsheet, and reads back equal."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from doublesix.sheets.cells import write_hand
from doublesix.sheets.labels import write_name
from doublesix.sheets.rules_line import write_rules_line
from doublesix.sheets.sheet import Sheet
from doublesix.sheets.tally import Tally


def write_sheet(sheet: Sheet) -> bytes:
    tally = Tally(sheet)
    entries, names = sheet.entries, [write_name(name) for name in sheet.players]
    columns: list[list[object]] = []

    def add(heading: str, cells: Iterable[object], total: object = "") -> None:
        columns.append([heading, *cells, total])

    add("Round", range(1, len(entries) + 1), "Total")
    for seat, name in enumerate(names if sheet.names_seats else ()):
        add(name, (write_hand(entry.left[seat]) if entry.left else "" for entry in entries))
    if any(entry.leader is not None for entry in entries):
        add("Led", ("" if entry.leader is None else names[entry.leader] for entry in entries))
    if any(entry.in_play for entry in entries):
        for side, name in enumerate(sheet.sides):
            add(f"In play: {write_name(name)}", (e.in_play[side] if e.in_play else "" for e in entries))
    for side, name in enumerate(sheet.sides):
        points = (row.points[side] if row.entry.left or row.entry.points else "" for row in tally.rounds)
        add(f"Points: {write_name(name)}", points, tally.scores[side])

    text = io.StringIO()
    csv.writer(text).writerows([[write_rules_line(sheet.rules)], *zip(*columns, strict=True)])
    # Without the byte-order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")
