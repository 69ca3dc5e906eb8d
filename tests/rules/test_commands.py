"""Who may give each command, and what the library assumes when an option is left out."""

import pytest
from rules.playing import BO, FOE, boxes, down

from sawbones import Forbidden, rulesets
from sawbones.engine.fields import slots

BEGIN = {
    "grit": lambda: down(BO, FOE, BO.replace("Bo", "Cy")),
    "boxes": lambda: boxes("add Cy --health 9", "add Foe --npc --health 9", "injure Bo"),
}


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        *(
            ("grit", line)
            for line in ("hit Bo 1", "attack Bo Foe", "check Bo mind", "move Bo", "tend Ada --by Bo")
        ),
        *(
            ("boxes", line)
            for line in ("hit Bo 1", "attack Bo Foe", "stakes Bo --allow dead", "describe Bo 1 cut")
        ),
    ],
)
def test_a_player_acts_as_their_own_character_and_no_other(rules, line):
    game = BEGIN[rules]()
    game.refuses(line, "only do that as Cy", Forbidden, player="Cy")
    assert game(line, player="Bo", ask=False) == game.campaign.undoable()


def test_a_player_who_names_nobody_sets_their_own_stakes_and_not_the_tables():
    game = boxes()
    game("stakes --allow dead", player="Bo")
    assert (game["Bo"]["stakes"]["allow"], game.campaign.show()["notices"]) == (["dead"], [])


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        *(("grit", line) for line in ("heal Bo", "rest siesta Bo", "rations Bo d20", "edit Bo --armor 9")),
        *(("boxes", line) for line in ("heal Bo", "rest downtime Bo", "cure Bo 1", "potential Bo 9")),
    ],
)
def test_recovery_and_corrections_are_the_gms(rules, line):
    BEGIN[rules]().refuses(line, "Only the GM", Forbidden, player="Bo")


@pytest.mark.parametrize("rules", BEGIN)
def test_a_flag_is_off_in_the_library_too_unless_it_is_given(rules):
    commands = rulesets.named(rules).commands
    assert {slot.default for c in commands for slot in slots(c).values() if slot.type is bool} == {False}


@pytest.mark.parametrize("rules", BEGIN)
def test_rests_travel_and_waiting_say_that_they_pass_time(rules):
    for command in rulesets.named(rules).commands:
        assert command.passes_time == command.words.startswith(("rest", "travel", "wait"))
