"""Finds every message that a page can show. Run as a script, it brings the catalogues up to date.

`python -m tools.catalogue fr` starts a new language.
"""

import sys
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import write_po

import doublesix
from doublesix.server.web import i18n

PACKAGE = Path(doublesix.__file__).parent

_TERMINAL_ONLY = ("cli", "arena", "env.py")
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract", ".js": "javascript"}
_KEYWORDS = {
    "_": (1,),
    "N_": (1,),
    "gettext": (1,),
    "ngettext": (1, 2),
    "counted": (2, 3),
    "pgettext": ((1, "c"), 2),
}
_OPTIONS = {"parse_template_string": True, "jsx": False, "silent": "false"}


def sources(*suffixes: str) -> list[Path]:
    found = (path for suffix in suffixes for path in PACKAGE.rglob(f"*{suffix}"))
    return sorted(path for path in found if path.relative_to(PACKAGE).parts[0] not in _TERMINAL_ONLY)


@cache
def in_the_source() -> Catalog:
    """A catalogue of every message with no translations. It names files, but no lines."""
    found = Catalog()
    for path in sources(*_EXTRACTORS):
        comments = [i18n.FOR_SCRIPTS] if path.suffix == ".js" else []
        place = [(path.relative_to(PACKAGE).as_posix(), 0)]
        with path.open("rb") as file:
            for _, text, _, context in extract(_EXTRACTORS[path.suffix], file, _KEYWORDS, options=_OPTIONS):
                found.add(text, locations=place, auto_comments=comments, context=context)
    return found


def updated(language: str) -> str:
    """The text of a language's catalogue: today's messages, with the translations that it already has."""
    before = i18n.catalogue(language) if path_of(language).exists() else Catalog(locale=language)
    after = Catalog(locale=language)
    after.mime_headers = [("Plural-Forms", before.plural_forms)]
    for message in messages(in_the_source()):
        known = before.get(message.id, message.context)
        usable = known if known and known.pluralizable == message.pluralizable else None
        blank = ("",) * after.num_plurals if message.pluralizable else ""
        entry = after.add(
            message.id,
            usable.string if usable else blank,
            sorted(message.locations),
            auto_comments=message.auto_comments,
            user_comments=known.user_comments if known else (),
            context=message.context,
        )
        entry.flags = usable.flags & {"fuzzy"} if usable else set()
    body = BytesIO()
    write_po(body, after, width=0, omit_header=True, include_lineno=False)
    return _header(after) + body.getvalue().decode().rstrip() + "\n"


def messages(catalogue: Catalog) -> list[Message]:
    """All but the header."""
    return [message for message in catalogue if message.id]


def path_of(language: str) -> Path:
    return i18n.LOCALE / f"{language}.po"


def _header(catalogue: Catalog) -> str:
    """Babel's own has dates in it, which would change the file at every update."""
    fields = {
        "Language": catalogue.locale,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    return (
        'msgid ""\nmsgstr ""\n' + "".join(f'"{name}: {value}\\n"\n' for name, value in fields.items()) + "\n"
    )


if __name__ == "__main__":
    for code in sys.argv[1:] or [path.stem for path in i18n.LOCALE.glob("*.po")]:
        path_of(code).write_text(updated(code), encoding="utf-8", newline="\n")
        blank = [each for each in messages(i18n.catalogue(code)) if not all(i18n.as_list(each.string))]
        print(f"{path_of(code)}: {len(blank)} to translate")
