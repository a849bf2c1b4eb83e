"""The shipped puzzles, the tool that makes them, and which comes next."""

from collections import Counter

import pytest

from doublesix import bots
from doublesix.game.public import alike, line_of
from doublesix.server.puzzles import collection
from doublesix.server.puzzles.choosing import Wanted, choose, suited
from doublesix.server.puzzles.collection import DIFFICULTIES, GAMES, shipped
from tools import make_puzzles

PUZZLES = [*shipped().values()]


def of(difficulty, count):
    return [puzzle.id for puzzle in PUZZLES if puzzle.difficulty == difficulty][:count]


def test_every_game_has_puzzles_of_every_difficulty_and_no_two_share_an_id():
    assert len(PUZZLES) == len(collection.read(collection.FILE)) >= 300
    sorts = Counter((puzzle.game, puzzle.difficulty) for puzzle in PUZZLES)
    assert min(sorts[game, difficulty] for game in GAMES for difficulty in DIFFICULTIES) >= 10
    assert {puzzle.theme for puzzle in PUZZLES} == {"weight", "suit", "knock", "count", "partner", "fives"}


def test_ids_stay_as_players_histories_and_links_have_them():
    assert [(puzzle.id, puzzle.game, puzzle.seed) for puzzle in PUZZLES[:2]] == [
        ("e140502d", "block", 1),
        ("b70a04a2", "draw", 1),
    ]


def test_each_puzzle_prices_every_move_has_one_clear_answer_and_most_defeat_greedy():
    defeated = 0
    for puzzle in PUZZLES:
        view = puzzle.view
        assert set(puzzle.losses) == set(map(str, line_of(view).distinct(view.rules, view.legal_moves())))
        best, *others = puzzle.losses.values()
        assert best == 0 < make_puzzles.MARGIN <= min(others)
        answer = view.parse_move(puzzle.answer)
        assert puzzle.difficulty == make_puzzles.difficulty(view, answer)
        defeated += not alike(view, answer, bots.make("greedy").choose(view))
    assert defeated > 0.7 * len(PUZZLES)


def test_the_tool_makes_the_first_puzzle_again_and_its_file_reads_back(tmp_path):
    made = make_puzzles.next_puzzle("block", [], 80)
    collection.write(tmp_path / "puzzles.csv", [made])
    assert collection.read(tmp_path / "puzzles.csv") == [made]
    assert (made.id, made.answer) == (PUZZLES[0].id, PUZZLES[0].answer)


def test_the_tool_refuses_a_position_whose_best_move_is_only_a_little_better():
    view = PUZZLES[0].view
    lead = [*PUZZLES[0].losses.values()][1]
    check = make_puzzles.PROOFS[0]
    assert make_puzzles.clear_losses(view, check._replace(margin=lead - 1))
    assert not make_puzzles.clear_losses(view, check._replace(margin=lead + 1))


@pytest.mark.parametrize(
    ("solved", "missed", "difficulty"),
    [
        ([], [], "easy"),
        (of("easy", 2), [], "easy"),
        (of("easy", 3), [], "medium"),
        (of("easy", 20), [], "medium"),
        (of("easy", 3) + of("medium", 3), [], "hard"),
        (of("easy", 3), of("hard", 5), "medium"),
        (of("easy", 3), of("medium", 1), "easy"),
        (of("hard", 30), of("medium", 2), "medium"),
    ],
)
def test_difficulty_follows_the_player(solved, missed, difficulty):
    history = dict.fromkeys(solved, True) | dict.fromkeys(missed, False) | {"withdrawn": True}
    assert suited(history) == choose(Wanted(), history, None).difficulty == difficulty


def test_a_newcomer_meets_only_the_games_of_the_first_lesson():
    assert {choose(Wanted(), {}, None).game for _ in range(30)} <= {"block", "draw"}


def test_none_is_repeated_until_all_are_tried_and_then_the_missed_come_first():
    wanted, history = Wanted("knock", "draw"), {}
    fitting = {puzzle.id for puzzle in PUZZLES if (puzzle.theme, puzzle.game) == ("knock", "draw")}
    for turn in range(len(fitting)):
        history[choose(wanted, history, None).id] = turn != 2
    first, _, missed, *_ = history
    assert set(history) == fitting
    assert (choose(wanted, history, None).id, choose(wanted, history, missed).id) == (missed, first)
