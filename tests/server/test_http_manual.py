"""docs/http.md stays true."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.server import PATIENCE, play_out

MANUAL = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")


def test_the_remote_bot_plays_a_match(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    script = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    ana = server.create("draw", ["human", "human"], rules={"target": 60})
    link = f"{server.url}/t/{ana.id}#invite={ana.invite}"
    with subprocess.Popen([sys.executable, "-c", script, link], stdout=subprocess.PIPE, text=True) as bot:
        try:
            state = play_out(ana)
            assert bot.communicate(timeout=PATIENCE)[0] == f"Final scores: {state['scores']}\n"
        finally:
            bot.kill()
    assert state["seats"][1]["bot"] == "remote"


def test_the_calls_listed_are_exactly_the_public_ones(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    public = {
        (method.upper(), path.replace("/api/tables/{id}", "T"))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if "internal" not in operation.get("tags", ())
    }
    assert set(re.findall(r"^\| `([A-Z]+) (\S+)` \|", MANUAL, re.MULTILINE)) == public


def test_every_field_of_the_state_is_described(server):
    section = MANUAL.split("## The state")[1].split("\n## ")[0]
    state = play_out(server.create(), rounds=1)
    assert {*state, *state["seats"][0], *state["result"]} <= set(re.findall(r"`(\w+)`", section))
