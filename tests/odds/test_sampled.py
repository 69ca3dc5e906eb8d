"""Simulation, and real play, against the exact answers."""

from collections import Counter
from random import Random
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, play

import sawbones
from sawbones import commands, odds
from sawbones.odds.answers import interval, percent


def near(share, chance, trials):
    """Within four standard errors."""
    return abs(share - chance) <= 4 * (chance * (1 - chance) / trials) ** 0.5 + 1e-9


def table(rules):
    game = sawbones.new(rules, seed=11)
    lines = {
        "grit": [
            'add Ada --grit 3 --brawn 7 --agility 9 --mind 9 --weapon "carbine (d10, bulky)" --weapon d6',
            "add Bo --grit 4 --brawn 6 --agility 9 --mind 9 --armor 1 --weapon d8",
            "injure Ada left-arm minor --days 3",
            "injure Ada head minor --days 3",
            "injure Bo head serious --days 9 --rolls 4",
            "add Wolf --npc --grit 4 --count 2",
            'add Wraith --npc --grit 3 --armor 1 --weapon "chill (d4, ignores armor)"',
        ],
        "boxes": [
            "add Ada --health 6 --boxes 2",
            "add Bo --health 8 --weapon d8",
            "hit Bo 9",
            "add Rat --npc --health 5 --boxes 2 --count 2 --weapon d12",
        ],
    }
    for line in lines[rules]:
        play(game, line)
    return game


def fight_by_commands(game, random):
    """One fight as a table would run it, taken back afterwards."""
    start = game.version
    game.do(commands.FightStart())

    def standing(npc):
        return [c.name for c in game.state.characters if c.npc == npc and game.ruleset.state(c) == "standing"]

    while standing(True) and standing(False):
        for name in game.show()["fight"]["order"]:
            party, foes = standing(False), standing(True)
            if party and foes and name in party + foes:
                play(game, f"attack {name} {foes[0] if name in party else random.choice(party)}", ask=False)
        game.do(commands.FightNext())
    result = not standing(True), game.show("Ada")["state"]
    for _ in range(game.version - start):
        game.undo()
    return result


@pytest.mark.parametrize("rules", ["grit", "boxes"])
def test_fights_run_command_by_command_agree_with_both_answers(rules):
    game, random, trials = table(rules), Random(5), 400
    results = [fight_by_commands(game, random) for _ in range(trials)]
    states = Counter(state for _, state in results)
    for answer in (odds.fight(game), odds.fight(game, method="simulate")):
        assert 0.2 < answer.party_wins < 0.8
        assert near(sum(won for won, _ in results) / trials, answer.party_wins, trials)
        for state, chance in answer.party[0].chances.items():
            assert near(states[state] / trials, chance, trials)


@pytest.mark.parametrize("rules", ["grit", "boxes"])
@pytest.mark.parametrize(("method", "trials"), [("simulate", 50_000), ("play", 3000)])
@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"surprised": True, "party_targeting": "random", "foe_targeting": "weakest"},
        {"party_targeting": "weakest", "foe_targeting": "first"},
    ],
)
def test_simulation_agrees_with_the_exact_answer(rules, method, trials, terms):
    game = table(rules)
    exact, rough = odds.fight(game, **terms), odds.fight(game, method=method, trials=trials, **terms)
    assert exact.exact and not rough.exact
    for key, chance in exact.chances_to_compare().items():
        assert near(getattr(rough, key), chance, trials)
    for share, chance in zip(rough.rounds[:4], exact.rounds[:4], strict=True):
        assert near(share, chance, trials)
    for sampled, member in zip(rough.party, exact.party, strict=True):
        for key in ("injured", "lost_limb", "dead_if_abandoned"):
            assert near(getattr(sampled, key), getattr(member, key), trials)


def test_past_the_budget_it_simulates_and_says_so():
    big = {
        "rules": "grit",
        "party": [{"grit": 6, "brawn": 12, "count": 6}],
        "foes": [{"grit": 3, "count": 12}],
    }
    answer = odds.fight(big, trials=2000)
    record = answer.record()
    assert record["exact"] is False and "Not exact" in str(answer)
    low, high = record["intervals"]["party_wins"]
    assert low < record["party_wins"] < high
    assert "dead_if_abandoned" in record["party"][0]["intervals"]
    assert odds.fight(big, trials=2000) == answer != odds.fight(big, trials=2000, seed=1)
    with pytest.raises(sawbones.Refused, match="exactly"):
        odds.fight(big, method="exact")


def test_a_fight_that_outlasts_the_simulation_is_reported_and_not_dropped():
    slow = {
        "rules": "grit",
        "party": [{"grit": 1, "brawn": 9, "armor": 9, "damage": "d100"}],
        "foes": [{"grit": 200, "armor": 99}],
    }
    answer = odds.fight(slow, method="simulate", trials=20)
    assert answer.unresolved == 1 and "still going" in str(answer)


@given(st.integers(0, 500), st.integers(1, 500))
def test_an_interval_ends_where_the_share_seen_is_two_standard_errors_away(wins, losses):
    trials = wins + losses
    low, high = interval(wins / trials, trials)
    assert low <= wins / trials < high
    for end in (low, high):
        away = NormalDist().inv_cdf(0.975) * (end * (1 - end) / trials) ** 0.5
        assert abs(wins / trials - end) == pytest.approx(away, abs=1e-6)


def test_the_possible_is_never_shown_as_impossible():
    assert [percent(p) for p in (0, 1e-9, 0.0004, 0.5, 1 - 1e-9, 1)] == [
        "0%",
        "<0.01%",
        "0.04%",
        "50.0%",
        ">99.99%",
        "100%",
    ]


AMBUSH = ROOT / "examples/odds/ambush.toml"


def test_a_campaign_of_one_fight_is_that_fight_with_the_abandoned_bleeding_out():
    fight, days = odds.fight(AMBUSH), odds.campaign(AMBUSH, days=2, every=5, trials=1500, workers=1)
    assert near(days.by_day[-1]["any_death"], fight.any_death_if_abandoned, 1500)
    assert near(days.by_day[-1]["all_dead"], fight.wipe_out, 1500)
    assert days.by_day[-1]["scars"] == pytest.approx(sum(member.scar for member in fight.party), abs=0.08)
    assert days.by_day[-1]["fights"] == 1


def test_a_campaign_is_the_same_on_any_number_of_cores():
    alone, shared = (odds.campaign(AMBUSH, days=60, trials=60, seed=3, workers=n) for n in (1, 2))
    assert alone == shared != odds.campaign(AMBUSH, days=60, trials=60, seed=4, workers=1)


def whittled(**more):
    """Each fight costs exactly 4 Grit, of 6. With 1 Brawn, any overflow kills."""
    party, foes = [{"grit": 6, "brawn": 1, "damage": "1", "rations": "none"}], [{"grit": 2, "damage": "4"}]
    return {"rules": "grit", "party": party, "foes": foes, **more}


def column(answer, key):
    return [day[key] for day in answer.by_day]


def test_rests_between_fights_need_food():
    assert column(odds.campaign(whittled(), days=4, every=2, trials=2), "deaths") == [0, 0, 0, 0]
    assert column(odds.campaign(whittled(), days=4, every=2, trials=2, fed=False), "deaths") == [0, 0, 1, 1]


def test_a_schedule_runs_in_order_and_a_long_rest_passes_over_fights():
    schedule = [{"every": 2}, {"day": 3, "do": "rest week", "comfortable": True}]
    answer = odds.campaign(whittled(schedule=schedule), days=12, trials=1)
    assert column(answer, "fights") == [1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3]
    twice = [{"day": 2, "recover": False}, {"day": 2}]
    assert column(odds.campaign(whittled(schedule=twice), days=3, trials=1), "deaths") == [0, 1, 1]


def test_a_boxes_campaign_recovers_overnight():
    source = {
        "rules": "boxes",
        "party": [{"health": 5, "damage": "1"}],
        "foes": [{"health": 30, "damage": "9"}],
    }
    answer = odds.campaign(source, days=5, every=1, trials=2)
    assert (column(answer, "fights"), answer.by_day[-1]["deaths"]) == ([1, 2, 3, 4, 5], 0)
    assert (column(answer, "wipe_outs")[-1], column(answer, "injuries")[0]) == (5, 3)


def test_one_who_is_dying_as_a_campaign_begins_is_tended():
    game = table("grit")
    play(game, "edit Ada --state critical")
    scenario = odds.Scenario.of(
        {"party": [{"name": "Ada"}, {"name": "Bo"}], "schedule": [{"day": 9, "foes": [{"grit": 1}]}]}, game
    )
    assert column(odds.campaign(scenario, days=2, trials=3), "deaths") == [0, 0]


def test_a_campaign_reports_its_stalemates():
    source = {
        "rules": "grit",
        "party": [{"grit": 5, "brawn": 9, "armor": 6}],
        "foes": [{"grit": 5, "armor": 6}],
    }
    answer = odds.campaign(source, days=4, every=2, trials=1)
    assert column(answer, "stalemates") == [1, 1, 2, 2] and "2.00 stalemates" in str(answer)


def test_a_party_with_nobody_standing_does_not_fight():
    party, foes = [{"health": 1, "boxes": 1, "damage": "1"}], [{"health": 30, "damage": "9"}]
    source = {"rules": "boxes", "party": party, "foes": foes, "schedule": [{"day": 1, "recover": False}] * 2}
    answer = odds.campaign(source, days=1, trials=1)
    assert (column(answer, "fights"), column(answer, "wipe_outs")) == ([1], [1])
