import random
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from typing import ClassVar

import numpy as np
import pytest

from doublesix import Round, Rules, arena, records
from doublesix.arena import workers
from doublesix.arena.contest import Contest
from doublesix.arena.entrants import enter
from doublesix.arena.standing import Tally
from doublesix.arena.statistics import Ratio
from tests.support.games import GAMES

BLOCK = Rules.preset("block")


def untimed(standing):
    return replace(standing, move_ms=None, slowest_ms=None)


@pytest.fixture
def spy():
    class Spy:
        made: ClassVar = []

        def __init__(self, seed):
            self.seed, self.views = seed, []
            self.made.append(self)

        def choose(self, view):
            self.views.append(view)
            return view.legal_moves()[0]

    return Spy


@pytest.mark.parametrize(
    ("game", "players"), [*((game, None) for game in GAMES), ("block", 3), ("auction", 4)]
)
def test_the_luck_of_the_deal_cancels_between_equal_bots(game, players):
    rules = Rules.preset(game, **({"players": players} if players else {}))
    standing = arena.run("greedy", "greedy", rules, rounds=12, seed=1)
    assert standing.points == (0, 0, 0)
    assert standing.wins * (rules.sides - 1) == standing.losses
    assert standing.wins + standing.losses + standing.ties == standing.rounds == 12


def test_swapping_the_bots_turns_the_result_round():
    one, other = (
        arena.run(*pair, BLOCK, rounds=200, seed=1) for pair in (("club", "greedy"), ("greedy", "club"))
    )
    assert one.points.mean != 0
    assert one.points == (-other.points.mean, -other.points.high, -other.points.low)
    assert (one.wins, one.losses, one.ties) == (other.losses, other.wins, other.ties)


def test_the_figures_are_those_of_the_rounds_played():
    rules = Rules.preset("block", players=3)
    contest = Contest(enter("club"), enter("greedy"), rules, False, 20, 4)
    nets, wins = [], 0
    for deal in range(20):
        for side in range(3):
            round_ = Round.deal(rules, contest.seed_for("deal", deal), leader=0)
            while (seat := round_.turn) is not None:
                bot = (contest.a if seat == side else contest.b).make(0)
                round_ = round_.play(bot.choose(round_.view(seat)))
            nets.append(round_.points[side] - (round_.points[side - 1] + round_.points[side - 2]) / 2)
            wins += round_.result.winner == side
    standing = arena.run("club", "greedy", rules, rounds=59, seed=4)
    assert (standing.deals, standing.rounds) == (20, 60)
    assert (standing.points.mean, standing.win_rate.mean) == pytest.approx((np.mean(nets), wins / 60))


def test_each_seating_gets_fresh_bots_with_their_own_seeds_and_a_free_lead(spy):
    rules = Rules.preset("partners")
    arena.run(spy, "greedy", rules, rounds=6, seed=1)
    assert [bot.views[0].seat for bot in spy.made] == [0, 2, 1, 3] * 3
    assert all(len({view.seat for view in bot.views}) == 1 for bot in spy.made)
    assert len({bot.seed for bot in spy.made} | {1}) == 13
    assert len(spy.made[0].views[0].legal_moves()) == 7
    for deal in range(3):
        hands = {tile for bot in spy.made[4 * deal : 4 * deal + 4] for tile in bot.views[0].hand}
        assert len(hands) == 28


def test_a_bots_seed_does_not_deal_its_hand(spy):
    arena.run(spy, "greedy", BLOCK, rounds=20, seed=1)
    for bot in spy.made:
        view = bot.views[0]
        assert Round.deal(BLOCK, bot.seed).view(view.seat).hand != view.hand


def test_matches_are_played_to_the_target(spy):
    standing = arena.run(spy, "greedy", Rules.preset("block", target=40), matches=6, seed=1)
    assert (standing.matches, standing.deals, standing.wins + standing.losses) == (6, 3, 6)
    assert len(spy.made) == 6
    assert standing.rounds >= sum(bot.views[-1].number for bot in spy.made) > 6


def test_bots_that_use_the_global_generators_repeat_and_leave_them_as_they_were():
    class Careless:
        def choose(self, view):
            moves = view.legal_moves()
            return moves[(random.randrange(99) + np.random.randint(99)) % len(moves)]

    before = random.getstate()
    one, other = (untimed(arena.run(Careless, "greedy", BLOCK, rounds=40, seed=1)) for _ in range(2))
    assert one == other
    assert random.getstate() == before


def test_a_bot_that_first_imports_numpy_as_it_moves_repeats_too(tmp_path):
    (tmp_path / "late.py").write_text(
        "class Late:\n"
        "    def choose(self, view):\n"
        "        import numpy\n"
        "        print(numpy.random.random())\n"
        "        return view.legal_moves()[0]\n"
    )
    command = [sys.executable, "-m", "doublesix", "arena", "late:Late", "greedy", "--rounds=2", "--seed=1"]
    one, other = (
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stderr for _ in range(2)
    )
    assert one == other != b""


def test_a_file_that_another_module_hides_is_told_to_change_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "code.py").write_text("from doublesix.bots.simple import Greedy")
    with pytest.raises(arena.ArenaError, match=r"another module named like code\.py, which hides it"):
        arena.run("code:Greedy", "greedy", BLOCK, rounds=2)


def test_a_games_name_is_no_rules():
    with pytest.raises(arena.ArenaError, match=r"Rules\.preset\('block'\), not 'draw'"):
        arena.league(["club", "greedy"], "draw", rounds=2)


def test_a_length_may_be_written_as_a_float():
    assert arena.run("greedy", "greedy", BLOCK, rounds=1e1).rounds == 10


def test_a_run_without_a_seed_reports_the_one_that_repeats_it():
    first = arena.run("random", "random", BLOCK, rounds=20)
    assert untimed(arena.run("random", "random", BLOCK, rounds=20, seed=first.seed)) == untimed(first)


def test_only_real_choices_are_timed():
    standing = arena.run("club", "greedy", Rules.preset("block", hand_size=1), rounds=4)
    assert standing.move_ms[0].mean is None


@pytest.mark.parametrize(
    ("answer", "code", "said"),
    [
        (lambda view: 1 / 0, "bot_raised", "ZeroDivisionError: division by zero (test_contests.py, line"),
        (lambda view: np.argmax([]), "bot_raised", "empty sequence (test_contests.py, line"),
        (lambda view: np.random.choice([]), "bot_raised", "(test_contests.py, line"),
        (lambda view: view.parse_move("x"), "bot_raised", "bid:3 (test_contests.py, line"),
        (lambda view: exit(3), "bot_raised", "SystemExit: 3"),
        (lambda view: view.unseen[0], "bot_played_illegally", "is not in your hand"),
        (lambda view: None, "bot_played_illegally", "“None”, which is illegal: choose must return one of"),
        (lambda view: 3, "bot_played_illegally", "“3”, which is illegal: choose must return one of"),
    ],
)
def test_a_faulty_bot_stops_the_run_with_the_record_that_reproduces_it(answer, code, said):
    asked = []

    class Faulty:
        def choose(self, view):
            asked.append(view)
            return answer(view) if view.number == 2 and len(view.moves) > 2 else view.legal_moves()[0]

    with pytest.raises(arena.BotError) as fault:
        arena.run("greedy", Faulty, BLOCK, matches=10, seed=1)
    assert fault.value.code == code
    assert said in str(fault.value)
    assert "against greedy" in str(fault.value)
    round_ = records.loads(fault.value.record).match.round
    assert round_.view(round_.turn) == asked[-1]


def test_memory_does_not_grow_with_the_number_of_deals():
    def peak(deals):
        def submit(batch):
            return lambda: (Tally(wins=Ratio(len(batch))), len(batch) / 1000)

        tracemalloc.start()
        try:
            assert (
                max(tally.wins.deals for tally in workers.tallies(deals, workers.Workers(submit, 8))) == deals
            )
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1_000_000)  # Fills Python's bounded lists of free tuples, which would count as growth.
    assert peak(1_000_000) < peak(10_000) + 50_000


@pytest.mark.parametrize(
    ("a", "options", "said"),
    [
        ("expret", {"rounds": 2}, "Choose from random, greedy"),
        ("expert@fast", {"rounds": 2}, "A budget is a number above 0"),
        ("expert@nan", {"rounds": 2}, "A budget is a number above 0"),
        ("expert@2000", {"rounds": 2}, r"^The budget must be above 0 and at most 1000, not 2000\.0\.$"),
        ("no_such_module:Bot", {"rounds": 2}, "No module named 'no_such_module'"),
        ("json:Bot", {"rounds": 2}, "has no Bot"),
        ("json:JSONDecoder", {"rounds": 2}, "not a class with a method choose"),
        ("bots/mine.py:Bot", {"rounds": 2}, "Write your bot as module:Class"),
        ("doublesix.bots.simple:Greedy@2", {"rounds": 2}, "takes no argument named budget"),
        ("club", {}, "either a number of rounds or"),
        ("club", {"rounds": 2, "matches": 2}, "either a number of rounds or"),
        ("club", {"rounds": 0}, "1 or more"),
        ("club", {"rounds": "10"}, "1 or more, not '10'"),
        ("club", {"matches": float("inf")}, "1 or more, not inf"),
        ("club", {"rounds": 2, "workers": 0}, "workers must be from 1"),
        ("club", {"rounds": 2, "workers": "2"}, "workers must be from 1 to 1024, not '2'"),
    ],
)
def test_a_contest_that_makes_no_sense_is_refused(a, options, said):
    with pytest.raises(arena.ArenaError, match=said):
        arena.run(a, "greedy", BLOCK, **options)
