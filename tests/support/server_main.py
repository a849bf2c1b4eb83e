"""Starts `server_process`. The engine's process imports this module again, so it holds nothing else."""

import gc
import os

# Beside other tests that keep every core busy, an engine of the lowest priority would hardly run.
os.nice = lambda _: 0

if __name__ == "__main__":
    gc.disable()  # Imports make no garbage, and looking for some slows each start.
    from tests.support import server_process

    gc.freeze()
    gc.enable()
    server_process.main()
