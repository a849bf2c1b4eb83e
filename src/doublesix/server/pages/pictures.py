"""The pictures of the home page and the rules pages."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache

from markupsafe import Markup

from doublesix.drawing import svg, svg_parts
from doublesix.drawing.layout import Bounds, lay_out
from doublesix.game.bonuses import ON_GOING_OUT
from doublesix.game.goal import goal_of
from doublesix.game.presets import PRESETS
from doublesix.game.public import line_of
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile
from doublesix.server.pages import examples

_EMBLEM = Bounds(-4.4, -2.9, 8.8, 5.8)
_TEAM_COLOURS = ("#8dc0f7", "#f7a681")


def line(round_: Round, label: Markup, ends: svg.Ends = "needs") -> Markup:
    return Markup(svg.line_picture(round_.rules, line_of(round_), label=label.unescape(), ends=ends))


def hand(tiles: Iterable[Tile], label: Markup) -> Markup:
    return Markup(svg.hand_picture(sorted(tiles, reverse=True), label=label.unescape()))


@cache
def welcome() -> Markup:
    """A line, and a hand that can play on it."""
    rules = Rules.preset(next(iter(PRESETS)))
    played = examples.a_line(rules, 6, "abaBabab")
    held = sorted(set(rules.tiles) - {laid.tile for laid in played.laid}, reverse=True)[:15:3]
    return Markup(svg.line_picture(rules, played, label="", ends="none") + svg.hand_picture(held, label=""))


@lru_cache(128)
def emblem(rules: Rules) -> str:
    """A few tiles laid by the game's rules, with a token for each rule that sets it apart."""
    lead = rules.top if rules.top > 6 else 6 - list(PRESETS).index(rules.game) % 5
    played = examples.a_line(rules, lead, {"none": "ab", "first": "abcd", "all": "abAcda"}[rules.spinners])
    laid = lay_out(rules, played, "landscape").tiles
    xs, ys = zip(*(corner for tile in laid for corner in tile.corners), strict=True)
    scale = min(1.15, 7.6 / (max(xs) - min(xs)), 5.2 / (max(ys) - min(ys)))
    centred = f"scale({scale:g}) translate({-(max(xs) + min(xs)) / 2:g} {-(max(ys) + min(ys)) / 2:g})"
    parts = [svg_parts.shadow(tile.x, tile.y, tile.angle) for tile in laid]
    parts += [svg_parts.tile(tile.x, tile.y, tile.angle, (tile.first, tile.second)) for tile in laid]
    return svg_parts.picture(
        _EMBLEM, "", [_moved(centred, *parts), *_tokens(rules, sum(played.count_terms()))]
    )


def _tokens(rules: Rules, count: int) -> list[str]:
    tokens = []
    if rules.draw != "none" and rules.spinners == "none":
        face_down = svg_parts.shadow(0, 0, 0), svg_parts.tile(0, 0, 0, None)
        places = "translate(-3.1 -2) rotate(-14)", "translate(-2.5 -1.75) rotate(16)"
        tokens += [_moved(f"{place} scale(.62)", *face_down) for place in places]
    if goal_of(rules).for_chips:
        tokens += [_chip(2.5, 1.95), _chip(3.35, 1.75), _chip(2.95, 2.1)]
    if rules.teams:
        seats = (0, 2.1), (-3.65, 0), (0, -2.1), (3.65, 0)
        tokens += [_player(x, y, _TEAM_COLOURS[rules.side_of(seat)]) for seat, (x, y) in enumerate(seats)]
    if number := count if rules.multiple else max(bonus.points(rules) for bonus in ON_GOING_OUT):
        tokens.append(
            _moved(
                "translate(3.75 -1.9) scale(1.6)",
                svg_parts.text(0, 0, f"+{number}", svg_parts.BRASS, "end"),
            )
        )
    if rules.join == "sum":
        tokens.append(_moved("translate(3.1 -1.9) scale(1.6)", svg_parts.badge(0, 0, str(rules.top + 1))))
    return tokens


def _player(x: float, y: float, colour: str) -> str:
    bust = f'<g fill="{colour}"><circle cy="-.22" r=".2"/><path d="M-.38 .42a.38 .38 0 0 1 .76 0z"/></g>'
    return _moved(f"translate({x} {y})", bust)


def _chip(x: float, y: float) -> str:
    rings = '<circle r=".5" stroke-width=".05"/><circle r=".35" stroke-width=".1" stroke-dasharray=".183"/>'
    return _moved(f"translate({x} {y})", f'<g fill="{svg_parts.BRASS}" stroke="#8a6420">{rings}</g>')


def _moved(transform: str, *parts: str) -> str:
    return f'<g transform="{transform}">{"".join(parts)}</g>'
