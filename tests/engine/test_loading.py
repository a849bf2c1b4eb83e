"""numba is slow to load and large, so only the process that runs the engine may import it."""

import pickle
import subprocess
import sys

from doublesix import Round, Rules, bots, coach
from doublesix.coach import reviewing

SERVER = """
import pickle, sys
import doublesix.server.app, doublesix.engine.warm_up
print(len(pickle.load(sys.stdin.buffer)), "numba" in sys.modules)
"""


def test_the_server_takes_the_engines_jobs_and_answers_without_importing_numba():
    round_ = Round.deal(Rules.preset("block"), 1, leader=0)
    view = round_.view(0)
    job = reviewing.Job(round_, bots.make("expert", 1, budget=0.01).choose(view), ("Ana", "Ben"), 0)
    sent = [reviewing.work, coach.hint, job, reviewing.work(job), coach.hint(view), coach.track(view)]
    done = subprocess.run([sys.executable, "-c", SERVER], input=pickle.dumps(sent), capture_output=True)
    assert done.stdout.split() == [b"6", b"False"], done.stderr
