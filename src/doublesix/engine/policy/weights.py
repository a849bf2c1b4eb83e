"""The fitted weights, and which of them suit some rules. `tools/fit_policy` makes them."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from doublesix.engine.kernel.records import Floats
from doublesix.engine.policy.network import Network, network_of
from doublesix.game.goal import goal_of
from doublesix.game.rules import Rules

FOLDER = Path(__file__).with_name("fitted")
"""It has a file for each set of weights, so that a refit of one leaves the rest as they are."""
LAYERS = ("first", "second", "last")

FITTED_TO = {
    "block": [Rules.preset("block")],
    "block-many": [Rules.preset("block", players=players) for players in (3, 3, 4, 5)],
    "draw": [Rules.preset("draw")],
    "draw-many": [Rules.preset("draw", players=players) for players in (3, 4, 5)],
    "auction": [Rules.preset("auction", players=players) for players in (2, 2, 3, 4)],
    "matador": [Rules.preset("matador", players=players) for players in (2, 2, 3, 4)],
    "muggins": [Rules.preset("muggins")],
    "all-fives": [Rules.preset("all-fives")],
    "five-up": [Rules.preset("five-up")],
    "bones": [Rules.preset("bones")],
    "fives-many": [
        Rules.preset(game, players=players)
        for game in ("muggins", "all-fives", "five-up")
        for players in (3, 4)
    ],
    "partners": [Rules.preset("partners")],
    "dominican": [Rules.preset(game) for game in ("dominican", "international", "puerto-rican")],
    "cuban": [Rules.preset("cuban")],
    "six-love": [Rules.preset("six-love"), Rules.preset("brazilian")],
    "kozyol": [Rules.preset("kozyol")],
    "cut-throat": [Rules.preset("cut-throat", players=players) for players in (4, 4, 3)],
    "gaple": [Rules.preset("gaple")],
    "fives-and-threes": [Rules.preset("fives-and-threes", players=players) for players in (2, 2, 3, 4)],
    "bergen": [Rules.preset("bergen", players=players) for players in (2, 2, 3, 4)],
}
"""Each set of weights, with the rules it is fitted to."""


def weights_for(rules: Rules) -> Network:
    """The weights fitted to the rules most like these."""
    return _shipped(most_like(rules))


@lru_cache(maxsize=256)
def most_like(rules: Rules) -> str:
    """The name of the weights for these rules."""

    def differences(other: Rules) -> list[bool]:
        return [mine != theirs for mine, theirs in zip(_traits(rules), _traits(other), strict=True)]

    # Weights fitted to pips are of some use in any game, and the others only where the aim is the same.
    fit = (name for name, games in FITTED_TO.items() if _aim(games[0]) in ("pips", _aim(rules)))
    return min(fit, key=lambda name: min(map(differences, FITTED_TO[name])))


def _traits(rules: Rules) -> tuple[object, ...]:
    """What changes good play, the most telling first."""
    kind = (rules.join, rules.draw == "buy", rules.multiple > 0, rules.ends_score)
    table = (rules.teams, rules.draw == "none", rules.players > 2)
    scoring = (rules.run_pass > 0, rules.award == "all", rules.entry > 0)
    return (*kind, *table, _aim(rules), rules.spinners, rules.top, *scoring)


def _aim(rules: Rules) -> str:
    if rules.ends_score != "none":
        return rules.ends_score
    return "shed" if goal_of(rules).direction < 0 else "win" if rules.award == "win" else "pips"


def layers(name: str) -> list[Floats]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return [stored[layer] for layer in LAYERS]


@cache
def _shipped(name: str) -> Network:
    return network_of(*layers(name))
