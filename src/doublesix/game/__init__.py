"""The rules of every game, on the standard library alone."""
