"""The rules against two independent programs. Both skip knocks and count equal ends as one move."""

import random

import dominoes
import pytest

from doublesix import Round, Rules, Tile


def without_knocks(round_):
    while [str(move) for move in round_.legal_moves()] == ["pass"]:
        round_ = round_.play("pass")
    return round_


def by_tile_and_number(round_):
    """The legal moves as (tile, the number it is played against)."""
    return {(move.tile, move.end and move.tile.pips - move.facing): move for move in round_.legal_moves()}


def test_block_agrees_with_openspiel():
    peer = pytest.importorskip("open_spiel.python.games.block_dominoes")
    game, rules, rng = peer.BlockDominoesGame(), Rules.preset("block", award="others"), random.Random(1)
    for _ in range(500):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        round_ = Round.from_hands(
            rules, [[Tile(*map(int, tile)) for tile in hand] for hand in state.hands], leader=0
        )
        while not state.is_terminal():
            actions = {number: peer._ACTIONS[number] for number in state.legal_actions()}
            theirs = {
                (Tile(*map(int, action.tile)), action.edge): number for number, action in actions.items()
            }
            ours = by_tile_and_number(round_)
            assert (round_.turn, set(ours)) == (state.current_player(), set(theirs))
            choice = rng.choice(list(ours))
            state.apply_action(theirs[choice])
            round_ = without_knocks(round_.play(ours[choice]))
        assert (round_.turn, round_.points[0] - round_.points[1]) == (None, state.returns()[0])


def test_partners_agrees_with_the_dominoes_package():
    rules, rng = Rules.preset("partners", award="all"), random.Random(2)
    random.seed(2)  # The peer deals from the global generator.
    for _ in range(500):
        game = dominoes.Game.new()
        round_ = Round.from_hands(rules, [[Tile(*tile) for tile in hand] for hand in game.hands], leader=0)
        while game.result is None:
            ends = {True: game.board.left_end(), False: game.board.right_end()} if game.moves else {}
            theirs = {(Tile(*tile), ends.get(left)): (tile, left) for tile, left in game.valid_moves}
            ours = by_tile_and_number(round_)
            assert (round_.turn, set(ours)) == (game.turn, set(theirs))
            choice = rng.choice(list(ours))
            game.make_move(*theirs[choice])
            round_ = without_knocks(round_.play(ours[choice]))
        assert round_.result.reason == ("domino" if game.result.won else "blocked")
        assert round_.points[0] - round_.points[1] == game.result.points
