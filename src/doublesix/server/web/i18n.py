"""The reader's language, and the translations for it, read straight from the catalogues in locale/."""

from __future__ import annotations

from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations, c2py
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

LOCALE = Path(__file__).parent.parent / "locale"
COOKIE = "language"
FOR_SCRIPTS = "Used by scripts."
"""The comment that marks the messages which pages must carry for their scripts."""

_SOURCE = "en"

LANGUAGES = {
    code: (Locale.parse(code).get_display_name() or code).capitalize()
    for code in (_SOURCE, *sorted(path.stem for path in LOCALE.glob("*.po")))
}
"""Each language's code, with its name in its own words."""


def language_of(connection: HTTPConnection) -> str:
    """The language chosen in the settings, else the browser's favourite among ours, else English."""
    chosen = connection.cookies.get(COOKIE)
    return chosen if chosen in LANGUAGES else _favourite(connection.headers.get("accept-language", "")[:500])


def translations_for(connection: HTTPConnection) -> NullTranslations:
    return translations(language_of(connection))


@cache
def translations(language: str) -> NullTranslations:
    if language == _SOURCE:
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, catalogue(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def script_strings(language: str) -> dict[str, list[str]]:
    """The forms of each message that scripts use, under the key that gettext gives it.

    Scripts may not evaluate the plural rule, so the empty key holds its answers for 0 to 199, a digit each.
    """
    if language == _SOURCE:
        return {}
    messages = catalogue(language)
    form_for = c2py(messages.plural_expr)
    strings = {"": ["".join(str(form_for(n)) for n in range(200))]}
    for message in messages:
        forms = as_list(message.string)
        if FOR_SCRIPTS in message.auto_comments and all(forms):
            strings[(f"{message.context}\x04" if message.context else "") + as_list(message.id)[0]] = forms
    return strings


def catalogue(language: str) -> Catalog:
    with (LOCALE / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language)


def as_list(forms: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Babel holds a plain message as a string and one with plurals as a sequence."""
    return [forms or ""] if forms is None or isinstance(forms, str) else list(forms)


@lru_cache(256)
def _favourite(header: str) -> str:
    weighted = []
    for entry in header.lower().split(",")[:30]:
        tag, _, quality = entry.replace(" ", "").partition(";q=")
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        if weight > 0:
            weighted.append((weight, tag.partition("-")[0]))
    ranked = (code for _, code in sorted(weighted, key=lambda pair: -pair[0]))
    return next((code for code in ranked if code in LANGUAGES), _SOURCE)
