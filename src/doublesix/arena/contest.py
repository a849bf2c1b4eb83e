"""Plays duplicate deals: the same tiles again and again, with A on each side in turn."""

from __future__ import annotations

import hashlib
import time
from contextlib import nullcontext
from functools import cache
from typing import NamedTuple

from doublesix import bots, records
from doublesix.arena.entrants import Entrant, described, global_generators_seeded, why_illegal
from doublesix.arena.errors import BotError
from doublesix.arena.stalling import Watch
from doublesix.arena.standing import Clock, Standing, Tally
from doublesix.arena.statistics import Ratio
from doublesix.game.errors import DoublesixError
from doublesix.game.goal import goal_of
from doublesix.game.match import Match
from doublesix.game.messages import Message, quoted
from doublesix.game.public import line_of
from doublesix.game.round import Round
from doublesix.game.rules import Rules


class Contest(NamedTuple):
    a: Entrant
    b: Entrant
    rules: Rules
    whole_matches: bool
    deals: int
    seed: int

    def warm_up(self) -> None:
        """Load or compile the engine, so that no move is charged for it."""
        for entrant in (self.a, self.b):
            if entrant.built_in:
                _warm_up(entrant.name.partition("@")[0], self.rules)

    def play(self, deals: range) -> Tally:
        self.warm_up()
        tally = Tally()
        for deal in deals:
            tally = tally.plus(self.play_deal(deal))
        return tally

    def standing(self, tally: Tally) -> Standing:
        games = tally.wins.y
        return Standing(
            bots=(self.a.name, self.b.name),
            seed=self.seed,
            deals=tally.wins.deals,
            planned_deals=self.deals,
            rounds=tally.rounds,
            matches=games if self.whole_matches else 0,
            points=tally.points.estimate(),
            win_rate=tally.wins.share(),
            wins=tally.wins.x,
            losses=games - tally.wins.x - tally.ties - tally.unfinished,
            ties=tally.ties,
            unfinished=tally.unfinished,
            why_unfinished=tuple(sorted(tally.why_unfinished)),
            move_ms=(tally.a.milliseconds(), tally.b.milliseconds()),
            slowest_ms=(tally.a.slowest / 1e6, tally.b.slowest / 1e6),
        )

    def seed_for(self, *purpose: object) -> int:
        """Seeds go through a hash, so that a bot's says nothing about the deal's or another bot's."""
        digest = hashlib.sha256(" ".join(map(str, ("doublesix arena", self.seed, *purpose))).encode())
        return int.from_bytes(digest.digest()[:8]) >> 1

    def play_deal(self, deal: int) -> Tally:
        rules, seed = self.rules, self.seed_for("deal", deal)
        dealt = (
            Match.start(rules, seed) if self.whole_matches else Match((Round.deal(rules, seed, leader=0),))
        )
        net = wins = ties = rounds = 0
        times: tuple[list[int], list[int]] = ([], [])
        stops = []
        for side in range(rules.sides):
            match, why_stopped = _Seating(self, deal, side, times).play(dealt)
            stops += [why_stopped] if why_stopped else []
            for round_ in match.rounds:
                net += round_.points[side] * rules.sides - sum(round_.points)
            assert match.round.result is not None
            winners = match.winners if self.whole_matches else (match.round.result.winner,)
            wins += winners == (side,)
            ties += None in winners or (side in winners and len(winners) > 1)
            rounds += len(match.rounds)
        a, b = (Clock(Ratio.of(sum(spent), len(spent)), max(spent, default=0)) for spent in times)
        return Tally(
            Ratio.of(net * goal_of(rules).direction, rounds * (rules.sides - 1)),
            Ratio.of(wins, rules.sides),
            ties,
            rounds,
            a,
            b,
            len(stops),
            frozenset(stops),
        )


class _Seating:
    """One play of a deal, with A on `side`. Every seat gets a fresh bot, partners too."""

    def __init__(self, contest: Contest, deal: int, side: int, times: tuple[list[int], list[int]]) -> None:
        seats = range(contest.rules.players)
        self._contest = contest
        self._is_b = [contest.rules.side_of(seat) != side for seat in seats]
        self._entrants = [contest.b if is_b else contest.a for is_b in self._is_b]
        # 32 bits, the most that every common generator takes.
        self._seeds = [contest.seed_for("bot", deal, side, seat) % 2**32 for seat in seats]
        self._times = times

    def play(self, match: Match) -> tuple[Match, str | None]:
        """The match as it ended and, if it had to be stopped, why."""
        watch = Watch(match.rules)
        all_seeded = all(entrant.takes_seed for entrant in self._entrants)
        with nullcontext() if all_seeded else global_generators_seeded(self._seeds[0]):
            seated = [entrant.make(seed) for entrant, seed in zip(self._entrants, self._seeds, strict=True)]
            while True:
                while (seat := match.round.turn) is not None:
                    match = self._move(match, seat, seated[seat])
                if match.over or not self._contest.whole_matches:
                    return match, None
                if why := watch.why_stop(match.round):
                    return match, why
                match = match.next_round()

    def _move(self, match: Match, seat: int, bot: bots.Bot) -> Match:
        view = match.round.view(seat)
        started = time.thread_time_ns()
        try:
            move = bot.choose(view)
        except (Exception, SystemExit) as error:
            template = "{bot} (seat {seat}, seed {seed}, against {other}) raised {cause}."
            raise self._fault(match, seat, "bot_raised", template, cause=described(error)) from error
        spent = time.thread_time_ns() - started
        if _has_choice(match.round):
            self._times[self._is_b[seat]].append(spent)
        try:
            return match.play(move)
        except DoublesixError as error:
            template = (
                "{bot} (seat {seat}, seed {seed}, against {other}) played “{move}”, which is illegal: {cause}"
            )
            raise self._fault(
                match, seat, "bot_played_illegally", template, move=quoted(move), cause=why_illegal(error)
            ) from error

    def _fault(self, match: Match, seat: int, code: str, template: str, **params: str) -> BotError:
        names = tuple(f"{'AB'[is_b]}{place}" for place, is_b in enumerate(self._is_b))
        bot, other = self._entrants[seat], self._contest.a if self._is_b[seat] else self._contest.b
        message = Message(
            code, template, bot=bot.name, other=other.name, seat=seat, seed=self._seeds[seat], **params
        )
        return BotError(message, records.dumps(records.Record(match, names)))


def _has_choice(round_: Round) -> bool:
    legal = round_.legal_moves()
    if len(legal) == 1 or legal[0].tile != legal[-1].tile:
        return len(legal) > 1
    return len(line_of(round_).distinct(round_.rules, legal)) > 1


@cache
def _warm_up(name: str, rules: Rules) -> None:
    bot, round_ = bots.make(name, seed=0, budget=0.1), Round.deal(rules, 0, leader=0)
    while round_.turn is not None:
        round_ = round_.play(bot.choose(round_.view(round_.turn)))
