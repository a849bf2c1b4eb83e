"""Measures what a workbook claims to hold: a few bytes can name a cell a million rows down."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from doublesix.game.errors import RecordError
from doublesix.game.messages import N_, Message

MOST_CELLS = 200_000
"""From A1 to the last filled row and column, over all tabs."""

_MOST_CHARACTERS = 20_000_000
_ADDRESS = re.compile(r"([A-Z]{1,7})([1-9][0-9]*)")
_OPEN_CELLS = ("table:table-cell", "table:covered-table-cell")


class _Block(NamedTuple):
    """Filled cells that hold the same: where they end, from 1, and how many they are."""

    row: int
    column: int
    cells: int


def check_extent(trees: Iterable[Element]) -> None:
    """Raises `ValueError` where the layout makes no sense."""
    area = filled = promised = longest = 0
    for element in (element for tree in trees for element in tree.iter()):
        name = local_name(element)
        if name == "sheetData" or element.tag == "table:table":
            blocks = _excel_blocks(element) if name == "sheetData" else _open_blocks(element)
            rows, columns, cells = zip(_Block(0, 0, 0), *blocks, strict=True)
            area, filled = area + max(rows) * max(columns), filled + sum(cells)
        elif name == "si" or element.tag in _OPEN_CELLS:
            longest = max(longest, _characters(element))
        elif name in ("sst", "mergeCells"):
            promised = max(promised, _count(element, "count"), _count(element, "uniqueCount"))
    # One text can be repeated in every cell.
    check_amount(max(area, filled, promised), longest * max(filled, 1))


def check_amount(cells: int, characters: int) -> None:
    if cells > MOST_CELLS or characters > _MOST_CHARACTERS:
        raise oversized_workbook()


def oversized_workbook() -> RecordError:
    template = N_(
        "The workbook is far larger than a scoresheet. Look for a stray cell a long way down or to "
        "the right, or copy the scores into a new one."
    )
    return RecordError(Message("too_large", template))


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2]


def _excel_blocks(tab: Element) -> Iterator[_Block]:
    number = 0
    for row in tab:
        number, column = _count(row, "r", number + 1), 0
        for cell in row:
            place, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (number, column + 1)
            if local_name(row) != "row" or any(local_name(part) == "row" for part in cell.iter()):
                raise ValueError("a row out of place")
            if any(local_name(part) == "c" for child in cell for part in child.iter()):
                raise ValueError("a cell out of place")
            if len(cell):
                yield _Block(place, column, 1)


def _place(address: str) -> tuple[int, int]:
    found = _ADDRESS.fullmatch(address.upper())
    if found is None:
        raise ValueError("not a cell's address")
    return int(found[2]), sum(26**power * (ord(letter) - 64) for power, letter in enumerate(found[1][::-1]))


def _open_blocks(tab: Element) -> Iterator[_Block]:
    number = 0
    for row in tab.iter("table:table-row"):
        down, column = _count(row, "table:number-rows-repeated"), 0
        number += down
        for cell in (element for element in row.iter() if element.tag in _OPEN_CELLS):
            across = _count(cell, "table:number-columns-repeated")
            column += across
            # Empty cells that only have a style run to the very edge of every tab.
            if len(cell) or any("value" in name or "formula" in name for name in cell.attrib):
                yield _Block(number, column, down * across)


def _characters(element: Element) -> int:
    spaces = sum(_count(run, "text:c") for run in element.iter("text:s"))
    return spaces + sum(map(len, [*element.itertext(), *element.attrib.values()]))


def _count(element: Element, name: str, default: int = 1) -> int:
    count = int(element.get(name, default))
    if count < 0:
        raise ValueError("a negative count")
    return max(count, 1)
