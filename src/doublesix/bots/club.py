"""A quick rule-of-thumb player: it keeps its suits, sheds doubles and remembers knocks."""

from __future__ import annotations

from doublesix.bots.simple import best_counts, choices, points_now
from doublesix.game.knowledge import numbers_lacked
from doublesix.game.line import Line, is_matador
from doublesix.game.moves import DRAW, PASS, Move
from doublesix.game.public import line_of
from doublesix.game.tiles import Tile, total_pips
from doublesix.game.view import View

# What each consideration is worth, in pips shed.
_DOUBLE_SHED = 5.0
_SUIT_KEPT = 0.7
_FOLLOW_UP = 2.0
_CAN_FOLLOW = 3.0
_OPPONENT_STUCK = 20.0
_PARTNER_STUCK = 10.0
_MATADOR_KEPT = 12.0
_POINT = 2.0

# How often a new tile that fits turns a lost block into a won pot. At the usual stakes it seldom pays.
_RESCUE_BY_ONE_TILE = 0.25
_RESCUE_BY_THE_LOT = 0.4


class Club:
    def choose(self, view: View) -> Move:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        appraisal = _Appraisal(view)
        if view.bidding:
            return (
                legal[1] if legal[1].amount <= appraisal.worth_of_new_tiles() * _RESCUE_BY_THE_LOT else PASS
            )
        if legal[0].tile is None:
            return DRAW if view.rules.price < appraisal.worth_of_new_tiles() * _RESCUE_BY_ONE_TILE else PASS
        return max(legal, key=appraisal.merit)


class _Appraisal:
    """What a club player keeps in mind on one turn."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._view = view
        self._rules = rules = view.rules
        self._others = [(view.seat + step) % rules.players for step in range(1, rules.players)]
        self._side = rules.side_of(view.seat)
        unseen = view.unseen
        self._may_hold = {
            seat: [tile for tile in unseen if not lacks.intersection(tile)]
            for seat, lacks in enumerate(numbers_lacked(rules, view.events))
        }

    def merit(self, move: Move) -> float:
        assert move.tile is not None
        rules = self._rules
        line = line_of(self._view).after(rules, move)
        kept = [tile for tile in self._view.hand if tile != move.tile]
        follow_ups = sum(self._fits(line, tile) for tile in kept)
        merit = (
            move.tile.pips
            + _DOUBLE_SHED * move.tile.is_double
            + _SUIT_KEPT * len({number for tile in kept for number in tile})
            + _FOLLOW_UP * follow_ups
            + _CAN_FOLLOW * bool(follow_ups)
            - _MATADOR_KEPT * is_matador(rules, move.tile)
            + _POINT * points_now(self._view, move)
        )
        for wait, seat in enumerate(self._others, 1):
            worth = -_PARTNER_STUCK if rules.side_of(seat) == self._side else _OPPONENT_STUCK / wait
            merit += worth * self._chance_stuck(seat, line)
        if rules.multiple:
            merit -= _POINT * self._expected_count(self._others[0], line)
        return merit

    def worth_of_new_tiles(self) -> float:
        """Paying for tiles only makes sense to stop a block that this hand would lose."""
        line = line_of(self._view)
        if any(self._fits(line, tile) for tile in self._view.hand):
            return 0
        unseen = self._view.unseen
        chance_of_block = min(self._chance_stuck(seat, line) for seat in self._others)
        lightest = (
            min(self._view.hand_sizes[seat] for seat in self._others) * total_pips(unseen) / len(unseen)
        )
        if total_pips(self._view.hand) < lightest:
            return 0
        chance_of_fit = sum(self._fits(line, tile) for tile in unseen) / len(unseen)
        return chance_of_block * chance_of_fit * self._view.pot

    def _fits(self, line: Line, tile: Tile) -> bool:
        return line.takes_any(self._rules, [[tile]])

    def _chance_stuck(self, seat: int, line: Line) -> float:
        tiles = self._may_hold[seat]
        misses = sum(not self._fits(line, tile) for tile in tiles)
        return _chance_all_among(misses, len(tiles), self._view.hand_sizes[seat])

    def _expected_count(self, seat: int, line: Line) -> float:
        """The points that this seat's best reply scores, on average."""
        tiles = self._may_hold[seat]
        best = best_counts(self._rules, line, tiles)
        expected, none_better = 0.0, 1.0
        for tried, count in enumerate(sorted(best.values(), reverse=True), 1):
            none_yet = _chance_all_among(len(tiles) - tried, len(tiles), self._view.hand_sizes[seat])
            expected += count * (none_better - none_yet)
            none_better = none_yet
        return expected


def _chance_all_among(some: int, total: int, held: int) -> float:
    """The chance that `held` tiles picked from `total` all come from `some` of them."""
    chance = 1.0
    for picked in range(min(held, total)):
        chance *= max(some - picked, 0) / (total - picked)
    return chance
