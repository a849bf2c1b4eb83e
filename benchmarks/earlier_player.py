"""Answers views as the installed doublesix's expert, a line each. It uses only what the first release has."""

import json
import sys
import time

from doublesix import View, bots

if __name__ == "__main__":
    for line in sys.stdin:
        text, seed, budget = json.loads(line)
        view, bot = View.from_json(text), bots.make("expert", seed, budget=budget)
        started = time.thread_time()
        move = bot.choose(view)
        print(json.dumps([str(move), time.thread_time() - started]), flush=True)
