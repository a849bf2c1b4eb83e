"""Ways for a database to fail for a while."""

import sqlite3
from contextlib import closing, contextmanager, suppress

import psutil

from doublesix.server.store import DATABASE


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.data_dir / DATABASE, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield database


@contextmanager
def full_disk(server):
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def stopped(cluster):
    cluster.stop()
    yield
    cluster.start()


@contextmanager
def hung(cluster):
    """Its connections stay open, and nothing answers on them."""
    main = psutil.Process(cluster.process.pid)
    main.suspend()
    processes = [main, *main.children()]
    try:
        _each(psutil.Process.suspend, processes)
        yield
    finally:
        _each(psutil.Process.resume, processes)


@contextmanager
def read_only(cluster):
    """As a standby is, or a managed database that has run out of room."""
    _set_read_only(cluster, "on")
    yield
    _set_read_only(cluster, "off")


def _set_read_only(cluster, value):
    cluster.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
    cluster.execute("SELECT pg_reload_conf()")


def _each(act, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            act(process)
