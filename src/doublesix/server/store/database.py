"""The SQLite database: one writer, off the event loop, that syncs before it answers."""

from __future__ import annotations

import asyncio
import errno
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, MetaData, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from doublesix.game.messages import N_, Message
from doublesix.server.web.refusal import Refusal, StartError

DATABASE = "doublesix.sqlite3"

metadata = MetaData()
"""Every table of the schema, each declared beside the code that uses it."""

T = TypeVar("T")
Job = Callable[[Connection], T]

_BUSY_SECONDS = 2
# A commit costs about as much as a move, so a busy server lets a few moves gather for each.
_GATHERING_SECONDS = 0.01
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ROOM_TO_START = 256 * 1024
_NOT_DAMAGE = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
_log = logging.getLogger(__name__)


class InUseError(StartError):
    """Another server holds the data folder."""


class Store:
    def __init__(self, folder: Path) -> None:
        """Take the folder for this process alone, and bring its database up to date."""
        path = folder / DATABASE
        self._lock = _lock(folder)
        self._writer, self._reader = connect(path), connect(path, writing=False)
        self._writing = ThreadPoolExecutor(1, "store-writer")
        self._reading = ThreadPoolExecutor(1, "store-reader")
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None
        try:
            _migrate(path, self._writer)
        except BaseException:
            self.close()
            raise

    async def write(self, job: Job[T]) -> T:
        """Run `job` in a transaction, and return once that is on the disk.

        Jobs that wait together share one sync, so a job may be undone and run again: it must change
        nothing but the database. If it raises, nothing it wrote is kept.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        return await done

    async def read(self, job: Job[T]) -> T:
        """Run `job` on one consistent state of the database."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, _run, self._reader, job)
        except DBAPIError as error:
            raise _unavailable(error, "cannot_read", N_("The server cannot read its database.")) from error

    def close(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        self._reader.dispose()
        self._writer.dispose()
        self._lock.close()

    async def _commit_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                outcomes = await loop.run_in_executor(self._writing, self._commit, [job for job, _ in batch])
                for (_, done), outcome in zip(batch, outcomes, strict=True):
                    if not done.cancelled():
                        (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)
                if len(batch) > 1 or self._waiting:
                    await asyncio.sleep(_GATHERING_SECONDS)
        finally:
            self._committer = None

    def _commit(self, jobs: list[Job[Any]]) -> list[Any]:
        """Each job's result, or its exception."""
        try:
            return _run(self._writer, lambda connection: [job(connection) for job in jobs])
        except Exception as error:
            if isinstance(error, DBAPIError) and not isinstance(error, IntegrityError):
                template = N_(
                    "The server could not save that, so nothing has changed. Its disk may be full. Try again."
                )
                return [_unavailable(error, "cannot_save", template) for _ in jobs]
            return [error] if len(jobs) == 1 else [self._commit([job])[0] for job in jobs]


def together(*jobs: Job[None]) -> Job[None]:
    def write(connection: Connection) -> None:
        for job in jobs:
            job(connection)

    return write


def connect(path: Path, *, writing: bool = True) -> Engine:
    """An engine of one connection, which the caller must use from one thread at a time."""

    def open_database() -> sqlite3.Connection:
        database = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
        # On macOS a plain sync stops at the drive's cache.
        database.execute("PRAGMA fullfsync=ON")
        return database

    engine = create_engine("sqlite://", creator=open_database, poolclass=StaticPool, hide_parameters=True)
    # Left to itself, the driver begins no transaction for a read or for a change of schema.
    begin = "BEGIN IMMEDIATE" if writing else "BEGIN"
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _run(engine: Engine, job: Job[T]) -> T:
    with engine.begin() as connection:
        return job(connection)


def _unavailable(error: DBAPIError, code: str, template: str) -> Refusal:
    _log.error("The database failed: %s", error.orig)
    return Refusal(503, Message(code, template))


def _lock(folder: Path) -> sqlite3.Connection:
    """SQLite's own lock works on every system, and goes when the process does, however it ends."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "server.lock", 0, isolation_level=None, check_same_thread=False)
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            lock.close()
            raise
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            template = "Another doublesix is using {folder}. Stop it, or choose another --data-dir."
            raise InUseError(Message("in_use", template, folder=str(folder))) from error
        _check_room(folder, error)
        template = "Cannot keep games in {folder}: {reason}. Choose another --data-dir."
        reason = getattr(error, "strerror", None) or str(error)
        raise StartError(Message("bad_folder", template, folder=str(folder), reason=reason)) from error
    return lock


def _migrate(path: Path, writer: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "doublesix.server.store:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    try:
        if not _revisions(path) <= known:
            template = "{path} was made by a newer doublesix. Upgrade, or choose another --data-dir."
            raise StartError(Message("newer_database", template, path=str(path)))
        with writer.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except (sqlite3.Error, DBAPIError) as error:
        cause = getattr(error, "orig", error)
        _check_room(path.parent, cause)
        template = "Cannot use {path}: {reason}. Restore a backup, or choose another --data-dir."
        if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
            template = "Cannot use {path}: {reason}. Put that right, or choose another --data-dir."
        raise StartError(Message("bad_database", template, path=str(path), reason=str(cause))) from error


def _check_room(folder: Path, error: Exception) -> None:
    """Refuse to start if a full disk explains `error`."""
    full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    # SQLite often says only "disk I/O error" or "unable to open", so try writing as it would have.
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryFile(dir=folder) as log, TemporaryFile(dir=folder) as index:
            log.write(bytes(_ROOM_TO_START))
            index.write(bytes(_ROOM_TO_START))
    except OSError as failure:
        full = full or failure.errno in _NO_ROOM
    if full:
        template = "The disk that holds {folder} is full. Make room on it, or choose another --data-dir."
        raise StartError(Message("disk_full", template, folder=str(folder))) from error


def _revisions(path: Path) -> set[str]:
    """Read without writing, so that a database we then refuse is left as it was."""
    if not path.exists():
        return set()
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            return set()
        return {revision for (revision,) in database.execute("SELECT version_num FROM alembic_version")}
