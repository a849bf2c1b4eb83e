"""Shipped puzzles over HTTP."""

import io
import zipfile

import orjson
import pytest

from doublesix.game.public import alike
from doublesix.server import practice
from doublesix.server.puzzles.collection import GAMES, shipped
from doublesix.server.web.i18n import translations
from tests.support.device import Device

PUZZLES = [*shipped().values()]


@pytest.fixture
def ana(server):
    with Device(server) as device:
        yield device


def tried(device, puzzle, *, right):
    move = puzzle.answer if right else [*puzzle.losses][-1]
    reply = device.post(f"/api/puzzles/{puzzle.id}/tries", json={"move": move})
    assert reply.status_code == 200, reply.text
    return reply.json()


@pytest.mark.parametrize("game", GAMES)
def test_before_the_try_the_page_gets_only_what_follows_from_the_view(ana, game):
    posed = ana.get("/api/puzzles/next", params={"game": game, "difficulty": "hard"}).json()
    view, english = shipped()[posed["id"]].view, translations("en")
    position = practice.position(view, practice.names_for(view.rules, view.seat, english), english)
    assert set(posed) == {"id", "position", "game", "summary", "difficulty", "counts"}
    assert (view.rules.game, posed["difficulty"]) == (game, "hard")
    assert posed["position"] == orjson.loads(orjson.dumps(position))
    assert ana.get(f"/puzzles/{posed['id']}").text == ana.get("/puzzles").text


def test_looking_and_impossible_tries_show_no_answer_and_make_no_player(ana):
    puzzle = PUZZLES[0]
    assert ana.get("/api/puzzles/due").json() == {"due": 0}
    assert ana.get(f"/api/puzzles/{puzzle.id}/position").json()["counts"] == {"solved": 0, "due": 0}
    for move in (str(puzzle.view.unseen[0]), "banana", "", "x" * 500):
        reply = ana.post(f"/api/puzzles/{puzzle.id}/tries", json={"move": move})
        assert reply.status_code == 422
        assert puzzle.answer not in reply.text
    assert not ana.cookies


@pytest.mark.parametrize("puzzle", PUZZLES[:4], ids=GAMES)
def test_a_try_is_judged_and_every_move_gets_a_reason(ana, puzzle):
    right, wrong = tried(ana, puzzle, right=True), tried(ana, puzzle, right=False)
    assert (right["right"], right["tried"]["grade"], wrong["right"]) == (True, "best", False)
    assert {move["move"]: move["loss"] for move in wrong["moves"]} == puzzle.losses
    assert all(move["reason"].endswith(".") for move in wrong["moves"])
    assert (right["fault"], wrong["moves"][0]["tile"] in wrong["fault"]) == (None, False)
    assert right["theme"]["slug"] == puzzle.theme
    assert len(right["after"]["state"]["hand"]) == len(puzzle.view.hand) - 1


def test_the_answer_counts_on_either_of_two_like_ends(ana):
    puzzle, move = next(
        (puzzle, move)
        for puzzle in PUZZLES
        for move in puzzle.view.legal_moves()
        if str(move) != puzzle.answer and alike(puzzle.view, move, puzzle.view.parse_move(puzzle.answer))
    )
    assert ana.post(f"/api/puzzles/{puzzle.id}/tries", json={"move": str(move)}).json()["right"]


def test_only_the_first_try_of_a_day_counts(server, ana):
    tried(ana, PUZZLES[0], right=False)
    assert tried(ana, PUZZLES[0], right=True)["counts"]["solved"] == 0
    server.ask("move_time", days=1)
    assert tried(ana, PUZZLES[0], right=True)["counts"]["solved"] == 1
    assert tried(ana, PUZZLES[0], right=False)["counts"]["solved"] == 1


def test_three_solved_bring_a_harder_one_on_any_linked_device_until_erasure(server, ana):
    with Device(server) as phone:
        for device, puzzle in zip((ana, phone, phone), PUZZLES, strict=False):
            tried(device, puzzle, right=True)
        tried(phone, PUZZLES[0], right=False)
        posed = phone.join(ana).get("/api/puzzles/next").json()
    assert (posed["difficulty"], posed["counts"]["solved"]) == ("medium", 3)
    download = zipfile.ZipFile(io.BytesIO(ana.get("/me/data.zip").content))
    assert {row["puzzle"] for row in orjson.loads(download.read("puzzle_tries.json"))} == {
        puzzle.id for puzzle in PUZZLES[:3]
    }
    assert ana.delete("/api/me").is_success
    assert ana.get("/api/puzzles/next").json()["counts"]["solved"] == 0


def test_a_theme_can_be_chosen_and_a_sort_with_no_puzzles_is_refused(ana):
    assert shipped()[ana.get("/api/puzzles/next?theme=partner").json()["id"]].theme == "partner"
    assert ana.get("/api/puzzles/next?theme=partner&game=block").json()["code"] == "no_puzzle"
    assert ana.get("/api/puzzles/next?game=chess").status_code == 422
    assert ana.get("/puzzles/nothing").status_code == 404
