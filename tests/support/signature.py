"""What the engine does on set positions. `python -m tests.support.signature` records it afresh.

Processors round the network's sums differently, and in a sampled search one other digit can turn a playout.
So sampling runs with zero weights, where every move is equally likely on any processor. The shipped weights
are used only where nothing is drawn by them, and the test allows their figures a little rounding.
"""

import json
import zlib
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from doublesix import Round, Rules, bots, coach
from doublesix.engine import analysis, solver
from doublesix.engine.beliefs import sampling
from doublesix.engine.policy import weights
from doublesix.engine.search import baseline, budget
from doublesix.game.public import line_of

FILE = Path(__file__).parents[1] / "engine" / "signature.json"

RULES = [
    Rules.preset("block"),
    Rules.preset("draw"),
    Rules.preset("auction", hand_size=5, chips=8, rounds=2),
    Rules.preset("matador"),
    Rules.preset("muggins", target=40),
    Rules.preset("all-fives", hand_size=6, reserve=6),
    Rules.preset("five-up", multiple=3, draw="one", hand_size=7, target=45),
    Rules.preset("partners"),
    Rules.preset("dominican", hand_size=6, target=40),
    Rules.preset("cuban", hand_size=6),
    Rules.preset("partners", hand_size=6, award="net", tie="leader", block_winner="player", round_to=5),
    Rules.preset("block", players=3, hand_size=9, tie="lightest-tile", award="all"),
    Rules.preset("auction", players=3),
    Rules.preset("draw", players=5, top=9),
    Rules.preset("six-love", hand_size=6),
    Rules.preset("brazilian"),
    Rules.preset("gaple", hand_size=6),
    Rules.preset("fives-and-threes", target=20),
    Rules.preset("bergen"),
]
TRAINS_AND_FEET = [
    Rules.preset("mexican-train"),
    Rules.preset("mexican-train", players=2, top=6, hand_size=7, opening="chain", after_double="any"),
    Rules.preset("chicken-foot"),
    Rules.preset("chicken-foot", players=2, top=6, hand_size=7),
]


def choices(rules, seed):
    """The moments of a random round at which the seat to move has a real choice."""
    round_, bot, found = Round.deal(rules, seed), bots.make("random", seed), []
    while round_.turn is not None:
        if len(_moves(round_)) > 1:
            found.append(round_)
        round_ = round_.play(bot.choose(round_.view(round_.turn)))
    return found


def _moves(facts):
    return line_of(facts).distinct(facts.rules, facts.legal_moves())


def _views(rules):
    """The first choice, one halfway and the last."""
    found = choices(rules, 1)
    return [round_.view(round_.turn) for round_ in (found[0], found[len(found) // 2], found[-1])]


def _endgames(rules):
    rounds = (round_ for seed in range(6) for round_ in choices(rules, seed)[-1:])
    views = [round_.view(round_.turn) for round_ in rounds]
    return [view for view in views if len(view.unseen) <= 7 and not view.bidding][:2]


@contextmanager
def _zero_weights():
    # The usual swing and the match tables are remembered, and are worked out with the weights.
    fresh = patch.object(analysis, "_usual_swing", analysis._usual_swing.__wrapped__)
    tables = patch.object(budget, "table_for", cache(budget.table_for.__wrapped__))
    with patch.object(weights, "_shipped", lambda _name: None), fresh, tables:
        yield


def _with_work(function, *arguments, **named):
    """The result, and the moves that the policy considered on the way."""
    made, make = [], sampling.new_policy
    with patch.object(sampling, "new_policy", lambda *network: made.append(make(*network)) or made[-1]):
        return function(*arguments, **named), sum(int(each.work) for each in made)


def solving(rules):
    rounds = choices(rules, 1)[:3:2] if rules.sides == 2 else []
    return [[value, _written(line), positions] for value, line, positions in map(solver.solve, rounds)]


def club(rules):
    rounds = (round_ for seed in range(3) for round_ in choices(rules, seed))
    return [_written(bots.make("club").choose(round_.view(round_.turn)) for round_ in rounds)]


def sampler(rules):
    def row(view):
        totals = baseline.try_moves(view, _moves(view)[:5], 50, analysis.generator(1))
        return [str(bots.make("sampler", 1).choose(view)), *totals.tolist()]

    return [row(view) for view in _views(rules)]


def deals(rules):
    def row(view):
        samples = sampling.sample_states(view, 300, analysis.generator(1))
        hands = samples.states["hands"][:, : rules.players].tolist()
        return [len(hands), samples.complete, zlib.crc32(str(hands).encode())]

    return [row(view) for view in _views(rules)]


def sampled_search(rules):
    def row(view):
        move, work = _with_work(bots.make("expert", 1, budget=0.2).choose, view)
        return [str(move), work]

    with _zero_weights():
        playouts = analysis.estimate(choices(rules, 1)[0], 1, 50)
        return [*map(row, _views(rules)), list(playouts)]


def endgame_search(rules):
    def row(view):
        found, work = _with_work(analysis.evaluate, view)
        return [work, *(found.values[move] for move in _moves(view))] if found.exact else []

    return [row(view) for view in _endgames(rules)]


def hint(rules):
    with _zero_weights(), patch("doublesix.coach.hints.BUDGET", 0.2):
        options = coach.hint(_views(rules)[1])
    return [[str(each.move), each.grade, each.points, each.error] for each in options]


def tracker(rules):
    return [[str(each.lacks), *each.chances] for each in coach.track(_views(rules)[2]).holdings]


def trains_search(rules):
    def row(view):
        found = analysis.evaluate(view, 1, 0.05)
        moves = (bots.make(name, 1, budget=0.05).choose(view) for name in ("sampler", "expert"))
        return [_written(moves), *(found.values[move] for move in _moves(view))]

    return [row(view) for view in _views(rules)]


def _written(moves):
    return " ".join(map(str, moves))


PARTS = {
    solving: RULES + TRAINS_AND_FEET,
    club: RULES + TRAINS_AND_FEET,
    **dict.fromkeys((sampler, deals, sampled_search, endgame_search, hint, tracker), RULES),
    trains_search: TRAINS_AND_FEET,
}
"""Each part, with the rules that it is recorded under."""


def main():
    def written(rows):
        return json.dumps(json.loads(json.dumps(rows), parse_float=lambda text: round(float(text), 6)))

    lines = [f'"{part.__name__} {rules}": {written(part(rules))}' for part in PARTS for rules in PARTS[part]]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
