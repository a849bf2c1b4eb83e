"""Sentences kept as data, so that each edge can say them in its reader's language."""

from __future__ import annotations

from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, TypeAlias

Param: TypeAlias = "int | float | str | Message | tuple[Param, ...] | None"

_ENGLISH = NullTranslations()


def N_(text: str) -> str:
    """Mark a text for the catalogue without translating it yet."""
    return text


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Message:
    """A stable code, an English template with `{name}` fields, and the values for them.

    A value may be another message, or a tuple, which is said as a list with commas.
    """

    code: str
    template: str
    plural: str | None
    _params: tuple[tuple[str, Param], ...]

    def __init__(self, code: str, template: str, plural: str | None = None, /, **params: Param) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "plural", plural)
        object.__setattr__(self, "_params", tuple(params.items()))

    @classmethod
    def counted(cls, code: str, one: str, many: str, /, n: int, **params: Param) -> Message:
        """A message whose wording depends on the number `{n}`."""
        return cls(code, one, many, n=n, **params)

    @property
    def params(self) -> dict[str, Any]:
        """The values as JSON can hold them."""
        return {name: _plain(value) for name, value in self._params}

    def text(self, translations: NullTranslations = _ENGLISH) -> str:
        if self.plural is None:
            template = translations.gettext(self.template)
        else:
            template = translations.ngettext(self.template, self.plural, self.params["n"])
        return template.format_map({name: _said(value, translations) for name, value in self._params})

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Message {self.code}: {self}>"


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input made fit to repeat in a message: short, and free of control characters."""
    try:
        text = str(value)
    except ValueError:  # An integer with more digits than Python will print.
        return "…"
    shown = "".join(char if char.isprintable() else repr(char)[1:-1] for char in text[:limit])
    return shown + "…" if len(text) > limit else shown


def _said(value: Param, translations: NullTranslations) -> object:
    if isinstance(value, Message):
        return value.text(translations)
    if type(value) is tuple:
        return ", ".join(str(_said(item, translations)) for item in value)
    return value


def _plain(value: Param) -> Any:
    if type(value) is tuple:
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, int | float | str) else str(value)
