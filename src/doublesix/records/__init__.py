"""Matches to and from TOML."""

from doublesix.records.reader import load, loads
from doublesix.records.record import Lineup, Record
from doublesix.records.writer import dump, dumps

__all__ = ["Lineup", "Record", "dump", "dumps", "load", "loads"]
