"""The bots as they are offered to people, weakest first."""

from __future__ import annotations

from typing import NamedTuple

from doublesix.game.messages import N_


class Level(NamedTuple):
    title: str
    summary: str


LEVELS = {
    "random": Level(N_("Beginner"), N_("Plays any tile that fits.")),
    "greedy": Level(N_("Casual"), N_("Takes points and sheds heavy tiles.")),
    "club": Level(N_("Club player"), N_("Keeps its suits and remembers your knocks.")),
    "expert": Level(N_("Expert"), N_("Works out what you may hold, and looks ahead.")),
}
USUAL_LEVEL = "club"
NEED_THE_ENGINE = ("sampler", "expert")
