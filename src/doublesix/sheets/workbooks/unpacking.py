"""Makes a workbook safe for calamine, which trusts a file's sizes and ends the process if memory runs out."""

from __future__ import annotations

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from doublesix.game.errors import RecordError
from doublesix.game.messages import N_, Message
from doublesix.sheets.workbooks.extent import check_extent, oversized_workbook
from doublesix.sheets.workbooks.formulas import spell_out_faults

MOST_UNPACKED_BYTES = 5_000_000

_DEEPEST = 40
# Several times what the largest scoresheet has, and few enough to be measured quickly.
_MOST_TAGS = 300_000
# What the standard library raises for a damaged or encrypted archive, and for damaged XML.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, expat.ExpatError)


def repacked(data: bytes) -> bytes:
    """A new archive of only the parts that were measured, so that nothing else reaches calamine."""
    try:
        parts = _xml_parts(data)
        if sum(part.count(b"<") for part in parts.values()) > _MOST_TAGS:
            raise oversized_workbook()
        trees = {name: _parsed(part) for name, part in parts.items()}
        check_extent(trees.values())
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as packed:
            for name, tree in trees.items():
                packed.writestr(name, tostring(tree, "utf-8") if spell_out_faults(tree) else parts[name])
            packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    except _DAMAGE as error:
        raise unreadable_workbook() from error
    return archive.getvalue()


def unreadable_workbook() -> RecordError:
    template = N_(
        "This is a spreadsheet of another kind, or it is damaged or has a password. Save it as .xlsx, "
        ".ods or CSV."
    )
    return RecordError(Message("not_csv", template))


def _xml_parts(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.lower().endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            template = N_("The workbook is too large: the limit is {kilobytes} kB once unpacked.")
            raise RecordError(Message("too_large", template, kilobytes=MOST_UNPACKED_BYTES // 1000))
        # Only for these methods, and only when given a size, does zipfile unpack no more than it is asked.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise unreadable_workbook()
        return {part.filename: archive.open(part).read(part.file_size) for part in parts if part.file_size}


def _parsed(part: bytes) -> Element:
    """With prefixes left in the names, as calamine sees them."""

    def refuse(*_: object) -> None:
        raise unreadable_workbook()

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse
    parser.Parse(part, True)
    level = [root := builder.close()]
    for _ in range(_DEEPEST):
        level = [child for element in level for child in element]
    if level:
        raise unreadable_workbook()
    return root
