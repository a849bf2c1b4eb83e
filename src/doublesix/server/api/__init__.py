"""The HTTP and socket interface of the tables."""
