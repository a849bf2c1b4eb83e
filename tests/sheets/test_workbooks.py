"""The workbooks in samples/ were saved by LibreOffice Calc, and so was evening.csv."""

import io
import random
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from doublesix import RecordError
from doublesix.sheets.reader import read_sheet
from doublesix.sheets.tally import Tally

SAMPLES = Path(__file__).with_name("samples")
TAB, STRINGS, CONTENT = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "content.xml"
either_kind = pytest.mark.parametrize("kind", ["xlsx", "ods"])


def sample(name):
    return (SAMPLES / name).read_bytes()


def edited(name, *edits, method=zipfile.ZIP_DEFLATED):
    """Each edit is a part, a pattern and what replaces its first match."""
    with zipfile.ZipFile(SAMPLES / name) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    for part, pattern, text in edits:
        changed, count = re.subn(pattern, text, parts[part].decode(), count=1)
        assert count, pattern
        parts[part] = changed.encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return packed.getvalue()


def refusal_of(data, **more):
    with pytest.raises(RecordError) as refusal:
        read_sheet(data, "block", **more)
    return refusal.value


def excel_rows(rows):
    return TAB, "</sheetData>", f"{rows}</sheetData>"


def open_row(cell="", down=1, across=1):
    row = (
        f'<table:table-row table:number-rows-repeated="{down}">'
        f'<table:table-cell table:number-columns-repeated="{across}"{cell or "/>"}</table:table-row>'
    )
    return CONTENT, "</table:table>", f"{row}</table:table>"


@either_kind
def test_a_workbook_with_a_title_formulas_and_dates_reads_like_its_csv(kind):
    reading = read_sheet(sample(f"evening.{kind}"), "block")
    assert reading == read_sheet(sample("evening.csv"), "block")
    assert (Tally(reading.sheet).scores, reading.notes) == ((12, 29, 12), ())


@either_kind
def test_of_several_tabs_the_first_visible_scoresheet_is_read_and_named(kind):
    sheet, (note,) = read_sheet(sample(f"tabs.{kind}"), "block")
    assert Tally(sheet).scores == (12, 7)
    assert str(note).startswith("Only the tab “Friday” was read. To read another (About, Saturday)")


def test_a_tab_with_a_fault_is_not_passed_over_for_a_sound_one():
    faulty = edited("tabs.xlsx", ("xl/worksheets/sheet3.xml", "<v>7</v>", "<v>-7</v>"))
    assert str(refusal_of(faulty)).startswith("Tab “Friday”: Cell A3: “-7”")


@either_kind
@pytest.mark.parametrize("name", ["date", "time"])
def test_a_tile_that_became_a_date_or_a_time_is_refused_by_its_cell(name, kind):
    refusal = refusal_of(sample(f"{name}.{kind}"))
    assert (refusal.code, refusal.params["cell"]) == ("tile_became_date", "A3")


@either_kind
def test_a_formulas_error_is_never_taken_for_no_points(kind):
    assert str(refusal_of(sample(f"error.{kind}"), points=True)).startswith("Cell A3: “#DIV/0!” is a formula")


@pytest.mark.parametrize(
    ("name", "part", "cell", "unworked"),
    [
        ("error.xlsx", TAB, '<c r="A3".*?</c>', '<c r="A3"><f>{}</f><v/></c>'),
        ("error.ods", CONTENT, "table:formula=.*?</table:table-cell>", 'table:formula="of:={}"/>'),
    ],
)
def test_a_formula_saved_without_its_result_is_added_up_or_refused(name, part, cell, unworked):
    plain, other = (edited(name, (part, cell, unworked.format(text))) for text in ("30+35", "SUM(9,1)"))
    assert Tally(read_sheet(plain, "block", points=True).sheet).scores == (65, 12)
    assert refusal_of(other, points=True).code == "bad_formula"


def test_three_decimals_are_no_thousands():
    data = edited("date.xlsx", (TAB, '<c r="A3".*?</c>', '<c r="A3"><v>1.125</v></c>'))
    assert refusal_of(data, points=True).code == "bad_points"


def test_csv_that_a_spreadsheet_left_in_one_column_is_read():
    rows = "".join(f'<row><c t="str"><v>{line}</v></c></row>' for line in ("Ana;Ben", "0;12"))
    data = edited("date.xlsx", (TAB, "<sheetData>.*</sheetData>", f"<sheetData>{rows}</sheetData>"))
    assert Tally(read_sheet(data, "block").sheet).scores == (12, 0)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("evening.xlsx", excel_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>')),
        ("evening.xlsx", (TAB, '<dimension ref="[^"]*"', '<dimension ref="A1:XFD1048576"')),
        ("evening.ods", open_row(down=1048000, across=16384)),
    ],
)
def test_empty_cells_to_the_edge_of_the_tab_do_no_harm(name, edit):
    assert read_sheet(edited(name, edit), "block") == read_sheet(sample(name), "block")


ONE = ' office:value-type="float" office:value="1"/>'
SPACES = ' office:value-type="string"><text:p><text:s text:c="{}"/></text:p></table:table-cell>'
TOO_LARGE = {
    "far cell": ("evening.xlsx", excel_rows('<row r="9"><c r="XFD1048576"><v>1</v></c></row>')),
    "far row": ("evening.xlsx", excel_rows('<row r="1048576"><c><v>1</v></c></row>')),
    "promised texts": ("evening.xlsx", (STRINGS, r'uniqueCount="\d+"', 'uniqueCount="99999999999"')),
    "one text everywhere": (
        "evening.xlsx",
        (STRINGS, "Round", "x" * 1_000_000),
        excel_rows('<row><c t="s"><v>1</v></c></row>' * 10_000),
    ),
    "unpacked": ("evening.xlsx", excel_rows(" " * 6_000_000)),
    "tabs": ("evening.xlsx", ("xl/workbook.xml", "(<sheet .*?>)", r"\1" * 60)),
    "one part for many tabs": (
        "evening.xlsx",
        excel_rows('<row><c r="Z7000"><v>1</v></c></row>'),
        ("xl/workbook.xml", '<sheet name="Friday"(.*?>)', "".join(rf'<sheet name="{n}"\1' for n in range(9))),
    ),
    "tags": ("evening.xlsx", excel_rows("<row/>" * 400_000)),
    "repeated cell": ("evening.ods", open_row(ONE, 1_000_000, 16_000)),
    "after a gap": ("evening.ods", open_row(down=10**9), open_row(ONE)),
    "spaces": ("evening.ods", open_row(SPACES.format(2 * 10**9))),
}


@pytest.mark.parametrize("way", TOO_LARGE)
def test_a_small_file_that_claims_a_huge_workbook_is_refused(way):
    data = edited(*TOO_LARGE[way])
    assert len(data) < 30_000
    assert refusal_of(data).code == "too_large"


UNREADABLE = {
    "xls": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "cut short": lambda: sample("evening.xlsx")[:3000],
    "another zip": lambda: edited("evening.xlsx", ("xl/workbook.xml", "(?s).*", "")),
    "broken xml": lambda: edited("evening.xlsx", excel_rows("<row>")),
    "entities": lambda: edited(
        "evening.xlsx", (TAB, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet')
    ),
    "deep": lambda: edited("evening.xlsx", excel_rows("<a>" * 5000 + "</a>" * 5000)),
    "row in a row": lambda: edited("evening.xlsx", excel_rows('<row><row r="999999"/></row>')),
    "negative": lambda: edited("evening.ods", open_row(ONE, down=-1)),
    "bzip2": lambda: edited("evening.xlsx", method=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("way", UNREADABLE)
def test_what_is_no_readable_workbook_is_refused_with_the_cure(way):
    assert str(refusal_of(UNREADABLE[way]())).endswith("Save it as .xlsx, .ods or CSV.")


@either_kind
def test_a_damaged_workbook_is_refused_or_reads_as_before(kind):
    whole, chance = sample(f"evening.{kind}"), random.Random(1)
    right = read_sheet(whole, "block")
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[chance.randrange(4, len(whole))] = chance.randrange(256)
        with suppress(RecordError):
            assert read_sheet(bytes(damaged), "block") == right
