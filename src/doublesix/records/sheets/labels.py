"""The English and Spanish labels on a sheet, and how a name is kept from passing for one."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from doublesix.records.sheets.cells import folded, looks_like_value

Kind: TypeAlias = Literal["player", "round", "leader", "points", "in_play", "total", "remark"]

_ROUND = r"(?:rounds?|rnd|rd|hands?|deal|game|rondas?|manos?|partidas?|juego|jugada|vuelta)"
_NUMBER = r"(?:#|n\.?[o°]?|nr|nro|num|number|numero)\.?"
_TOTAL = r"(?:(?:sub|grand |running )?total(?:s|es)?|sum|suma|acumulado)"
_POINTS = r"(?:points|pts|scores?|puntos|puntuacion|puntaje|tantos)"
_ALONE: dict[Kind, str] = {
    "round": rf"{_ROUND}(?: ?{_NUMBER})?|{_NUMBER}(?: (?:de )?{_ROUND})?",
    "leader": r"led|lead|leader|sale|salida",
    "total": _TOTAL,
    "remark": rf"{_POINTS}|notes?|comments?|remarks?|date|time|winner"
    r"|notas?|comentarios?|observaciones|fecha|hora|ganadora?",
}
_WITH_NAME: dict[Kind, str] = {"points": _POINTS, "in_play": r"(?:in play|en juego)", "total": _TOTAL}
_TOTALS_LABEL = re.compile(
    rf"(?:(?:final|{_POINTS}) )?(?:{_TOTAL}|{_POINTS}|final|result|resultado|marcador)"
    rf"(?: (?:final|general|(?:de )?{_POINTS}))?"
)
_ROUND_NUMBER = re.compile(
    rf"(?:{_ROUND}|{_NUMBER}|r)?\.? ?#?([0-9]{{1,6}})(?:[.,]00?|\)|\.?[ao°]|st|nd|rd|th)?"
)
_TRUTHS = {"true", "false", "verdadero", "falso"}
# Where semicolons part the cells, what follows one starts a cell of its own.
_FORMULA_AFTER_SEMICOLON = re.compile(r""";(?=[ "]*[=+\-@'])""")


class Heading(NamedTuple):
    kind: Kind
    name: str = ""
    """Whose column it is, if anyone's."""


@lru_cache
def read_heading(text: str) -> Heading:
    if not text.startswith("'"):
        for kind, label in _ALONE.items():
            if re.fullmatch(label, folded(text)):
                return Heading(kind)
        for kind, label in _WITH_NAME.items():
            found = re.fullmatch(rf"{label}(?:: ?| )(.+)", text, re.IGNORECASE)
            if found := found or re.fullmatch(rf"(.+) \(?{label}\)?", text, re.IGNORECASE):
                return Heading(kind, read_name(found[1]))
    return Heading("player", read_name(text))


def is_totals_label(text: str) -> bool:
    return bool(_TOTALS_LABEL.fullmatch(folded(text)))


def without_totals_label(text: str) -> str:
    """The 45 of `Total: 45`."""
    return re.sub(rf"^{_TOTAL}[:= ]+(?=[0-9])", "", text, flags=re.IGNORECASE)


def round_number(text: str) -> int | None:
    found = _ROUND_NUMBER.fullmatch(folded(text))
    return int(found[1]) if found else None


def write_name(name: str) -> str:
    """A leading apostrophe marks as plain text what would be taken for a formula, a value or a label."""
    plain = (
        name[0].isalpha()
        and not looks_like_value(name)
        and folded(name) not in _TRUTHS
        and not is_totals_label(name)
        and read_heading(name).kind == "player"
    )
    return ("" if plain else "'") + _FORMULA_AFTER_SEMICOLON.sub(";'", name)


def read_name(text: str) -> str:
    return text.removeprefix("'").replace(";'", ";")
