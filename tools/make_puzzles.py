"""Finds puzzles in games between bots, and adds them to the file that the server ships.

Every step is seeded and the file is the only state, so a run that was stopped carries on where it was.
"""

from __future__ import annotations

import argparse
import itertools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from doublesix import Move, Round, Rules, View, bots
from doublesix.coach import hints, reasons, tries
from doublesix.coach.effects import Effects
from doublesix.engine import analysis
from doublesix.game.public import alike, line_of
from doublesix.server.puzzles import collection
from doublesix.server.puzzles.collection import GAMES, Difficulty, Puzzle

MARGIN = hints.LEAST_LOSS["mistake"]
"""The points by which the answer must beat every other move, after `hints.CLEAR` standard errors are off."""
BUDGET = 20 * hints.BUDGET
SEEDS = (1, 2)

SHARES: dict[Difficulty, float] = {"easy": 0.22, "medium": 0.39, "hard": 0.39}
MOST_WITH_TWO_MOVES = 0.2
"""Of a game's puzzles. A guess solves half of these."""
MOST_FOR_ONE_REASON = 0.25


class Check(NamedTuple):
    budget: float
    seed: int
    margin: float
    errors: float
    """How many standard errors are taken off each lead."""


# The first two are cheap, and ask a little more, so that few positions fail the costly ones.
GLANCE = Check(0.1, 0, MARGIN + 0.5, 0)
SCREEN = Check(1.0, 0, MARGIN + 0.3, 1.5)
PROOFS = tuple(Check(BUDGET, seed, MARGIN, hints.CLEAR) for seed in SEEDS)


def clear_losses(view: View, check: Check) -> dict[Move, float] | None:
    """What each move gives up, best first, if the best is clearly so."""
    found = analysis.evaluate(view, check.seed, check.budget, to_target=False)
    best, *others = ranked = sorted(found.moves, key=lambda move: -found.values[move])
    losses = {move: found.values[best] - found.values[move] for move in ranked}
    clear = all(losses[move] - check.errors * found.error(move, best) >= check.margin for move in others)
    return losses if clear else None


def positions(game: str, seed: int) -> Iterator[View]:
    """Each real choice after the lead in the first round of a match between `club` bots, latest first."""
    rules, bot = Rules.preset(game), bots.make("club")
    round_, views = Round.deal(rules, seed), []
    while round_.turn is not None:
        views.append(round_.view(round_.turn))
        round_ = round_.play(bot.choose(views[-1]))
    for view in reversed(views[1:]):
        # Near the end of a match, points are no longer what a move is for.
        if len(view.hand) > 1 and len(_choices(view)) > 1 and not analysis.swing_of(view):
            yield view


def _choices(view: View) -> Sequence[Move]:
    return line_of(view).distinct(view.rules, view.legal_moves())


def _finds(name: str, view: View, answer: Move) -> bool:
    return alike(view, answer, bots.make(name).choose(view))


def difficulty(view: View, answer: Move) -> Difficulty:
    """By the weakest bot that finds the answer."""
    return "easy" if _finds("greedy", view, answer) else "medium" if _finds("club", view, answer) else "hard"


def main_reason(view: View, ranked: Sequence[Move]) -> str | None:
    """Why the answer beats the most tempting other move; None if the coach cannot say."""
    names, rival = [""] * view.rules.players, tries.rival(view, ranked)
    told = reasons.merits(Effects(view, 0), names, ranked[0], rival, measured=True)
    return told[0].code if told else None


def puzzle_at(view: View, seed: int, kept: Sequence[Puzzle], wanted: int) -> Puzzle | None:
    """The puzzle here, if there is one of a sort that this game's `kept` still lack."""
    two_moves = sum(len(each.losses) == 2 for each in kept)
    if len(_choices(view)) == 2 and two_moves >= MOST_WITH_TWO_MOVES * (len(kept) + 1):
        return None
    if not (glance := clear_losses(view, GLANCE)):
        return None
    answer = next(iter(glance))
    grade = difficulty(view, answer)
    if sum(each.difficulty == grade for each in kept) >= SHARES[grade] * wanted:
        return None
    reason = main_reason(view, [*glance])
    if not reason or sum(each.reason == reason for each in kept) >= MOST_FOR_ONE_REASON * wanted:
        return None

    screened = clear_losses(view, SCREEN)
    return proved(view, seed, answer) if screened and next(iter(screened)) == answer else None


def proved(view: View, seed: int, answer: Move) -> Puzzle | None:
    """The puzzle, if this answer passes the proofs and the coach can say why."""
    results = []
    for check in PROOFS:
        losses = clear_losses(view, check)
        if not losses or next(iter(losses)) != answer:
            return None
        results.append(losses)
    means = {move: sum(losses[move] for losses in results) / len(PROOFS) for move in results[0]}
    ranked = sorted(means, key=means.__getitem__)
    if not (reason := main_reason(view, ranked)):
        return None
    written = {str(move): round(means[move], 1) for move in ranked}
    moves = " ".join(map(str, view.moves))
    return Puzzle(view.rules.game, seed, moves, written, difficulty(view, answer), reason)


def rechecked(puzzles: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """Those whose answer today's engine proves too, with its figures. An id never gets another answer."""
    for puzzle in puzzles:
        if again := proved(puzzle.view, puzzle.seed, puzzle.view.parse_move(puzzle.answer)):
            yield again
        else:
            print(f"Withdrawn: {puzzle.id}, {puzzle.game}, whose answer was {puzzle.answer}.", flush=True)


def next_puzzle(game: str, kept: Sequence[Puzzle], wanted: int) -> Puzzle:
    """A deal gives one at most, so that none shows another's answer."""
    seeds = itertools.count(max((each.seed for each in kept), default=0) + 1)
    found = (puzzle_at(view, seed, kept, wanted) for seed in seeds for view in positions(game, seed))
    return next(filter(None, found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", type=Path, default=collection.FILE)
    parser.add_argument("--each", type=int, default=80, help="how many puzzles each game is to have")
    parser.add_argument("--minutes", type=float, default=25, help="of processor time, after which to stop")
    parser.add_argument("--recheck", action="store_true", help="first prove again those that the file has")
    args = parser.parse_args()

    puzzles = collection.read(args.file) if args.file.exists() else []
    if args.recheck:
        collection.write(args.file, puzzles := list(rechecked(puzzles)))
    while time.process_time() < 60 * args.minutes:
        kept = {game: [each for each in puzzles if each.game == game] for game in GAMES}
        game = min(GAMES, key=lambda game: len(kept[game]))
        if len(kept[game]) >= args.each:
            break
        puzzles.append(made := next_puzzle(game, kept[game], args.each))
        collection.write(args.file, puzzles)
        print(len(puzzles), game, made.seed, made.difficulty, made.reason, f"{time.process_time():.0f} s")


if __name__ == "__main__":
    main()
