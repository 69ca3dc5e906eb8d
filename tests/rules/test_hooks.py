"""What the odds ask of a ruleset gives the same as play."""

import pytest
from rules.playing import BO, FOE, boxes, grit

from sawbones.dice import Roller
from sawbones.engine.play import Play
from sawbones.engine.sheet import Wound


def asked(game, hook, name):
    campaign = game.campaign
    return getattr(campaign.ruleset, hook)(campaign.find(name), campaign.state.rules)


@pytest.mark.parametrize(
    ("begin", "faces"),
    [
        (lambda: grit(BO, "edit Bo --grit 1"), [6, 20, 2, 1, 3]),
        (lambda: boxes("add Ada --health 9", "hit Bo 10"), [6]),
    ],
)
def test_a_strike_and_what_is_suffered_are_an_attack(begin, faces):
    game = begin()
    campaign, dice = game.campaign, Roller(None, faces)
    ruleset, ada, bo = campaign.ruleset, campaign.find("Ada"), campaign.find("Bo")
    play = Play(ruleset, campaign.state, dice, dice.rolls)
    play.settle(ruleset.suffer(play, bo, ruleset.strike(play, ada, bo)))
    entry = game("attack Ada Bo", rolls=faces)
    assert play.state == campaign.state and campaign.find("Bo") != bo
    assert [event.text for event in play.events] == [event.text for event in entry.events]


def test_a_severe_injury_given_a_date_is_no_longer_counted_as_permanent():
    game = grit("injure Ada head severe --rolls 5", "retime Ada head 3d")
    assert asked(game, "wounds", "Ada")[0].days == 3


def test_the_odds_count_each_grit_injury_with_its_mean_duration():
    game = grit("injure Ada head minor --rolls 1", "injure Ada left-arm serious --rolls 1,1")
    game("injure Ada left-leg severe --rolls 4", "injure Ada right-leg severe --rolls 3")
    assert asked(game, "wounds", "Ada") == [
        Wound("concussed", "head", "minor", pytest.approx(5.5)),
        Wound("broken", "left-arm", "serious", pytest.approx(31), scar=True),
        Wound("mangled", "left-leg", "severe", None, scar=True, lost_limb=True),
        Wound("mangled", "right-leg", "severe", None, scar=True),
    ]
    assert game.campaign.ruleset.scars(game.campaign.find("Ada")) == 3


def test_the_odds_count_each_marked_box_as_lasting_a_downtime():
    game = boxes(*["injure Bo"] * 3, "cure Bo 1", downtime="12h")
    assert asked(game, "wounds", "Bo") == [Wound("box-2", days=0.5), Wound("defeated-box", days=0.5)]


def test_stamina_is_the_damage_that_someone_can_still_take():
    game = grit(f"{FOE} --brawn 9", "hit Ada 2")
    assert (asked(game, "stamina", "Ada"), asked(game, "stamina", "Foe")) == (4 + 12, 90)
    assert asked(boxes("edit Bo --boxes 4", "injure Bo", "hit Bo 5"), "stamina", "Bo") == 10 + 2 * 15


def test_an_injury_made_permanent_is_counted_as_never_healing():
    game = grit("injure Ada head minor --rolls 1", "permanence Ada head --rolls 20")
    assert asked(game, "wounds", "Ada") == [Wound("concussed", "head", "minor", None)]
