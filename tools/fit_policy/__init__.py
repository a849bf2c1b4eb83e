"""Fits the policy's weights by self-play: `python -m tools.fit_policy --help`."""

import os

# Each worker is a thread with small matrices of its own, which more threads would only slow down.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
