"""A match against bots in the terminal."""
