"""The `Rules` value: one game with every option settled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal

from doublesix.game.bonuses import BONUSES
from doublesix.game.errors import RulesError
from doublesix.game.goal import goal_of
from doublesix.game.messages import N_, Message, Param
from doublesix.game.options import OPTIONS, Value, option_named, write_option
from doublesix.game.presets import preset_named
from doublesix.game.tiles import Tile, full_set

_every_option = attrgetter(*OPTIONS)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """A game and its house rules. Make one with `Rules.preset`."""

    game: str
    players: int
    teams: bool = False
    top: int = 6
    hand_size: int
    first_lead: Literal["highest-double", "lot"] = "highest-double"
    next_lead: Literal["next-seat", "winner"] = "next-seat"
    join: Literal["equal", "sum"] = "equal"
    spinners: Literal["none", "first", "all"] = "none"
    draw: Literal["none", "until-fits", "one", "buy"] = "none"
    reserve: int = 0
    multiple: int = 0
    block_winner: Literal["side", "player"] = "side"
    tie: Literal["void", "lightest-tile", "leader"] = "void"
    award: Literal["difference", "net", "others", "all", "pot"] = "difference"
    round_to: int = 1
    capicua: int = 0
    run_pass: int = 0
    target: int | None = None
    chips: int = 30
    ante: int = 3
    price: int = 1
    rounds: int

    @classmethod
    def preset(cls, game: str, /, **options: Any) -> Rules:
        """The rules of a named game, with any options changed."""
        preset = preset_named(game)
        for name, value in options.items():
            if value is not None or name != "target":
                option_named(name).check(value)
        players = options.get("players", preset.players)
        values = preset.values(players) | options
        _check_teams(values.get("teams", False), players)
        if values["hand_size"] is None:
            template = N_("{game} is for {choices} players. To play it with {players}, set hand_size too.")
            about: dict[str, Param] = {"game": game, "players": players, "choices": tuple(preset.hand_sizes)}
            raise RulesError(Message("hand_size_needed", template, options=("players", "hand_size"), **about))
        # Ignored options are dropped, so that rules which play the same are equal.
        for name in _ignored(values.get("award")):
            values.pop(name, None)
        return cls(game=game, **{"rounds": 2 * players, **values})

    def __post_init__(self) -> None:
        preset_named(self.game)
        for name, option in OPTIONS.items():
            if name != "target" or self.target is not None:
                option.check(getattr(self, name))
        _check_teams(self.teams, self.players)
        _check_combinations(self)

    @property
    def options(self) -> dict[str, Value]:
        """Every option in use: `Rules.preset(rules.game, **rules.options) == rules`."""
        options = dict(zip(OPTIONS, _every_option(self), strict=True))
        for name in _ignored(self.award):
            del options[name]
        return options

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The whole set, sorted."""
        return full_set(self.top)

    @property
    def sides(self) -> int:
        """How many sides keep a score."""
        return 2 if self.teams else self.players

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.teams else seat

    def __repr__(self) -> str:
        changed = "".join(f", {name}={value!r}" for name, value in house_rules(self).items())
        return f"Rules.preset({self.game!r}{changed})"


def house_rules(rules: Rules) -> dict[str, Value]:
    """The options that must be given to `Rules.preset` to get these rules."""
    preset = preset_named(rules.game)
    usual = {field.name: field.default for field in fields(Rules)} | preset.values(rules.players)
    usual["players"] = preset.players
    return {name: value for name, value in rules.options.items() if value != usual[name]}


def sentences(rules: Rules) -> list[Message]:
    """The rules in force, a sentence for each option that applies."""
    values, goal = {name: getattr(rules, name) for name in OPTIONS}, goal_of(rules)
    return [
        goal.sentence() if name == goal.option else option.describe(values[name])
        for name, option in OPTIONS.items()
        if option.applies(values)
    ]


def side_names(rules: Rules, names: Sequence[str]) -> tuple[str, ...]:
    """Such as `Ana & Cy`, from a name for each seat or for each side."""
    return tuple(" & ".join(names[side :: rules.sides]) for side in range(rules.sides))


def _ignored(award: str | None) -> tuple[str, ...]:
    return ("target", "round_to") if award == "pot" else ("chips", "ante", "price", "rounds")


def _check_teams(teams: bool, players: int) -> None:
    if teams and players != 4:
        template = N_("teams=true needs players=4, not {players}.")
        raise RulesError(Message("teams_need_four", template, options=("teams", "players"), players=players))


def _check_combinations(rules: Rules) -> None:
    """Each refusal lists the options at fault as `options`, so that a form can point at them."""

    def values_of(*options: str) -> dict[str, Param]:
        return {"options": options} | {name: getattr(rules, name) for name in options}

    def refuse(one: str, *others: str) -> None:
        for other in others:
            if getattr(rules, other) not in (0, "none"):
                first, second = (write_option(name, getattr(rules, name)) for name in (one, other))
                template = N_("{first} cannot be combined with {second}. Change one of them.")
                raise RulesError(
                    Message("options_clash", template, options=(one, other), first=first, second=second)
                )

    if rules.join == "sum":
        refuse("join", "spinners", "multiple", *(bonus.name for bonus in BONUSES if bonus.needs_equal_join))
    if (rules.draw == "buy") != (rules.award == "pot"):
        template = N_("draw=buy and award=pot only work together, but here draw={draw} and award={award}.")
        raise RulesError(Message("options_clash", template, **values_of("draw", "award")))
    if rules.award == "pot":
        refuse("award", "teams", "multiple", *(bonus.name for bonus in BONUSES))
        if rules.ante > rules.chips:
            template = N_("ante={ante} is more than chips={chips}, so nobody could pay it.")
            raise RulesError(Message("options_clash", template, **values_of("ante", "chips")))
    elif rules.target is None:
        template = N_("award={award} needs a target: the points that win the match.")
        raise RulesError(Message("target_needed", template, **values_of("award", "target")))
    if rules.players * rules.hand_size > len(rules.tiles):
        template = N_("players={players} with hand_size={hand_size} needs more than the set's {tiles} tiles.")
        raise RulesError(
            Message("deal_too_large", template, tiles=len(rules.tiles), **values_of("players", "hand_size"))
        )
