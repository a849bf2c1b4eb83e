"""What the server tells the house-rules form."""

import random

import pytest

from doublesix import Rules
from doublesix.game.options import OPTIONS, write_value
from doublesix.game.presets import PRESETS
from doublesix.server.pages.house_rules import form_state
from doublesix.server.web import i18n


def state(game, language="en", **changes):
    typed = {name: write_value(value) for name, value in changes.items()}
    return form_state(game, typed, i18n.translations(language))


def fixes(form):
    return [fix["changes"] for fix in form["fixes"]]


@pytest.mark.parametrize("game", PRESETS)
def test_a_game_starts_from_its_own_rules(game):
    form = state(game)
    assert form["settled"]["values"] == Rules.preset(game).options
    assert form["settled"]["rules"] == {"players": Rules.preset(game).players}
    assert list(form["shown"].values()) == form["settled"]["sentences"]


def test_the_usual_hand_and_target_follow_the_number_of_players():
    values = state("all-fives", players=3)["settled"]["values"]
    assert (values["hand_size"], values["target"]) == (7, 200)


def test_an_option_that_no_longer_matters_is_hidden_and_dropped():
    assert "reserve" in state("block", draw="one", reserve=4)["shown"]
    form = state("block", reserve=4, target=50)
    assert "reserve" not in form["shown"]
    assert form["settled"]["rules"] == {"players": 2, "target": 50}


def test_a_clash_is_said_in_the_forms_words_with_each_way_out():
    form = state("all-fives", join="sum")
    assert form["settled"] is None
    assert form["problem"] == {
        "message": "“How tiles join: Adding up (Matador)” does not go with “Spinners: The first double”.",
        "options": ["join", "spinners"],
    }
    assert "spinners" in form["shown"]
    assert fixes(form) == [{"join": "equal"}, {"spinners": "none", "multiple": 0}]


def test_a_game_outside_its_usual_numbers_is_offered_a_hand_that_fits_the_set():
    form = state("muggins", players=5)
    assert "also needs “Tiles each”" in form["problem"]["message"]
    assert {"hand_size": 5} in fixes(form)


def test_leaving_the_pot_is_offered_with_a_target():
    assert {"draw": "until-fits", "target": 100} in fixes(state("auction", award="net"))


def test_a_bad_value_is_refused_with_the_valid_choices():
    assert state("block", target=0)["problem"]["message"].startswith(
        "“Points to win” cannot be “0”: it must be a whole number from 1 to"
    )
    assert "none, first, all" in state("block", spinners="many")["problem"]["message"]
    assert "«Tantos para ganar» no puede ser «0»" in state("block", "es", target=0)["problem"]["message"]


def test_any_choices_either_make_a_game_or_are_offered_changes_that_do():
    chance, clashes = random.Random(1), 0
    for _ in range(400):
        game, changes = chance.choice(list(PRESETS)), {}
        for option in chance.sample(list(OPTIONS.values()), chance.randint(1, 6)):
            least, most = option.limits
            numbers = [least, most, min(most, least + chance.randrange(12))]
            changes[option.name] = chance.choice([choice.value for choice in option.choices] or numbers)
        form = state(game, **changes)
        if form["settled"]:
            assert Rules.preset(game, **form["settled"]["rules"]).options == form["settled"]["values"]
            continue
        clashes += 1
        assert form["fixes"], (game, changes)
        assert all(state(game, **changes | fix)["settled"] for fix in fixes(form))
    assert 100 < clashes < 300
