"""Saves a terminal match without ever replacing anything but its own earlier save."""

from __future__ import annotations

import datetime
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from doublesix import records
from doublesix.cli.folders import data_folder
from doublesix.game.errors import RecordError
from doublesix.records import files
from doublesix.records.document import SIZE_LIMIT


class Origin(NamedTuple):
    """The file that a match was resumed from, and the text that `play` would have written there."""

    path: str
    text: str


def save(record: records.Record, origin: Origin | None) -> Path | None:
    """Save to the origin, else the current folder, else the user's data folder. None if all three fail."""
    text = records.dumps(record)
    if origin and Path(origin.path).is_file():
        with suppress(RecordError):
            # Any difference means that someone wrote or changed the file, and would lose their work.
            if files.read_bytes(origin.path, SIZE_LIMIT) == origin.text.encode():
                files.write_text(origin.path, text)
                return Path(origin.path)
    stem = f"doublesix-{record.match.rules.game}-{datetime.date.today()}"
    for folder in (Path(), data_folder()):
        with suppress(OSError):
            return _in_new_file(folder, stem, text)
    return None


def _in_new_file(folder: Path, stem: str, text: str) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in count(1):
        path = folder / (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    try:
        path.write_text(text, encoding="utf-8", newline="\n")
    except OSError:
        path.unlink()
        raise
    return path
