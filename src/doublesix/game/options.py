"""The one description of each option, from which come validation, forms, help and the rules in sentences."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from doublesix.game.bonuses import BONUSES
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message, quoted

Value: TypeAlias = bool | int | str


@dataclass(frozen=True)
class Choice:
    """One value of an option: a few words for a form, and the rule as a sentence."""

    value: Value
    label: str
    sentence: str


@dataclass(frozen=True)
class Option:
    """Either a list of `choices`, or a whole number within `limits` with a `sentence` about `{n}`."""

    name: str
    group: Literal["deal", "play", "scoring", "match"]
    label: str
    choices: tuple[Choice, ...] = ()
    limits: tuple[int, int] = (0, 0)
    sentence: str = ""
    when_zero: str | None = None
    """The sentence for 0, where that means "none"."""
    only_with: dict[str, tuple[Value, ...]] = field(default_factory=dict)
    """The values of other options under which this one makes a difference."""

    @property
    def allowed(self) -> Message:
        if self.choices:
            values = tuple(write_value(choice.value) for choice in self.choices)
            return Message("one_of", N_("one of {values}"), values=values)
        least, most = self.limits
        return Message("from_to", N_("a whole number from {least} to {most}"), least=least, most=most)

    def applies(self, values: dict[str, Any]) -> bool:
        return all(values[name] in wanted for name, wanted in self.only_with.items())

    def check(self, value: object) -> None:
        # Types are compared exactly, because True == 1 and 5.0 == 5.
        if self.choices:
            fine = any(type(value) is type(choice.value) and value == choice.value for choice in self.choices)
        else:
            fine = type(value) is int and self.limits[0] <= value <= self.limits[1]
        if not fine:
            template = N_("{option} cannot be “{value}”: it must be {allowed}.")
            raise RulesError(
                Message("bad_value", template, option=self.name, value=quoted(value), allowed=self.allowed)
            )

    def read(self, text: str) -> Value:
        """The value as typed on a command line or carried in a link."""
        word = text.strip().lower().replace("_", "-")
        value = int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else _YES_OR_NO.get(word, word)
        self.check(value)
        return value

    def describe(self, value: Value) -> Message:
        for choice in self.choices:
            if choice.value == value:
                return Message(self.name, choice.sentence)
        return Message(self.name, self.when_zero if value == 0 and self.when_zero else self.sentence, n=value)


def write_value(value: Value) -> str:
    return str(value).lower()


def write_option(name: str, value: Value) -> str:
    return f"{name}={write_value(value)}"


def option_named(name: str) -> Option:
    if name not in OPTIONS:
        template = N_("There is no option “{name}”. The options are {choices}.")
        raise RulesError(Message("unknown_option", template, name=quoted(name), choices=tuple(OPTIONS)))
    return OPTIONS[name]


_YES_OR_NO: dict[str, Value] = {"true": True, "yes": True, "false": False, "no": False}
_FOR_POINTS: dict[str, tuple[Value, ...]] = {"award": ("difference", "net", "others", "all")}
_FOR_CHIPS: dict[str, tuple[Value, ...]] = {"award": ("pot",)}
_EQUAL_JOIN: dict[str, tuple[Value, ...]] = {"join": ("equal",)}
_MOST_POINTS = 1_000_000
MOST_CHIPS = 1_000  # Every possible bid is a legal move, so the chips bound that list.

_ALL = (
    Option("players", "deal", N_("Players"), limits=(2, 5), sentence=N_("There are {n} players.")),
    Option(
        "teams",
        "deal",
        N_("Partners"),
        (
            Choice(False, N_("Everyone plays alone"), N_("Everyone plays alone.")),
            Choice(True, N_("Two teams"), N_("Players who sit opposite each other are partners.")),
        ),
        only_with={"players": (4,), **_FOR_POINTS},
    ),
    Option(
        "top",
        "deal",
        N_("Set"),
        (
            Choice(6, N_("Double-six, 28 tiles"), N_("The set is double-six, with 28 tiles.")),
            Choice(9, N_("Double-nine, 55 tiles"), N_("The set is double-nine, with 55 tiles.")),
        ),
    ),
    Option("hand_size", "deal", N_("Tiles each"), limits=(1, 27), sentence=N_("Each player is dealt {n}.")),
    Option(
        "first_lead",
        "deal",
        N_("Who leads first"),
        (
            Choice(
                "highest-double",
                N_("The highest double"),
                N_("The highest double must open the first round; if none was dealt, the heaviest tile."),
            ),
            Choice(
                "lot", N_("Chosen by lot"), N_("A player chosen by lot opens the first round with any tile.")
            ),
        ),
    ),
    Option(
        "next_lead",
        "deal",
        N_("Who leads later rounds"),
        (
            Choice(
                "next-seat", N_("Each in turn"), N_("The lead then moves one seat each round, with any tile.")
            ),
            Choice(
                "winner", N_("The last winner"), N_("The winner of a round opens the next with any tile.")
            ),
        ),
    ),
    Option(
        "join",
        "play",
        N_("How tiles join"),
        (
            Choice("equal", N_("Equal numbers"), N_("Touching halves show the same number.")),
            Choice(
                "sum",
                N_("Adding up (Matador)"),
                N_(
                    "Touching halves add up to 7 (10 with double-nine). The double blank and the tiles with "
                    "that total are matadors: they go on any end, either way round."
                ),
            ),
        ),
    ),
    Option(
        "spinners",
        "play",
        N_("Spinners"),
        (
            Choice("none", N_("None"), N_("The line has two ends.")),
            Choice(
                "first",
                N_("The first double"),
                N_("The first double is a spinner: once both its sides have a tile, its two tips open."),
            ),
            Choice(
                "all",
                N_("Every double"),
                N_("Every double is a spinner: once both its sides have a tile, its two tips open."),
            ),
        ),
        only_with=_EQUAL_JOIN,
    ),
    Option(
        "draw",
        "play",
        N_("When you cannot play"),
        (
            Choice("none", N_("Knock"), N_("A player who cannot play knocks. Nobody draws.")),
            Choice(
                "until-fits",
                N_("Draw until a tile fits"),
                N_("A player who cannot play draws until a tile fits, and knocks if there is none to draw."),
            ),
            Choice(
                "one",
                N_("Draw one tile"),
                N_("A player who cannot play draws one tile, then plays it if it fits or else knocks."),
            ),
            Choice(
                "buy",
                N_("Buy tiles with chips"),
                N_(
                    "A player who cannot play may knock or buy tiles. Before the round can block, any "
                    "reserve is auctioned face down, with bidding going round twice."
                ),
            ),
        ),
    ),
    Option(
        "reserve",
        "play",
        N_("Tiles never drawn"),
        limits=(0, 55),
        sentence=N_("Drawing stops when the stock is down to {n}."),
        when_zero=N_("The stock can be drawn to the last tile."),
        only_with={"draw": ("until-fits", "one", "buy")},
    ),
    Option(
        "multiple",
        "scoring",
        N_("Scoring the ends"),
        (
            Choice(0, N_("The ends do not score"), N_("The ends do not score during play.")),
            Choice(
                3,
                N_("Multiples of 3"),
                N_("A tile that makes the ends add up to a multiple of 3 scores that count."),
            ),
            Choice(
                5,
                N_("Multiples of 5"),
                N_("A tile that makes the ends add up to a multiple of 5 scores that count."),
            ),
        ),
        only_with=_EQUAL_JOIN | _FOR_POINTS,
    ),
    Option(
        "block_winner",
        "scoring",
        N_("Who wins a blocked round"),
        (
            Choice(
                "side",
                N_("The team with fewer pips"),
                N_("In a blocked round, a team counts both partners' pips."),
            ),
            Choice(
                "player",
                N_("The lightest hand's team"),
                N_("In a blocked round, a team counts only its lighter hand."),
            ),
        ),
        only_with={"teams": (True,)},
    ),
    Option(
        "tie",
        "scoring",
        N_("A tied block"),
        (
            Choice(
                "void",
                N_("Nobody wins"),
                N_("A blocked round goes to the fewest pips; in a tie, to nobody."),
            ),
            Choice(
                "lightest-tile",
                N_("The lightest tile wins"),
                N_("A blocked round goes to the fewest pips; in a tie, to the lightest tile."),
            ),
            Choice(
                "leader",
                N_("The leader wins"),
                N_("A blocked round goes to the fewest pips; in a tie, to the leader if tied, else nobody."),
            ),
        ),
    ),
    Option(
        "award",
        "scoring",
        N_("What the winner scores"),
        (
            Choice(
                "difference",
                N_("The differences in pips"),
                N_("The winner scores the difference between their own pips and each opponent's."),
            ),
            Choice(
                "net",
                N_("Opponents' pips less own"),
                N_("The winner scores all the opponents' pips, less their own."),
            ),
            Choice("others", N_("Opponents' pips"), N_("The winner scores all the opponents' pips.")),
            Choice(
                "all",
                N_("All pips, their own too"),
                N_("The winner scores the pips of every hand, their own too."),
            ),
            Choice("pot", N_("The pot of chips"), N_("The winner takes the pot. Tied players share it.")),
        ),
    ),
    Option(
        "round_to",
        "scoring",
        N_("Rounding"),
        (
            Choice(1, N_("None"), N_("The winner's score is not rounded.")),
            Choice(3, N_("To the nearest 3"), N_("The winner's score is rounded to the nearest 3.")),
            Choice(5, N_("To the nearest 5"), N_("The winner's score is rounded to the nearest 5.")),
        ),
        only_with=_FOR_POINTS,
    ),
    *(
        Option(
            bonus.name,
            "scoring",
            bonus.label,
            limits=(0, _MOST_POINTS),
            sentence=bonus.sentence,
            when_zero=bonus.when_zero,
            only_with=(_EQUAL_JOIN if bonus.needs_equal_join else {}) | _FOR_POINTS,
        )
        for bonus in BONUSES
    ),
    Option(
        "target",
        "match",
        N_("Points to win"),
        limits=(1, _MOST_POINTS),
        sentence=N_("The first to reach {n} wins the match."),
        only_with=_FOR_POINTS,
    ),
    Option(
        "chips",
        "match",
        N_("Chips each"),
        limits=(0, MOST_CHIPS),
        sentence=N_("Each player's chips start at {n}."),
        only_with=_FOR_CHIPS,
    ),
    Option(
        "ante",
        "match",
        N_("Ante"),
        limits=(0, MOST_CHIPS),
        sentence=N_("Everyone pays {n} into the pot before each round."),
        when_zero=N_("There is no ante."),
        only_with=_FOR_CHIPS,
    ),
    Option(
        "price",
        "match",
        N_("Price of a tile"),
        limits=(0, MOST_CHIPS),
        sentence=N_("A tile costs {n}, paid into the pot."),
        when_zero=N_("Tiles are free."),
        only_with=_FOR_CHIPS,
    ),
    Option(
        "rounds",
        "match",
        N_("Rounds"),
        limits=(1, 1_000),
        sentence=N_("Most chips wins after round {n}, or sooner if someone cannot pay the ante."),
        only_with=_FOR_CHIPS,
    ),
)

OPTIONS = {option.name: option for option in _ALL}
