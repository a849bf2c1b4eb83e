"""A batch writes its observations in compiled code, so it is held against `env` move by move."""

import copy
import json
import pickle
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from doublesix import IllegalMoveError, Rules
from doublesix.batch import Batch, observe
from doublesix.env import env
from tests.support.command import doublesix
from tests.support.games import ENGINE_GAMES, GAMES, random_rules
from tests.support.standings import twisted_rules

BLOCK, TRAINS = Rules.preset("block"), Rules.preset("mexican-train")
BOTH_KERNELS = pytest.mark.parametrize("rules", [BLOCK, TRAINS], ids=["lines", "trains"])


def first_legal(batch):
    return batch.masks.argmax(1)


def run(batch, steps):
    """All that a batch shows over some steps."""
    return [
        (batch.turn, batch.observations, batch.masks, *batch.step(first_legal(batch))) for _ in range(steps)
    ]


def follow(rules, seed, rounds, size=2):
    """Plays each place's deals in an `env` of its own, and gives the rounds as they ended."""
    batch, rng, ended = Batch(rules, size, seed), random.Random(seed), []
    tables = [env(rules.game, **rules.options) for _ in range(size)]
    assert batch.moves == tables[0].moves
    done = [True] * size
    while len(ended) < rounds:
        actions = []
        for place, table in enumerate(tables):
            if done[place]:
                table.reset()
                table.unwrapped._round = dealt = batch.round(place)
                table.unwrapped.agent_selection = f"player_{dealt.turn}"
                assert dealt.moves == ()
            seen = table.last()[0]
            assert table.agent_selection == f"player_{batch.turn[place]}", rules
            assert np.flatnonzero(batch.observations[place] != seen["observation"]).size == 0, rules
            assert np.array_equal(batch.masks[place], seen["action_mask"]), rules
            if rng.random() < 0.03:
                assert batch.round(place) == table.unwrapped._round
            legal = np.flatnonzero(seen["action_mask"])
            # Two actions are often a choice of buying or not, and early knocks make the rarer auctions.
            actions.append(rng.choice(legal[:2] if rng.random() < 0.2 else legal))
            table.step(actions[-1])
        rewards, done = batch.step(actions)
        for place, table in enumerate(tables):
            assert list(rewards[place]) == list(table.rewards.values()), rules
            assert done[place] == table.terminations["player_0"], rules
            ended += [table.unwrapped._round] if done[place] else []
    return ended


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_as_env_plays_it(game):
    follow(Rules.preset(game), seed=1, rounds=4)


@pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.long)])
def test_so_are_random_house_rules(count):
    rng, seen = random.Random(count), set()
    for seed in range(count):
        rules = twisted_rules(rng) if seed % 4 else random_rules(rng, ENGINE_GAMES)
        for round_ in follow(rules, seed, rounds=3):
            seen |= {round_.result.reason, *(event.kind for event in round_.events)}
    assert seen >= {"domino", "blocked", "target", "draw", "pass", "bid", "no-bid", "lot", "stop"}


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("auction", chips=1000, top=9, players=8, hand_size=3),
        Rules.preset("five-up", top=9),
        Rules.preset("chicken-foot", top=12, toes=6, players=8, hand_size=11),
        Rules.preset("mexican-train", players=2, hand_size=45, opening="chain"),
        Rules.preset("mexican-train", players=2, hand_size=1, draw="none"),
    ],
    ids=["most bids", "most spinners", "most feet", "largest hands", "often blocked as dealt"],
)
def test_so_are_the_extremes(rules):
    follow(rules, seed=2, rounds=4)


@BOTH_KERNELS
def test_a_view_is_observed_as_the_batch_shows_it(rules):
    batch = Batch(rules, 3, seed=1)
    run(batch, 9)
    observation, mask, moves = observe(batch.round(-1).view(batch.turn[-1]))
    np.testing.assert_array_equal(observation, batch.observations[2], strict=True)
    np.testing.assert_array_equal(mask, batch.masks[2], strict=True)
    assert (observation.dtype, mask.dtype, moves) == (np.float32, np.int8, batch.moves)


@BOTH_KERNELS
def test_a_seed_fixes_each_places_deals_whatever_the_size(rules):
    small, large = Batch(rules, 2, seed=-7), Batch(rules, 5, seed=np.int64(-7))
    for few, many in zip(run(small, 150), run(large, 150), strict=True):
        np.testing.assert_equal(few, tuple(array[:2] for array in many))
    batches = [Batch(rules, 3, seed) for seed in (0, 1, 2**80, None, None)]
    assert len({batch.round(place).dealt for batch in batches for place in range(3)}) == 15


@pytest.mark.parametrize("rules", [Rules.preset("block", first_lead="lot"), TRAINS], ids=["28", "91"])
def test_every_tile_is_as_likely_in_every_place_and_every_seat_leads(rules):
    batch = Batch(rules, 2000, seed=3)
    deals = [batch.round(place).dealt for place in range(2000)]
    counts = Counter(pair for hands, stock in deals for pair in enumerate(sum(hands, ()) + stock))
    tiles = len(rules.tiles) - (rules.layout != "line")
    even, freedom = len(deals) / tiles, (tiles - 1) ** 2
    chi_square = sum(count**2 for count in counts.values()) / even - len(deals) * tiles
    assert abs(chi_square * (tiles - 1) / tiles - freedom) < 4 * (2 * freedom) ** 0.5
    assert np.bincount(batch.turn) / 2000 == pytest.approx([1 / rules.players] * rules.players, abs=0.04)


@BOTH_KERNELS
@pytest.mark.parametrize("action", ["masked", -1, 2**14, 2**63 - 1, -(2**63)])
def test_an_illegal_action_names_its_round_and_changes_no_round(rules, action):
    batch, twin = Batch(rules, 4, seed=1), Batch(rules, 4, seed=1)
    actions = first_legal(batch)
    actions[3] = batch.masks[3].argmin() if action == "masked" else action
    with pytest.raises(IllegalMoveError, match=f"Action {actions[3]} .* round 3. The legal actions are"):
        batch.step(actions)
    np.testing.assert_equal(run(batch, 30), run(twin, 30))


@pytest.mark.parametrize(
    "actions", [None, 3, [], [1], [1, 2, 3], [[1], [2]], [[1], 2], [1.0, 2.0], [True, True], "ab", [1, 2**70]]
)
def test_misshapen_actions_are_refused(actions):
    batch = Batch(BLOCK, 2, seed=1)
    with pytest.raises(IllegalMoveError, match=r"must be integers of shape \(2,\), one for each round, not"):
        batch.step(actions)
    assert batch.round(0).moves == ()


def test_actions_may_be_any_integers_laid_out_in_any_way():
    forms = (list, np.uint8, np.uint64, lambda actions: np.repeat(actions, 2).astype(">i4")[::2])
    batches = [Batch(BLOCK, 3, seed=1) for _ in forms]
    for batch, form in zip(batches, forms, strict=True):
        batch.step(form(first_legal(batch)))
        assert batch.round(2).moves == batches[0].round(2).moves != ()


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: Batch("block"), TypeError, "Rules.preset"),
        (lambda: Batch(BLOCK, 0), ValueError, "size must be"),
        (lambda: Batch(BLOCK, 10**19), ValueError, "from 1 to 1,048,576"),
        (lambda: observe(Batch(BLOCK, 1).round(0)), TypeError, "not a Round"),
        (lambda: Batch(BLOCK, 1e3), ValueError, "size must be"),
        (lambda: Batch(BLOCK, seed=1.5), TypeError, "seed must be"),
        (lambda: Batch(BLOCK, 2).round(2), IndexError, "no round 2"),
        (lambda: Batch(BLOCK, 2).round(-3), IndexError, "no round -3"),
    ],
)
def test_bad_arguments_are_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


@BOTH_KERNELS
def test_the_arrays_are_the_callers_to_keep_or_to_spoil(rules):
    batch, twin = Batch(rules, 4, seed=1), Batch(rules, 4, seed=1)
    for kept in run(twin, 60):
        actions, shown = first_legal(batch), (batch.turn, batch.observations, batch.masks)
        np.testing.assert_equal(shown, kept[:3])
        for array in shown:
            array[:] = 1
        with pytest.raises(IllegalMoveError):
            batch.step(kept[2].argmin(1))
        np.testing.assert_equal(batch.step(actions), kept[3:])


@BOTH_KERNELS
def test_a_copy_or_a_pickle_goes_on_alike_and_apart(rules):
    batch = Batch(rules, 4)
    run(batch, 7)
    copies = [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    expected = run(batch, 100)
    for other in copies:
        np.testing.assert_equal(run(other, 100), expected)
        assert other.round(1) == batch.round(1)


def test_threads_that_share_a_batch_cannot_corrupt_it():
    batch = Batch(BLOCK, 512, seed=1)

    def play(_):
        for _ in range(100):
            with suppress(IllegalMoveError):
                batch.step(first_legal(batch))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(play, range(3)))
    for place in range(0, 512, 16):
        assert np.array_equal(
            observe(batch.round(place).view(batch.turn[place]))[0], batch.observations[place]
        )


FRESH = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
from doublesix import Round, Rules
from doublesix.batch import Batch, observe
observe(Round.deal(Rules.preset("block")).view(0))
assert "numba" not in sys.modules
import doublesix.engine.lines, doublesix.engine.warm_up
assert "doublesix.engine.batched" not in sys.modules
batch = Batch(Rules.preset("draw"), 2)
batch.step(batch.masks.argmax(1))
from doublesix.engine.batched.lines import _step
print(len(_step.signatures), sum(_step.stats.cache_hits.values()))
"""


def test_it_needs_no_pettingzoo_and_is_compiled_only_when_wanted_and_only_once():
    Batch(BLOCK, 1)
    done = subprocess.run([sys.executable, "-c", FRESH], capture_output=True, text=True)
    assert done.stdout.split() == ["1", "1"], done.stderr


@pytest.mark.long
def test_the_manuals_example_trains_a_bot_that_beats_greedy(tmp_path):
    manual = (Path(__file__).parent.parent / "docs" / "batch.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    [arguments] = re.findall(r"^\$ doublesix (.*)", manual, re.MULTILINE)
    (tmp_path / "learner.py").write_text(example, encoding="utf-8")
    subprocess.run([sys.executable, "-W", "error", "learner.py"], cwd=tmp_path, check=True)
    standing = json.loads(doublesix(*arguments.split(), "--json", cwd=tmp_path).stdout)
    assert standing["points"]["low"] > 0
