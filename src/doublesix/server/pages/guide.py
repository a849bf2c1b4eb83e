"""What a game's rules page shows besides its prose."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

from doublesix.game.messages import Message
from doublesix.game.options import OPTIONS, write_value
from doublesix.game.presets import PRESETS
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile
from doublesix.server.pages import examples
from doublesix.server.pages.house_rules import Changes, settings

OTHER_CUSTOMS: dict[str, list[Changes]] = {
    "partners": [
        {"award": "all"},
        {"next_lead": "winner"},
        {"block_winner": "player"},
        {"tie": "leader"},
        {"target": 200},
    ],
    "dominican": [
        {"capicua": 30, "run_pass": 30},
        {"capicua": 0, "run_pass": 0},
        {"block_winner": "player"},
        {"tie": "leader"},
        {"award": "others"},
    ],
    "cuban": [{"top": 6, "hand_size": 7}, {"block_winner": "side"}, {"tie": "leader"}, {"target": 150}],
}
"""The regional games follow one custom each. These house rules switch to others."""


@dataclass(frozen=True)
class Guide:
    rules: Rules
    choice: Round
    block: Round
    spinner: Round | None
    count: Round | None
    matador: Round | None

    def rule(self, name: str) -> Message:
        """An option's rule as a sentence."""
        return OPTIONS[name].describe(getattr(self.rules, name))

    @property
    def fitting(self) -> list[Tile]:
        """The tiles that may be laid in `choice`."""
        return examples.fitting(self.choice)

    @property
    def by_players(self) -> list[Rules]:
        """The rules for each number that can play."""
        game = self.rules.game
        return [Rules.preset(game, players=players) for players in PRESETS[game].hand_sizes]

    @property
    def customs(self) -> list[tuple[list[Message], str]]:
        """Each other custom in words, with the address that sets it up."""
        game = self.rules.game
        return [(settings(changes), _address(game, changes)) for changes in OTHER_CUSTOMS.get(game, ())]


@cache
def guide_to(game: str) -> Guide:
    rules = Rules.preset(game)
    # With two players, several ways of scoring a block give the same sum.
    three = Rules.preset(game, players=3) if 3 in PRESETS[game].hand_sizes else rules
    return Guide(
        rules,
        choice=examples.a_choice(rules),
        block=examples.a_block(three),
        spinner=examples.a_spinner(rules) if rules.spinners != "none" else None,
        count=examples.a_count(rules) if rules.multiple else None,
        matador=examples.a_matador(rules) if rules.join == "sum" else None,
    )


def _address(game: str, changes: Changes) -> str:
    return "/new?" + urlencode({"game": game} | {name: write_value(value) for name, value in changes.items()})
