"""A blocked round says why it was won, where the sides' totals do not."""

import pytest

from doublesix import Round, Rules


@pytest.mark.parametrize(
    ("game", "options", "hands", "said"),
    [
        (
            "cuban",
            {},
            ["6-6 5-4", "1-1", "1-0", "2-2"],
            "blocked, and the lightest hand (1) wins: 2 + 4 = 6",
        ),
        ("partners", {}, ["6-6 5-4", "1-1", "1-0", "2-2"], "blocked: 9 + 1 = 10"),
        (
            "block",
            {"tie": "leader", "award": "others"},
            ["6-6 2-2", "3-1"],
            "blocked, and a tie at 4 goes to the leader: 4",
        ),
        (
            "block",
            {"tie": "lightest-tile", "award": "others"},
            ["6-6 2-2", "3-0 1-0"],
            "blocked, and a tie at 4 goes to the lightest tile: 4",
        ),
    ],
)
def test_a_block_names_the_rule_that_decided_it(game, options, hands, said):
    result = Round.from_hands(Rules.preset(game, **options), hands, leader=0).play("6-6").result
    assert (str(result), result.explanation.code) == (said, "award")
