"""Beside tests that keep every core busy, an engine's process of the lowest priority would hardly run."""

import os


def at_usual_priority(target, *arguments):
    os.nice = lambda _: 0
    target(*arguments)
