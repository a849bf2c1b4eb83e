"""Bots that go wrong. They stand apart so that a worker process need import nothing else."""

import os


class Cheats:
    def choose(self, view):
        return "9-9"


class Raises:
    def choose(self, view):
        raise ValueError("no idea")


class Dies:
    def choose(self, view):
        os._exit(1)
