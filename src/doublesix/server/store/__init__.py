"""The database, its migrations, and the receipts that make calls safe to repeat."""

from doublesix.server.store.database import DATABASE, InUseError, Job, Store, connect, metadata, together

__all__ = ["DATABASE", "InUseError", "Job", "Store", "connect", "metadata", "together"]
