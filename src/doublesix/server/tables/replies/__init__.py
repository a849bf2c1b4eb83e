"""What a table tells its players, watchers and programs."""
