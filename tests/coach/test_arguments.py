import pytest

from doublesix import Match, Rules, RulesError, coach


def test_too_few_names_are_refused_before_a_reason_needs_one():
    match = Match.start(Rules.preset("block", players=3), seed=1)
    for ask, about in ((coach.hint, match.round.view(match.round.turn)), (coach.review, match)):
        with pytest.raises(RulesError, match="3 players, but 2 are named"):
            ask(about, ["Ana", "Ben"])
