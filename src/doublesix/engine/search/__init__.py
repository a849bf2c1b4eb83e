"""The worth of moves when the other hands are hidden."""
