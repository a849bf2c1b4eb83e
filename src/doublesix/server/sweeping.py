"""Garbage collection on the server's own schedule, because every table stands still while it runs.

Python waits until objects have grown in number. Moves only replace objects, so it would wait long and
then look through every table at once.
"""

from __future__ import annotations

import gc
import sys
import time

# Play leaves no old garbage, and a closed connection only a little. So the long sweep waits until memory
# has grown: a little if the last one was long ago, and otherwise a lot.
_LONG_AGO_SECONDS = 600
_A_LITTLE, _A_LOT = 1.1, 2
_COUNTING_SECONDS = 1


class Sweeper:
    def __init__(self) -> None:
        """Take over from Python, and spare what has been loaded so far, which lives for ever."""
        gc.disable()
        gc.collect()
        gc.freeze()
        self._swept = self._counted = time.monotonic()
        self._blocks = sys.getallocatedblocks()

    def sweep(self) -> None:
        """Call this often, so that there are few new objects to look at."""
        gc.collect(0)
        now = time.monotonic()
        if now < self._counted + _COUNTING_SECONDS:
            return
        self._counted = now
        growth = _A_LITTLE if now > self._swept + _LONG_AGO_SECONDS else _A_LOT
        if sys.getallocatedblocks() > growth * self._blocks:
            gc.collect()
            self._swept, self._blocks = now, sys.getallocatedblocks()
