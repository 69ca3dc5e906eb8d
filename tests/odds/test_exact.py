"""Exact answers against reference figures, arithmetic and an independent icepool model."""

from collections import Counter
from unittest import mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import play

import sawbones
from bench import icepool_model as oracle
from bench.icepool_model import Foe, Member
from sawbones import odds
from sawbones.odds import blocks, exact
from sawbones.rulesets import grit

CLOSE = {"abs": 1e-9, "rel": 0}


def scenario(party, foes=(), **more):
    return {
        "rules": "grit",
        "party": [dict(zip(("grit", "brawn", "armor", "damage"), member, strict=False)) for member in party],
        "foes": [dict(zip(("grit", "armor", "damage"), foe, strict=False)) for foe in foes],
        **more,
    }


# The reference figures were computed with icepool 2.1.3, apart from this project's code.
@pytest.mark.parametrize(
    ("stats", "damage", "hits", "expected"),
    [
        ((6, 12, 0), "d8", 1, (0.88125, 0.11875, 0)),
        ((6, 12, 0), "d8", 3, (0.172716796875, 0.7957009096498843, 0.03158229347511574)),
        ((0, 2, 0), "d4", 1, (0.0125, 0.23310185185185187, 0.7543981481481481)),
        ((30, 18, 1), "2d6", 8, (0.08351899681127188, 0.8449329545002006, 0.07154804868852756)),
        ((200, 18, 0), "d6", 60, (0.3793237833025201, 0.6134799563755303, 0.007196260321949585)),
    ],
)
def test_grit_hits_match_the_reference(stats, damage, hits, expected):
    record = odds.hits(scenario([stats]), damage, hits).record()
    assert [record[state] for state in ("standing", "critical", "dead")] == pytest.approx(expected, **CLOSE)


@pytest.mark.parametrize(
    ("health", "damage", "hits", "defeated"),
    [(15, "2d6", 7, 0.3799833727381), (30, "3d12", 6, 0.6814662247907997)],
)
def test_boxes_hits_match_the_reference(health, damage, hits, defeated):
    chances = odds.hits({"rules": "boxes", "party": [{"health": health}]}, damage, hits).chances
    assert (chances["standing"], chances["defeated"]) == pytest.approx((1 - defeated, defeated), **CLOSE)


@pytest.mark.parametrize(
    ("party", "foes", "wins", "fates"),
    [
        (
            [(6, 12, 0, "d6")],
            [(8, 0, "d6")],
            0.7528288495270762,
            [(0.24653987916233028, 0.0006312713105935454)],
        ),
        (
            [(6, 12, 1, "d8"), (4, 10, 0, "d6")],
            [(5, 1, "d6"), (7, 0, "d8")],
            0.8820936225533097,
            [(0.16087008652996837, 0.0018640062423054009), (0.317819175588324, 0.009556300528111057)],
        ),
        (
            [(6, 12, 0, "d6"), (4, 10, 0, "d6"), (5, 9, 0, "d6")],
            [(5, 0, "d6")] * 3,
            0.9898779319455205,
            [
                (0.04792417150107589, 0.00011831517247875857),
                (0.14709703676832303, 0.00031114100345236),
                (0.10614396031471397, 0.0004475385311652093),
            ],
        ),
    ],
)
def test_fights_match_the_reference(party, foes, wins, fates):
    record = odds.fight(scenario(party, foes)).record()
    assert record["exact"] and record["unresolved"] < 1e-12
    assert record["party_wins"] == pytest.approx(wins, **CLOSE)
    for member, (critical, dead) in zip(record["party"], fates, strict=True):
        ends = member["standing"], member["critical"], member["dead"]
        assert ends == pytest.approx((1 - critical - dead, critical, dead), **CLOSE)


DICE = st.sampled_from(["d4", "d6", "d8", "d12", "2d4", "d6+1", "d8-2", "2d6kh"])
# A torso's minor injury is left out: Blood Loss would change the Grit that the model starts from.
CELLS = [
    (place, s) for place in oracle.LOCATIONS for s in oracle.SEVERITIES if (place, s) != ("torso", "minor")
]
SETTINGS = st.fixed_dictionaries(
    {
        "tie_passes": st.booleans(),
        "repeats": st.sampled_from(["location", "same-injury"]),
        "impaired_die": st.sampled_from(["d4", "2d4"]),
    }
)
TARGETING = st.sampled_from(["random", "first", "weakest"])


def members(most_grit, most_brawn):
    held = st.lists(st.sampled_from(CELLS), max_size=4, unique=True).map(tuple)
    stats = st.tuples(st.integers(0, most_grit), st.integers(1, most_brawn), st.integers(0, 1), DICE, held)
    return stats.map(lambda each: Member(*each, blind=("head", "serious") in each[4]))


def campaign_of(party, foes, house):
    """Injuries are given with consequences that change no score: a blind eye, a finger, a throat."""
    game = sawbones.new("grit", settings=house)
    for number, m in enumerate(party):
        play(
            game,
            f"add M{number} --grit {m.grit} --brawn {m.brawn} --agility 9 --mind 9 "
            f"--armor {m.armor} --weapon {m.damage}",
        )
        for place, severity in m.held:
            face = {"severe": [1 if "-" in place else 6], "serious": [3] if place == "head" else []}.get(
                severity, []
            )
            game.do(
                grit.Injure(f"M{number}", place, severity, days=None if severity == "severe" else 9),
                rolls=face,
                ask=True,
            )
    for number, foe in enumerate(foes):
        play(game, f"add F{number} --npc --grit {foe.grit} --armor {foe.armor} --weapon {foe.damage}")
    return game


def assert_same_prospects(ours, theirs):
    """`theirs` holds a chance for each (state, injury)."""
    for state in ("standing", "critical", "dead"):
        assert ours.chances[state] == pytest.approx(
            sum(p for (s, _), p in theirs.items() if s == state), **CLOSE
        )
    expected = Counter()
    for (_, injury), chance in theirs.items():
        if injury:
            expected[tuple(injury.split()[:2])] += chance
    found = {(i.location, i.severity): i.chance for i in ours.injuries}
    for cell in found.keys() | expected.keys():
        assert found.get(cell, 0) == pytest.approx(expected[cell], **CLOSE)
    assert ours.lost_limb == pytest.approx(sum(p for (_, i), p in theirs.items() if "lost" in i), **CLOSE)
    assert ours.permanent_injury == pytest.approx(
        sum(p for (_, s), p in expected.items() if s == "severe"), **CLOSE
    )
    scars = sum(p for (place, s), p in expected.items() if s != "minor" or place == "torso")
    assert ours.scar == pytest.approx(scars, **CLOSE)


@given(members(12, 18), DICE, st.integers(1, 6), SETTINGS)
@settings(max_examples=40)
def test_hits_on_the_wounded_match_icepool(member, damage, hits, house):
    theirs = Counter()
    die = oracle.hits(oracle.Grit(injuries=True, **house), member, damage, hits)
    for (state, _, _, injury), weight in die.items():
        theirs[state, injury] += weight / die.denominator()
    assert_same_prospects(odds.hits(campaign_of([member], [], house), damage, hits).last, theirs)


def assert_same_fight(ours, endings):
    assert ours.exact and ours.unresolved < 1e-12
    assert ours.party_wins == pytest.approx(
        sum(p for (_, foes, _), p in endings.items() if not any(foes)), **CLOSE
    )
    assert ours.wipe_out == pytest.approx(sum(p for (_, foes, _), p in endings.items() if any(foes)), **CLOSE)
    for number, chance in enumerate(ours.rounds, 1):
        assert chance == pytest.approx(
            sum(p for (_, _, round_), p in endings.items() if round_ == number), **CLOSE
        )


FOES = st.builds(Foe, st.integers(1, 4), st.integers(0, 1), DICE)


@given(
    st.lists(members(3, 3), min_size=1, max_size=2),
    st.lists(FOES, min_size=1, max_size=2),
    st.booleans(),
    TARGETING,
    TARGETING,
    SETTINGS,
)
@example(
    [Member(1, 2), Member(2, 1, 1, "d4"), Member(0, 3)], [Foe(3, 0, "d4")] * 3, True, "random", "weakest", {}
)
@example(
    [Member(2, 2, held=(("head", "minor"),)), Member(2, 2)],
    [Foe(4), Foe(2, 1), Foe(4)],
    False,
    "random",
    "first",
    {},
)
@settings(max_examples=25)
def test_fights_match_icepool(party, foes, surprised, party_targeting, foe_targeting, house):
    terms = {"surprised": surprised, "party_targeting": party_targeting, "foe_targeting": foe_targeting}
    ours = odds.fight(campaign_of(party, foes, house), **terms)
    detailed = len(party) * len(foes) <= 2
    endings = oracle.fight(oracle.Grit(injuries=detailed, **house), party, foes, **terms)
    assert_same_fight(ours, endings)
    deaths = {ending: [state[0] == "dead" for state in ending[0]] for ending in endings}
    assert ours.any_death == pytest.approx(sum(p for e, p in endings.items() if any(deaths[e])), **CLOSE)
    assert ours.any_death_if_abandoned == pytest.approx(
        sum(p for e, p in endings.items() if any(deaths[e]) or any(e[1])), **CLOSE
    )
    for number, member in enumerate(ours.party):
        assert member.dead_if_abandoned == pytest.approx(
            sum(p for e, p in endings.items() if deaths[e][number] or any(e[1])), **CLOSE
        )
        theirs = Counter()
        for (states, _, _), chance in endings.items():
            theirs[states[number][0], states[number][3]] += chance
        if detailed:
            assert_same_prospects(member, theirs)
        assert member.chances["dead"] == pytest.approx(
            sum(p for (s, _), p in theirs.items() if s == "dead"), **CLOSE
        )


@given(
    st.lists(st.tuples(st.integers(1, 5), st.integers(1, 3), DICE), min_size=1, max_size=2),
    st.lists(st.builds(Foe, st.integers(1, 8), st.just(0), DICE), min_size=1, max_size=2),
    TARGETING,
)
@settings(max_examples=15)
def test_boxes_fights_match_icepool(party, foes, targeting):
    source = {
        "rules": "boxes",
        "party": [{"health": health, "boxes": boxes, "damage": damage} for health, boxes, damage in party],
        "foes": [{"health": foe.grit, "boxes": 1, "damage": foe.damage} for foe in foes],
    }
    ours = odds.fight(source, foe_targeting=targeting)
    endings = oracle.fight(oracle.Boxes(), party, foes, foe_targeting=targeting)
    assert_same_fight(ours, endings)
    assert ours.any_death_if_abandoned == 0
    for number, member in enumerate(ours.party):
        assert member.injured == pytest.approx(
            sum(p for (states, _, _), p in endings.items() if states[number][2]), **CLOSE
        )


def test_days_to_heal_are_the_mean_of_the_table():
    # Of 36 face pairs: 12 minor at 5.5 days, 3 cracked skulls at 12 and 15 breaks at 31.
    answer = odds.hits(scenario([(0, 12)]), 3)
    assert answer.last.expected_days_to_heal == pytest.approx((12 * 5.5 + 3 * 12 + 15 * 31) / 30)


def test_a_permanence_check_on_injury_adds_permanent_injuries():
    # Brawn 12 falls to 9, so each check fails 11 times in 20; 1 injury in 6 is severe anyway.
    answer = odds.hits(scenario([(0, 12)], settings={"permanence_check": "on-injury"}), 3)
    assert answer.last.permanent_injury == pytest.approx(0.55 * (1 / 6 + 5 / 6 * 0.55))


def test_expected_hits_to_fall_counts_those_that_armor_stops():
    # Only a 4 gets through, and it takes three of those.
    source = {"rules": "grit", "foes": [{"grit": 3, "armor": 3}]}
    assert odds.hits(source, "d4").expected_hits_to_fall == pytest.approx(12)
    assert odds.hits(source, "d3").expected_hits_to_fall is None
    assert odds.hits(source, 3, ignore_armor=True).expected_hits_to_fall == 1


def test_the_odds_before_an_attack_count_a_blind_eye_and_a_bad_arm():
    game = campaign_of([Member(5, 9, 0, "d12", (("head", "serious"), ("right-arm", "minor")))], [Foe(3)], {})
    version = game.version
    assert odds.before(game, grit.Attack("M0", "F0")).chances["dead"] == pytest.approx(5 / 6 * 2 / 4)
    assert odds.before(game, grit.Attack("M0", "F0", arm="left")).chances["dead"] == pytest.approx(
        5 / 6 * 10 / 12
    )
    assert odds.before(game, grit.Hit("M0", "d10", to="brawn")).chances["dead"] == pytest.approx(2 / 10)
    assert game.version == version


@pytest.mark.parametrize(("method", "within"), [("exact", 1e-9), ("simulate", 0.04), ("play", 0.04)])
class TestStalemate:
    def test_armor_above_every_die_is_a_stalemate(self, method, within):
        answer = odds.fight(scenario([(5, 9, 6, "d6")], [(5, 6, "d6")]), method=method, trials=50)
        assert answer.stalemate == pytest.approx(1)
        assert (answer.party_wins, answer.unresolved, answer.expected_rounds) == (0, 0, None)
        assert answer.party[0].chances["standing"] == pytest.approx(1)
        assert "stalemate" in str(answer)

    def test_a_fight_can_stall_once_the_only_one_who_can_win_it_is_down(self, method, within):
        # The second member kills on a 4 and dies to any hit, which is aimed at them half the time.
        party, foes = [(5, 9, 6, "1"), (0, 1, 0, "d4")], [(1, 3, "d6")]
        answer = odds.fight(scenario(party, foes), method=method, trials=2000)
        wins = 0.25 / (1 - 0.75 * 0.5)
        assert (answer.party_wins, answer.stalemate) == pytest.approx((wins, 1 - wins), abs=within)
        assert answer.any_death_if_abandoned == pytest.approx(1 - 0.25 / 0.625, abs=within)


def test_one_who_is_already_down_takes_no_part_and_bleeds_in_a_wipe_out():
    game = campaign_of([Member(6, 12), Member(6, 12)], [Foe(8)], {})
    play(game, "edit M1 --state critical")
    answer = odds.fight(game)
    assert answer.party_wins == pytest.approx(0.7528288495270762, **CLOSE)
    assert answer.party[1].chances["critical"] == 1
    assert answer.party[1].dead_if_abandoned == pytest.approx(answer.wipe_out)


def test_the_paralysed_stand_but_do_not_attack():
    game = campaign_of([Member(6, 12)], [Foe(1)], {})
    play(game, "hit M0 9 --to agility")
    assert odds.fight(game).wipe_out == pytest.approx(1)


def test_four_against_four_is_exact():
    answer = odds.fight(scenario([(8, 14, 0, "d10")] * 4, [(5, 0, "d6")] * 4))
    assert answer.exact and answer.party_wins + answer.wipe_out == pytest.approx(1, **CLOSE)
    assert answer.party[0].chances["standing"] < 1


@given(
    st.lists(members(2, 2), min_size=3, max_size=3),
    st.lists(st.tuples(st.integers(1, 5), st.integers(0, 1)), min_size=1, max_size=2),
    st.sampled_from(["d4", "d8-2"]),
    st.booleans(),
    st.sampled_from(["random", "first"]),
)
@settings(max_examples=12)
def test_three_against_foes_who_attack_alike_match_icepool(party, foes, damage, surprised, targeting):
    foes, terms = [Foe(*each, damage) for each in foes], {"surprised": surprised, "foe_targeting": targeting}
    ours = odds.fight(campaign_of(party, foes, {}), **terms)
    endings = oracle.fight(oracle.Grit(), party, foes, **terms)
    assert_same_fight(ours, endings)
    for number, member in enumerate(ours.party):
        dead = sum(p for (states, _, _), p in endings.items() if states[number][0] == "dead")
        assert member.chances["dead"] == pytest.approx(dead, **CLOSE)


GRIT_MEMBER = {"grit": st.integers(0, 5), "brawn": st.integers(1, 6), "armor": st.sampled_from([0, 1, 2, 9])}
BOXES_MEMBER = {"health": st.integers(1, 4), "boxes": st.integers(1, 3)}


@pytest.mark.parametrize(
    ("rules", "member", "foe"), [("grit", GRIT_MEMBER, "grit"), ("boxes", BOXES_MEMBER, "health")]
)
@given(st.data(), DICE, TARGETING, st.sampled_from(["random", "first"]))
@settings(max_examples=12)
def test_pooling_the_hits_changes_no_figure(rules, member, foe, data, damage, party_targeting, foe_targeting):
    party = data.draw(st.lists(st.fixed_dictionaries(member | {"damage": DICE}), min_size=3, max_size=4))
    source = {"rules": rules, "party": party, "foes": [{foe: 4, "count": 2, "damage": damage}]}
    terms = {"party_targeting": party_targeting, "foe_targeting": foe_targeting, "method": "exact"}
    pooled = odds.fight(source, **terms)
    with mock.patch.object(exact, "POOLED_MEMBERS", ()):
        apart = odds.fight(source, **terms)
    for answer in (pooled, apart):
        assert answer.unresolved < 1e-12
    assert pooled.chances_to_compare() == pytest.approx(apart.chances_to_compare(), **CLOSE)
    assert pooled.rounds[:5] == pytest.approx(apart.rounds[:5], **CLOSE)
    for ours, theirs in zip(pooled.party, apart.party, strict=True):
        ours, theirs = ours.row(), theirs.row()
        for key in (ours.keys() | theirs.keys()) - {"name", "expected_days_to_heal"}:
            assert ours.get(key, 0) == pytest.approx(theirs.get(key, 0), **CLOSE)


def test_leaving_out_a_tables_zeros_changes_nothing():
    source = scenario([(8, 14, 2, "d8"), (7, 13, 1, "d6"), (8, 12, 0, "d6")], [(8, 1, "d4"), (6, 0, "d6")])
    banded = odds.fight(source)
    with mock.patch.object(blocks, "_WORTH_BANDS", 10**9):
        whole = odds.fight(source)
    assert banded.chances_to_compare() == pytest.approx(whole.chances_to_compare(), abs=1e-12)


def test_five_against_foes_who_attack_alike_is_exact():
    assert odds.fight(scenario([(8, 14, 1, "d8")] * 5, [(6, 1, "d8")] * 6)).exact


@pytest.mark.parametrize(("method", "within"), [("exact", 1e-9), ("simulate", 0.04), ("play", 0.04)])
@pytest.mark.parametrize(("can_act", "wins"), [(False, 1 / 4), (True, 1 - 3 / 4 * 3 / 6)])
def test_the_tended_attack_if_the_rules_let_them_act(method, within, can_act, wins):
    # Only a 4 or more kills the foe, whose first blow ends the fight.
    game = campaign_of([Member(0, 1, 0, "d4"), Member(6, 12)], [Foe(1, 3)], {"tended_can_act": can_act})
    play(game, "edit M1 --state tended")
    answer = odds.fight(game, method=method, trials=2000)
    assert (answer.party_wins, answer.wipe_out) == pytest.approx((wins, 1 - wins), abs=within)
    assert odds.fight(game, method=method, trials=200, surprised=True).party_wins == 0


def test_a_campaigns_surprise_counts_until_a_foe_has_used_it():
    game = campaign_of([Member(6, 12, 9)], [Foe(8)], {})
    play(game, "fight start --surprised")
    assert odds.fight(game) == odds.fight(game, surprised=True) != odds.fight(game, surprised=False)
    play(game, "attack F0 M0 --rolls 1")
    assert odds.fight(game) == odds.fight(game, surprised=False)
