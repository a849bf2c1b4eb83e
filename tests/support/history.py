"""A short match in which a seat changed hands and moves were made for a player."""

from doublesix import Match, Rules
from doublesix.records import Lineup, Record

BOTS = {"Eli": "club"}


def thrown_away_thrice():
    """In each round seat 0 passes over a score of 10 at move 2, and seat 1 then goes out."""
    hands = ["5-0 5-1", "5-5 1-1"]
    match = Match.from_hands(Rules.preset("all-fives"), hands, leader=1)
    for number in (1, 2, 3):
        match = match if number == 1 else match.next_round(hands)
        match = match.play("5-5").play("5-1").play("1-1")
    return match


def with_history():
    """Ana blundered in round 1 and the clock for her in round 2. The bot Eli had her seat in round 3."""
    lineups = {2: Lineup(["Ana", "Ben"], clock=[2], stand_in=[1]), 3: Lineup(["Eli", "Ben"], BOTS)}
    return Record(thrown_away_thrice(), ["Ana", "Ben"], lineups=lineups)
