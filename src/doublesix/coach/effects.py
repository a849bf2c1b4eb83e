"""What laying a tile does to the table, measured on the hands that the others probably hold."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from doublesix.bots.simple import best_counts, points_now
from doublesix.coach.hand_chances import HandChances
from doublesix.game.knowledge import fitting_tiles
from doublesix.game.line import Line, fitting_numbers
from doublesix.game.moves import Move
from doublesix.game.public import line_of
from doublesix.game.tiles import Tile
from doublesix.game.view import View


class Effect(NamedTuple):
    tile: Tile
    scores: int
    needs: frozenset[int]
    """The numbers that the ends then ask for."""
    stuck: float
    """The chance that the next player has no tile for them."""
    partner_fits: float
    reply_chance: float
    """That the next player can score at once."""
    reply_points: float
    """The most that they can score at once, on average."""
    next_score: float
    """What the hand can score after a reply, on average. With more than two players it is not worked out."""
    follow_ups: int
    """The tiles left in the hand that fit."""
    owned: frozenset[int]
    """The numbers asked for that only this hand holds."""
    numbers_kept: frozenset[int]
    closes: bool
    """No tile anywhere fits any more."""


class Effects:
    def __init__(self, view: View, seed: int) -> None:
        assert view.seat is not None
        self.view, self._seed = view, seed
        self.next_seat = (view.seat + 1) % view.rules.players
        self.partner = (view.seat + 2) % view.rules.players
        self._unseen = frozenset(view.unseen)
        self._found: dict[Move, Effect] = {}

    @cached_property
    def next_lacks(self) -> frozenset[int]:
        return frozenset(self._chances.lacks(self.next_seat))

    def of(self, move: Move) -> Effect:
        if move not in self._found:
            self._found[move] = self._measured(move)
        return self._found[move]

    def stock_fits(self) -> float:
        """The chance that a tile from the stock fits the ends as they are."""
        view = self.view
        fitting = fitting_tiles(view.rules, line_of(view)) & self._unseen
        others = [seat for seat in range(view.rules.players) if seat != view.seat]
        held = sum(self._chances.holds(seat, [tile]) for seat in others for tile in fitting)
        return max(len(fitting) - held, 0) / (len(self._unseen) - sum(view.hand_sizes) + len(view.hand))

    @cached_property
    def _chances(self) -> HandChances:
        return HandChances(self.view, self._seed)

    def _measured(self, move: Move) -> Effect:
        assert move.tile is not None
        view, rules = self.view, self.view.rules
        line = line_of(view).after(rules, move)
        fitting = fitting_tiles(rules, line)
        kept = [tile for tile in view.hand if tile != move.tile]
        needs = frozenset(fitting_numbers(rules, [end.number for end in line.ends]))
        numbers_kept = frozenset(number for tile in kept for number in tile)
        answers = fitting & self._unseen
        reply_chance, reply_points = self._reply(line, answers)
        return Effect(
            tile=move.tile,
            scores=points_now(view, move),
            needs=needs,
            stuck=1 - self._chances.holds(self.next_seat, answers),
            partner_fits=self._chances.holds(self.partner, answers) if rules.teams else 0.0,
            reply_chance=reply_chance,
            reply_points=reply_points,
            next_score=self._next_score(line, answers, kept),
            follow_ups=len(fitting.intersection(kept)),
            owned=(needs & numbers_kept).difference(*answers) if rules.join == "equal" else frozenset(),
            numbers_kept=numbers_kept,
            closes=not answers and not fitting.intersection(kept),
        )

    def _next_score(self, line: Line, answers: frozenset[Tile], kept: list[Tile]) -> float:
        rules = self.view.rules
        if not rules.multiple or rules.players > 2:
            return 0.0
        total = weights = 0.0
        for reply in line.distinct(rules, line.plays(rules, sorted(answers))):
            assert reply.tile is not None
            weight = self._chances.holds(self.next_seat, [reply.tile])
            scores = best_counts(rules, line.after(rules, reply), kept).values()
            total, weights = total + weight * max(scores, default=0), weights + weight
        return total / (weights or 1)

    def _reply(self, line: Line, answers: frozenset[Tile]) -> tuple[float, float]:
        best = best_counts(self.view.rules, line, answers)
        chance = points = 0.0
        for count in sorted(set(best.values()), reverse=True):
            as_good = [tile for tile in best if best[tile] >= count]
            before, chance = chance, self._chances.holds(self.next_seat, as_good)
            points += (chance - before) * count
        return chance, points
