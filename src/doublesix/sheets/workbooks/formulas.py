"""calamine gives an error, or a formula never worked out, as an empty cell, which would count as 0."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement

from doublesix.sheets.workbooks.extent import local_name


def spell_out_faults(tree: Element) -> bool:
    """Turns such cells into the text that CSV would hold. True if there were any."""
    changed = [_in_excel(cell) for cell in tree.iter() if local_name(cell) == "c"]
    changed += [_in_open_document(cell) for cell in tree.iter("table:table-cell")]
    return any(changed)


def _in_excel(cell: Element) -> bool:
    parts = {local_name(part): part.text or "" for part in cell}
    if cell.get("t") == "e" and parts:
        text = parts.get("v") or "#"
    # A formula may rightly come to an empty text.
    elif "f" in parts and not parts.get("v") and "is" not in parts and cell.get("t") != "str":
        text = f"={parts['f']}"
    else:
        return False
    del cell[:]
    cell.set("t", "str")
    SubElement(cell, f"{cell.tag.removesuffix('c')}v").text = text
    return True


def _in_open_document(cell: Element) -> bool:
    shown, formula = "".join(cell.itertext()), cell.get("table:formula")
    if formula and cell.get("calcext:value-type") == "error":
        text = shown
    elif formula and not len(cell) and "office:value-type" not in cell.attrib:
        text = f"={formula.partition('=')[2]}"
    else:
        return False
    cell.attrib = {name: value for name, value in cell.attrib.items() if name.startswith("table:")}
    cell.attrib |= {"office:value-type": "string", "office:string-value": text}
    return True
