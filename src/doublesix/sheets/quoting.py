"""CSV's rows of cells, refusing a stray quotation mark that would swallow the rounds below it."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator

from doublesix.game.errors import RecordError
from doublesix.game.messages import N_, Message
from doublesix.sheets.cells import looks_like_value
from doublesix.sheets.sheet import tidy

# No text holds this. As a last line it stands alone, unless a quotation is still open.
_END = "\0"


def split_cells(text: str, separator: str, first_line: int) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            if cells == [_END]:
                return
            for cell in cells:
                if "\n" in cell and _swallows_rows(cell, separator, len(cells)):
                    raise _unclosed(line)
                line += cell.count("\n")
            yield [cell.removesuffix(_END) for cell in cells]
            line += 1
    except csv.Error as error:
        raise _unclosed(line) from error


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """A remark may take several lines. But two stray marks make one cell too, so look inside."""
    lines = [line for line in cell.removesuffix(_END).split("\n") if line.strip()]
    if cell.endswith(_END):
        return len(lines) > 1
    for line in lines:
        parts = line.split(separator)
        values = sum(looks_like_value(tidy(part)) for part in parts)
        if values > 1 or (values and len(parts) >= max(2, width - 1)):
            return True
    return False


def _unclosed(line: int) -> RecordError:
    template = N_(
        "Line {line} opens a quotation mark and does not close it, which would hide the rounds below. "
        "Close it or take it out."
    )
    return RecordError(Message("not_csv", template, line=line))
