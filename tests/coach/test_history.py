"""A review of a record that says who played each round, and which moves were made for a player."""

from doublesix import coach, records
from doublesix.coach.situation import read_situation
from tests.support.history import with_history


def test_a_move_by_the_clock_or_a_stand_in_is_nobodys_decision_or_mistake():
    record = with_history()
    told, untold = coach.review(record), coach.review(record.match, record.players)
    assert [[each.number for each in round_.decisions] for round_ in told.rounds] == [[1, 2], [], [1, 2]]
    ana, ben = told.rounds[1].splits
    plain = untold.rounds[1].splits[0]
    assert plain.own_mistakes < 0
    assert (ana.own_mistakes, ben.others_mistakes) == (0, 0)
    assert round(ana.deal + ana.luck, 1) == ana.result == plain.result
    assert told.rounds[0] == untold.rounds[0]
    assert [len(told.decisions(who)) for who in ("Ana", "Eli", 0, "Ben")] == [1, 1, 2, 2]


def test_advice_names_those_who_play_the_last_round():
    text = records.dumps(with_history())
    unfinished = text[: text.rindex("moves")] + 'moves = "5-5"\n'
    assert read_situation(unfinished).players == ("Eli", "Ben")
