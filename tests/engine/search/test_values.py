import itertools
import math
import random
import statistics
from collections import defaultdict

import pytest

from doublesix import IllegalMoveError, Round, Rules, bots
from doublesix.engine import analysis
from doublesix.engine.search import budget
from doublesix.engine.search.match_table import table_for
from doublesix.game.goal import goal_of
from doublesix.game.public import line_of
from tests.support.games import GAMES, LINE_GAMES, random_moments, random_rules, with_unseen_reshuffled
from tests.support.policy import chances_of, joint_chances


def distinct(round_):
    return line_of(round_).distinct(round_.rules, round_.legal_moves())


def net_points(round_, seat):
    side, sides = round_.rules.side_of(seat), round_.rules.sides
    return (round_.points[side] * sides - sum(round_.points)) / (sides - 1) * goal_of(round_.rules).direction


def expected(worlds, seat, styles, worth):
    """Plain expectimax: the weighted total over rounds that look alike to the seat."""
    first = worlds[0][0]
    if first.result:
        return sum(w * worth(r, seat) for r, w in worlds)
    if first.turn == seat:
        return max(
            total([(r.play(move), w) for r, w in worlds], seat, styles, worth) for move in distinct(first)
        )
    replies = ((r, w, chances_of(r, seat, styles[r.turn])) for r, w in worlds)
    after = [(r.play(move), w * chance) for r, w, each in replies for move, chance in each.items()]
    return total(after, seat, styles, worth)


def total(worlds, seat, styles, worth=net_points):
    alike = defaultdict(list)
    for round_, weight in worlds:
        alike[round_.view(seat)].append((round_, weight))
    return sum(expected(group, seat, styles, worth) for group in alike.values())


def best(found):
    return max(found.values, key=found.values.get)


def every_world(round_):
    """All the rounds that the seat to move cannot tell from this one, with their weights; and the styles."""
    rules, seat, view = round_.rules, round_.turn, round_.view(round_.turn)
    others = [other for other in range(rules.players) if other != seat]
    hidden = [tile for other in others for tile in round_.hands[other]]
    seen, worlds, styles = set(), [], dict.fromkeys(others, 0)
    for order in itertools.permutations(view.unseen, len(hidden)):
        swap = dict(zip(hidden, order, strict=True))
        hands = tuple(frozenset(swap.get(tile, tile) for tile in hand) for hand in round_.dealt.hands)
        if hands in seen:
            continue
        seen.add(hands)
        stock = set(rules.tiles).difference(*hands)
        again = Round.from_hands(rules, hands, stock, round_.leader)
        for move in round_.moves:
            again = again.play(move) if again and move in again.legal_moves() else None
        if again and again.view(seat) == view:
            joint = {other: joint_chances(again, other, seat) for other in others}
            weight = math.prod(each.sum() for each in joint.values())
            styles = {other: styles[other] + weight * each / each.sum() for other, each in joint.items()}
            worlds.append((again, weight))
    return worlds, {other: each / each.sum() for other, each in styles.items()}


def endgame(rules, most_hidden, seed, leader=0):
    while True:
        seed += 1000
        round_ = Round.deal(rules, seed, leader=leader)
        while not round_.result:
            hidden = sum(round_.hand_sizes) - round_.hand_sizes[round_.turn]
            if hidden <= most_hidden and len(distinct(round_)) > 1:
                return round_
            round_ = round_.play(random.Random(seed).choice(list(chances_of(round_))))


@pytest.mark.parametrize(
    ("rules", "most_hidden"),
    [
        (Rules.preset("block"), 2),
        (Rules.preset("block", players=3, hand_size=9), 4),
        (Rules.preset("dominican"), 5),
        (Rules.preset("all-fives", draw="none", hand_size=13), 3),
        (Rules.preset("gaple", block_winner="closer"), 4),
        (Rules.preset("fives-and-threes", hand_size=13, target=30), 3),
    ],
    ids=repr,
)
def test_small_endgames_match_plain_enumeration(rules, most_hidden):
    for seed in range(2):
        round_ = endgame(rules, most_hidden, seed)
        found = analysis.evaluate(round_.view(round_.turn), budget=4)
        worlds, styles = every_world(round_)
        assert found.exact
        for move in distinct(round_):
            plain = total([(r.play(move), w) for r, w in worlds], round_.turn, styles)
            assert found.values[move] == pytest.approx(plain / sum(w for _, w in worlds))
            assert found.error(move, best(found)) == 0


@pytest.mark.parametrize("next_lead", ["next-seat", "winner"])
@pytest.mark.parametrize("leader", [0, 1])
def test_a_round_is_worth_the_tables_chance_for_the_scores_and_the_lead_that_it_leaves(next_lead, leader):
    rules = Rules.preset("block", target=20, next_lead=next_lead)

    def match_won(round_, seat):
        leads = goal_of(rules).carried(round_).leader
        needs = [rules.target - round_.scores[side] for side in (leads, 1 - leads)]
        chance = needs[0] <= 0 if min(needs) <= 0 else float(table_for(rules).chances[*needs])
        return chance if seat == leads else 1 - chance

    round_ = endgame(rules, 2, 0, leader)
    view, (worlds, styles) = round_.view(round_.turn), every_world(round_)
    found = analysis.value_moves(view, distinct(round_), analysis.generator(0), 4, swing=1)
    for move, value in zip(found.moves, found.values, strict=True):
        plain = total([(r.play(move), w) for r, w in worlds], round_.turn, styles, match_won)
        assert value == pytest.approx(plain / sum(w for _, w in worlds), abs=1e-6)


def test_when_any_win_takes_the_match_the_expert_gives_up_points_for_a_surer_win():
    def match_won(round_, seat):
        return 0.5 if round_.points[0] == round_.points[1] else round_.result.winner == seat

    for seed in range(200):
        round_ = endgame(Rules.preset("block", target=1), 2, seed)
        view = round_.view(round_.turn)
        for_match, for_points = bots.make("expert", 0).choose(view), analysis.evaluate(view)
        if for_points.values[for_match] < for_points.values[best(for_points)] - 0.2:
            break
    worlds, styles = every_world(round_)
    surer, richer = (
        total([(r.play(move), w) for r, w in worlds], round_.turn, styles, match_won)
        for move in (for_match, best(for_points))
    )
    assert surer > richer


def test_sampling_comes_close_to_the_exact_values(monkeypatch):
    round_ = endgame(Rules.preset("partners"), 8, 0)
    view = round_.view(round_.turn)
    exact = analysis.evaluate(view, budget=4)
    monkeypatch.setattr(budget, "EXACT_SHARE", 0)
    sampled = analysis.evaluate(view)
    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.values == pytest.approx(exact.values, abs=1)


def test_the_stated_error_is_about_the_spread_between_seeds():
    view = Round.deal(Rules.preset("partners"), 3, leader=0).view(0)
    one, other = view.legal_moves()[:2]
    runs = [analysis.evaluate(view, seed, 0.1) for seed in range(150)]
    spread = statistics.stdev(run.values[one] - run.values[other] for run in runs)
    assert statistics.mean(run.error(one, other) for run in runs) == pytest.approx(spread, rel=0.35)


def test_every_legal_move_is_valued_under_any_rules():
    rng = random.Random(5)
    for seed in range(60):
        rules = Rules.preset(GAMES[seed]) if seed < len(GAMES) else random_rules(rng)
        for round_ in list(random_moments(Round.deal(rules, seed), rng))[:-1:6]:
            found = analysis.evaluate(round_.view(round_.turn), budget=0.005)
            assert set(found.values) == set(round_.legal_moves())
            assert found.moves == distinct(round_)
            assert all(found.error(move, best(found)) >= 0 for move in found.values)


@pytest.mark.parametrize("game", LINE_GAMES)
def test_the_policy_and_the_analysis_ignore_tiles_that_the_seat_cannot_see(game):
    rng = random.Random(game)
    for round_ in list(random_moments(Round.deal(Rules.preset(game), 1), rng))[2:-1:5]:
        other = with_unseen_reshuffled(round_, round_.turn, rng)
        assert chances_of(other) == chances_of(round_)
        values = [analysis.evaluate(r.view(r.turn), 7, 0.01).values for r in (round_, other)]
        assert values[0] == values[1]


def test_only_the_seat_to_move_has_moves_to_value():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        analysis.evaluate(Round.deal(Rules.preset("block"), 0, leader=0).view(1))


def test_a_round_whose_moves_are_all_forced_is_estimated_at_its_result():
    round_ = Round.from_hands(Rules.preset("block"), ["6-6 6-1", "5-4 3-3"])
    assert analysis.estimate(round_) == (15, 0)


def test_an_estimate_does_not_read_the_order_of_the_stock():
    rules = Rules.preset("draw", reserve=0)
    one, other = (Round.from_hands(rules, ["6-6 0-0", "5-5"], stock, 0) for stock in ("6-5 2-1", "2-1 6-5"))
    assert analysis.estimate(one, playouts=20_000) == pytest.approx(
        analysis.estimate(other, 1, 20_000), abs=0.2
    )
