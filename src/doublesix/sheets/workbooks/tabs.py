"""The tabs of an .xlsx or .ods workbook as CSV, so that both are read by the same code."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import timedelta

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from doublesix.game.errors import RecordError
from doublesix.game.messages import N_, Message
from doublesix.sheets.sheet import tidy
from doublesix.sheets.workbooks.extent import check_amount
from doublesix.sheets.workbooks.unpacking import repacked, unreadable_workbook

MOST_TABS = 50

_ZIP = b"PK\x03\x04"
# Both .xls files and workbooks with a password begin so.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_tabs(data: bytes) -> dict[str, str]:
    """By name and in order, without those that are hidden or empty."""
    if data.startswith(_OLD_OFFICE):
        template = N_("This is an old .xls file, or it has a password. Save it as .xlsx, .ods or CSV.")
        raise RecordError(Message("not_csv", template))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(repacked(data)))
        if not workbook.sheet_names:
            raise unreadable_workbook()
        if len(workbook.sheet_names) > MOST_TABS:
            raise RecordError(Message("too_large", N_("A workbook has at most {most} tabs."), most=MOST_TABS))
        return {name: text for name, text in _visible_tabs(workbook) if text}
    except BaseException as error:
        # A panic in the library's Rust arrives as a BaseException whose class cannot be imported.
        if (
            isinstance(error, CalamineError | ValueError | OverflowError)
            or type(error).__name__ == "PanicException"
        ):
            raise unreadable_workbook() from error
        raise


def _visible_tabs(workbook: CalamineWorkbook) -> Iterator[tuple[str, str]]:
    cells = characters = 0
    for tab in workbook.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
            rows = workbook.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            # Each part of the file was measured once, but many tabs can name the same part.
            cells += sum(map(len, rows))
            characters += sum(len(value) for row in rows for value in row if isinstance(value, str))
            check_amount(cells, characters)
            yield tab.name, _as_csv(rows)


def _as_csv(values: Sequence[Sequence[object]]) -> str:
    rows = [[_as_text(value) if value != "" else "" for value in row] for row in values]
    if not any(map(any, rows)):
        return ""
    text = io.StringIO()
    # One column may be CSV that a spreadsheet failed to split, so its separator is still to be found.
    if any(any(row[1:]) for row in rows):
        text.write("sep=,\n")
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _as_text(value: object) -> str:
    """Dates and times stay recognisable, since they are usually tiles that the spreadsheet changed."""
    if isinstance(value, float):
        text = f"{value:.15g}"
        # Three decimals would pass for a thousands mark.
        return f"{text}0" if text[-4:-3] == "." else text
    if isinstance(value, timedelta):
        return f"{value.seconds // 3600}:{value.seconds // 60 % 60:02}"
    return tidy(str(value))
