"""Whether the coach is right, and how long it takes: `python -m benchmarks.coach [PART...]`."""

import argparse
import itertools
import math
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from benchmarks import printing
from benchmarks.printing import margin, mean_and_margin
from doublesix import Match, Round, Rules, arena, bots, coach
from doublesix.bots.levels import LEVELS
from doublesix.coach.accuracy import Tally
from doublesix.coach.findings import FAULTS
from doublesix.coach.glance import ends_of, view_at_a_glance
from doublesix.coach.hints import LEAST_LOSS, Analysis
from doublesix.coach.level import SCALE, level_of
from doublesix.coach.reviewing import judge
from doublesix.coach.worth import scale as grade_scale
from doublesix.engine.warm_up import warm_up
from doublesix.game.public import line_of, position_of

SEED = 20_260_202
TRACKED_DEALS = {"block": 1000, "draw": 1000, "partners": 1000}
REVIEWED_DEALS = {"block": 60, "partners": 16, "all-fives": 14}
PAIRS = (("random", "club"), ("greedy", "expert"))
ARENA_ROUNDS = 10_000
BANDS = 10
GRADED_GAMES = ("block", "six-love", "gaple", "fives-and-threes", "mexican-train", "chicken-foot")
TIMED_GAMES = (
    ("block", 2),
    ("draw", 2),
    ("partners", 4),
    ("all-fives", 2),
    ("mexican-train", 8),
    ("chicken-foot", 4),
)
GRADED_DECISIONS = 300
GRADED_BOTS = ("random", "club", "expert")
LEVEL_GAMES = ("block", "draw", "partners", "chicken-foot")
LEVEL_MATCHES = 10
SLIPS = 0.4
"""How often the player called `careless` leaves `club`'s move for a random one."""


def moments(round_: Round, kinds: Sequence[str], seed: int) -> Iterator[Round]:
    """The round at every move, with a kind of bot for each side."""
    rules = round_.rules
    players = [bots.make(kinds[rules.side_of(seat)], seed + seat) for seat in range(rules.players)]
    yield round_
    while round_.turn is not None:
        round_ = round_.play(players[round_.turn].choose(round_.view(round_.turn)))
        yield round_


def row(*cells: object) -> None:
    print(printing.row([*map(str, cells)]), flush=True)


def header(*cells: str) -> None:
    printing.print_heading(cells)


def tracker(scale: float) -> None:
    """At one random moment of each deal, the chances said against what was held. Certainties are left out."""
    chance = random.Random(SEED)
    bands = defaultdict(list)
    certain = wrong = 0
    for game, deals in TRACKED_DEALS.items():
        rules = Rules.preset(game)
        for seed in range(SEED, SEED + round(deals * scale)):
            kinds = chance.choices(("random", "greedy", "club"), k=rules.sides)
            round_ = chance.choice(list(moments(Round.deal(rules, seed), kinds, seed))[:-1])
            for holding in coach.track(round_.view(round_.turn)).holdings:
                for number, said in enumerate(holding.chances):
                    held = any(number in tile for tile in round_.hands[holding.seat])
                    if said in (0, 1):
                        certain, wrong = certain + 1, wrong + (held != said)
                    else:
                        bands[int(said * BANDS)].append((said, held))
    header("chance", "cases", "said", "held")
    for band, cases in sorted(bands.items()):
        said, held = map(statistics.mean, zip(*cases, strict=True))
        row(
            f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", f"{len(cases):,}", f"{said:.1%}", f"{held:.1%}"
        )
    print(f"\nOf {certain:,} chances of 0 or 1, {wrong} were wrong.")


def reviews(game: str, scale: float) -> None:
    """Each deal is played twice, with the seats swapped. The split is that of the first bot of each pair."""
    rules = Rules.preset(game)
    losses: dict[str, list[float]] = {kind: [] for kind in LEVELS}
    header("game", "bots", "rounds", "result", "mistakes", "luck", "luck, by the arena")
    for pair in PAIRS:
        seeds = range(SEED, SEED + max(2, round(REVIEWED_DEALS[game] * scale)))
        result, mistakes, luck = zip(*(both_ways(rules, pair, seed, losses) for seed in seeds), strict=True)
        figures = *map(mean_and_margin, (result, mistakes, luck)), sharper_luck(rules, pair, mistakes)
        row(f"`{game}`", "`{}`, `{}`".format(*pair), 2 * len(seeds), *figures)
    header("loss a decision", *(f"`{kind}`" for kind in losses))
    row(f"`{game}`", *(mean_and_margin(each, ".2f") for each in losses.values()))


def both_ways(rules: Rules, pair: Sequence[str], seed: int, losses: dict[str, list[float]]) -> list[float]:
    """The first bot's mean result, mistakes and luck on one deal. Each decision's loss joins `losses`."""
    parts = []
    for side, kinds in enumerate((pair, pair[::-1])):
        *_, round_ = moments(Round.deal(rules, seed, leader=0), kinds, seed)
        [review] = coach.review(Match((round_,))).rounds
        split = review.splits[side]
        parts.append((split.result, split.own_mistakes + split.others_mistakes, split.deal + split.luck))
        for decision in review.decisions:
            loss = decision.played.loss if decision.played.grade in FAULTS else 0
            losses[kinds[rules.side_of(decision.seat)]].append(loss)
    return [statistics.mean(part) for part in zip(*parts, strict=True)]


def sharper_luck(rules: Rules, pair: tuple[str, str], mistakes: Sequence[float]) -> str:
    """Luck is the result less the mistakes, and quick bots can play enough rounds to pin the result down."""
    if "expert" in pair:
        return ""
    mean, _, high = arena.run(*pair, rules, rounds=ARENA_ROUNDS, seed=SEED).points
    assert mean is not None
    assert high is not None
    spread = math.hypot(high - mean, margin(mistakes))
    return f"{mean - statistics.mean(mistakes):+.2f} ± {spread:.2f}"


def decisions(rules: Rules) -> Iterator[Round]:
    """One in five of the real choices in match after match between `club` bots."""
    chance, player = random.Random(SEED), bots.make("club", SEED)
    for seed in itertools.count(SEED):
        match = Match.start(rules, seed)
        while not match.over:
            round_ = match.round
            if len(line_of(round_).distinct(rules, round_.legal_moves())) > 1 and chance.random() < 0.2:
                yield round_
            match = (
                match.next_round() if round_.result else match.play(player.choose(round_.view(round_.turn)))
            )


def grades(scale: float) -> None:
    """Each bot is asked the same decisions. Losses are in points of Block; `random` makes every move."""
    header("game", "blunder from", "`random`'s blunders", *(f"`{kind}`" for kind in GRADED_BOTS))
    for game in GRADED_GAMES:
        rules, blunders = Rules.preset(game), []
        losses: dict[str, list[float]] = {kind: [] for kind in GRADED_BOTS}
        for round_ in itertools.islice(decisions(rules), max(2, round(GRADED_DECISIONS * scale))):
            view = round_.view(round_.turn)
            analysis = Analysis(view, [""] * rules.players, 0)
            options = {move: analysis.option(move) for move in view.legal_moves()}
            blunders.append(statistics.mean(each.grade == "blunder" for each in options.values()))
            for kind, own in losses.items():
                made = options if kind == "random" else [bots.make(kind, SEED).choose(view)]
                loss = statistics.mean(options[move].loss * (options[move].grade in FAULTS) for move in made)
                own.append(loss / grade_scale(view))
        least = LEAST_LOSS["blunder"] * grade_scale(Round.deal(rules, SEED).view(0))
        share = f"{100 * statistics.mean(blunders):.0f}% ± {100 * margin(blunders):.0f}"
        row(f"`{game}`", f"{least:.3g}", share, *(mean_and_margin(each, ".2f") for each in losses.values()))


def glances(scale: float) -> None:
    """What the best move for the table alone gives up, as judged with the round's history."""
    header("game", "decisions", "same move", "loss a decision", "`club`'s loss")
    for game in ("mexican-train", "chicken-foot"):
        rules, found = Rules.preset(game), []
        own = (each.view(0) for each in decisions(rules) if each.turn == 0)
        for view in itertools.islice(own, max(2, round(GRADED_DECISIONS * scale))):
            seen = view_at_a_glance(
                rules,
                view.hand,
                ends_of(position_of(view)),
                others=view.hand_sizes[1:],
                stock=view.stock_size,
                number=view.number,
                scores=view.scores,
            )
            analysis = Analysis(view, [""] * rules.players, 1)
            moves = coach.hint(seen)[0].move, bots.make("club").choose(view)
            found.append([analysis.option(move).loss for move in moves])
        same = statistics.mean(loss == 0 for loss, _ in found)
        row(
            f"`{game}`",
            len(found),
            f"{same:.0%}",
            *(mean_and_margin(each, ".2f") for each in zip(*found, strict=True)),
        )


def tallied(rules: Rules, kind: str, seed: int) -> Tally:
    """Seat 0's decisions in a whole match, with `club` in every other seat."""
    match, chance, tally = Match.start(rules, seed), random.Random(seed), Tally()
    club, own = bots.make("club"), bots.make("random" if kind == "careless" else kind, seed)
    while not match.over:
        if match.round.result:
            match = match.next_round()
            continue
        view = match.round.view(match.round.turn)
        as_club = view.seat != 0 or (kind == "careless" and chance.random() >= SLIPS)
        move = (club if as_club else own).choose(view)
        if view.seat == 0 and (judgement := judge(view, move, [""] * rules.players)):
            tally += judgement.tally
        match = match.play(move)
    return tally


def placed(tally: Tally) -> str:
    level = level_of(tally)
    return f"{level.value:.2f} ({level.low:.2f} to {level.high:.2f}), {tally.accuracy}" if level else ""


def levels(scale: float) -> None:
    """Ten matches must put the bots in order. Each cell has the level, its interval and the accuracy."""
    seeds = range(SEED, SEED + max(1, round(LEVEL_MATCHES * scale)))
    header("game", "decisions a match", *(f"`{kind}`" for kind in SCALE), "in order")
    for game in LEVEL_GAMES:
        sums = [sum((tallied(Rules.preset(game), kind, seed) for seed in seeds), Tally()) for kind in SCALE]
        values = [level.value if level else math.nan for level in map(level_of, sums)]
        in_order = all(lower < higher for lower, higher in itertools.pairwise(values))
        each = round(statistics.mean(tally.decisions for tally in sums) / len(seeds))
        row(f"`{game}`", each, *map(placed, sums), "yes" if in_order else "no")


def intervals(scale: float) -> None:
    """Whether one match's interval holds the level of many, for a player who is no mark on the scale."""
    seeds = range(SEED, SEED + max(2, round(2 * LEVEL_MATCHES * scale)))
    tallies = [tallied(Rules.preset("draw"), "careless", seed) for seed in seeds]
    total, singles = sum(tallies, Tally()), [level for level in map(level_of, tallies) if level]
    whole = level_of(total)
    assert whole is not None
    held = sum(one.low <= whole.value <= one.high for one in singles)
    width = statistics.mean(one.high - one.low for one in singles)
    header("all matches", "single matches", "mean width", "intervals that hold it")
    row(placed(total), len(singles), f"{width:.2f}", held)


def timing(_scale: float) -> None:
    header("match", "players", "rounds", "moves", "processor time")
    for game, players in TIMED_GAMES:
        match, player = Match.start(Rules.preset(game, players=players), SEED), bots.make("club")
        while not match.over:
            round_ = match.round
            match = (
                match.next_round() if round_.result else match.play(player.choose(round_.view(round_.turn)))
            )
        start = time.process_time()
        coach.review(match)
        moves = sum(len(round_.moves) for round_ in match.rounds)
        row(f"`{game}`", players, len(match.rounds), moves, f"{time.process_time() - start:.1f} s")


PARTS: dict[str, Callable[[float], None]] = {
    "tracker": tracker,
    **{game: partial(reviews, game) for game in REVIEWED_DEALS},
    "grades": grades,
    "glances": glances,
    "levels": levels,
    "intervals": intervals,
    "timing": timing,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default, all"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of deals")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    warm_up()
    warm_up(Rules.preset("mexican-train"))
    for name in arguments.parts or PARTS:
        PARTS[name](arguments.scale)


if __name__ == "__main__":
    main()
