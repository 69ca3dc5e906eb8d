"""Commands, dice, undo and data through the server, with no browser."""

import base64
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from serving import BOXES, GRIT, PATH, ran, text
from support import ROOT, cli

import sawbones
from sawbones import rulesets
from sawbones.engine.fields import slots
from sawbones.web import table, views
from sawbones.words import slug

HIT = {"name": "Ada", "damage": "9"}


def shown(name=""):
    return cli(f"show {name} --json").json


def upload(path):
    return [{"name": Path(path).name, "data": base64.b64encode(Path(path).read_bytes()).decode()}]


def test_a_request_sent_many_times_at_once_applies_once(serve):
    served = serve("grit", *GRIT)
    with ThreadPoolExecutor(6) as pool:
        tries = pool.map(lambda _: served.gm.send_form("do/hit", HIT | {"damage": 2}, request="k"), range(6))
        assert len({response.text for response in tries}) == 1
    assert shown("Ada")["grit"]["current"] == 4


def test_a_key_belongs_to_whoever_sent_it(serve):
    served = serve("grit", *GRIT, "add Lurker --npc --hidden --grit 9")
    served.gm.send_form("do/hit", {"name": "Lurker", "damage": 2}, request="k")
    ada = served.player("Ada")
    for _ in range(2):
        assert "Ada loses 1 Grit" in ada.send_form("do/hit", {"damage": 1}, request="k").text
    assert shown("Ada")["grit"]["current"] == 5


def test_an_undo_aimed_at_a_stale_view_is_refused_and_a_retried_one_applies_once(serve):
    gm = serve("grit", *GRIT, "hit Ada 1", "hit Ada 2").gm
    assert gm.send_form("undo", {"version": 3}).status_code == 409
    assert shown("Ada")["grit"]["current"] == 3
    for _ in range(2):
        assert gm.send_form("undo", {"version": 4}, request="k").status_code == 200
    assert shown("Ada")["grit"]["current"] == 5


def test_a_stale_card_does_not_hit_whoever_has_a_longer_name(serve):
    gm = serve("grit", "add Rat-10 --npc --grit 5").gm
    assert gm.send_form("do/hit", {"name": "RAT-1", "damage": 1}).status_code == 409


def test_real_dice_are_asked_for_by_name_and_nothing_is_stored_until_the_last(serve):
    gm, dice = serve("grit", *GRIT).gm, []
    for sides, face in [(20, 15), (6, 2), (6, 4), (10, 5), (10, 5)]:
        reply = gm.send_form("do/hit", HIT, ask=True, dice=dice).json()
        assert reply["die"]["sides"] == reply["question"].count('name="face"') == sides
        assert shown()["version"] == 2
        dice = [*reply["dice"], reply["die"] | {"face": face}]
    assert dice[0]["label"] == "Brawn check"
    gm.send_form("do/hit", HIT, ask=True, dice=dice)
    (injury,) = shown("Ada")["injuries"]
    assert (injury["location"], injury["name"], injury["heals_in_minutes"]) == ("left-arm", "broken", 43200)


def test_one_die_can_be_left_to_the_program(serve):
    gm = serve("grit", *GRIT).gm
    dice = [
        {"label": "Brawn check", "sides": 20, "face": 20},
        {"label": "Location", "sides": 6, "face": None},
    ]
    reply = gm.send_form("do/hit", HIT, ask=True, dice=dice).json()
    assert reply["dice"][1]["face"] in range(1, 7)
    assert reply["die"]["label"] == "Severity"


def test_dice_thrown_for_one_thing_are_not_spent_on_another(serve):
    gm = serve("grit", *GRIT, "add Rat --npc --grit 9").gm
    attack = {"name": "Ada", "target": "Rat"}
    die = gm.send_form("do/attack", attack, ask=True).json()["die"]
    ran("injure Ada right-arm minor")
    assert gm.send_form("do/attack", attack, ask=True, dice=[die | {"face": 3}]).status_code == 409
    assert shown("Rat")["grit"]["current"] == 9


def test_a_step_that_would_kill_asks_first(serve):
    gm = serve("grit", *GRIT, "hit Ada 9 --rolls 20,2,1,1").gm
    assert "Let Ada die?" in gm.send_form("do/wait", {"duration": "1h"}).json()["question"]
    assert shown("Ada")["state"] == "critical"
    gm.send_form("do/wait", {"duration": "1h"}, yes=["Ada"])
    assert shown("Ada")["state"] == "dead"


def test_a_yes_covers_only_those_whom_the_question_named(serve):
    gm = serve("grit", *GRIT, "hit Ada 9 --rolls 20,2,1,1", "hit Bo 9 --rolls 20,2,1,1").gm
    assert (
        "Let Ada and Bo die?" in gm.send_form("do/wait", {"duration": "1h"}, yes=["Ada"]).json()["question"]
    )


def test_a_held_file_is_refused_in_words(serve, monkeypatch):
    monkeypatch.setattr(table, "BUSY_SECONDS", 0)
    gm = serve("grit", *GRIT).gm
    with sawbones.open(PATH) as other, other.store.transaction(write=True):
        assert gm.send_form("do/hit", HIT).json()["error"].startswith(f"{PATH} is held by another program")
    assert "Ada loses" in gm.do("hit", **HIT)


def test_the_route_behind_a_rest_gives_the_deprived_nothing(serve):
    gm = serve("grit", *GRIT, "hit Ada 4", "deprive Ada warmth").gm
    assert "warmth" in gm.do("rest-siesta", names="Ada")
    assert shown("Ada")["grit"]["current"] == 2


def test_the_odds_of_a_hit_are_exact_and_follow_a_house_rule(serve):
    gm = serve("grit", *GRIT).gm
    # Nine damage leaves Brawn 9, so 11 faces of the d20 fail, or 12 if a tie does.
    assert "Critical55.0%" in text(gm.send_form("odds/hit", HIT).json()["result"])
    gm.send_form("settings", {"tie_passes": []}).raise_for_status()
    assert "Critical60.0%" in text(gm.send_form("odds/hit", HIT).json()["result"])
    assert "cannot follow 2" in gm.send_form("odds/hit", HIT | {"damage": "2d"}).json()["result"]


def test_house_rules_come_from_a_file_and_a_bad_one_changes_nothing(serve):
    gm = serve("grit", *GRIT).gm
    refused = gm.send_form("house-rules", {"text": 'extends = "grit"\nbleed_ot = "5m"'})
    assert (refused.status_code, shown()["version"]) == (422, 2)
    assert "bleed_out" in refused.text
    gm.send_form("house-rules", files=upload(ROOT / "examples/deadly.toml")).raise_for_status()
    assert "Lung Pierced" in gm.get("rules").text
    Path("back.toml").write_text(gm.get("rules.toml").text, "utf-8")
    with sawbones.open(PATH) as game:
        assert sawbones.new("back.toml").state.rules == game.state.rules


def test_a_large_bestiary_is_searched_and_stays_off_the_screen(serve):
    gm = serve("grit", *GRIT).gm
    lines = {"text": "\n".join(f"Beast {n}: 4 HP, 11 STR, claws (d6)" for n in range(200))}
    assert "Would import 200" in gm.send_form("import", lines | {"dry_run": "true"}).text
    assert shown()["version"] == 2
    gm.send_form("import", lines)
    assert gm.get("").text.count("<article") == 2
    assert gm.send_form("creatures").json()["result"].count("<form") == 20
    assert gm.send_form("creatures", {"search": "T 199"}).json()["result"].count("<form") == 1
    gm.do("bring", name="Beast 199", count=2)
    gm.do("remove", names="Beast 199")
    assert gm.get("").text.count("<article") == 4


def test_an_export_restores_through_the_first_page(serve, tmp_path, monkeypatch):
    Path("kept.json").write_bytes(
        serve("boxes", *BOXES, "hit Bo 10", "wait 2h").gm.get("export/json").content
    )
    before, files = shown(), upload("kept.json")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    serve(None).gm.send_form("create", {"name": "Again"}, files=files).raise_for_status()
    assert shown() == before


def test_eight_writers_beside_the_server_all_land_and_reach_the_page(serve):
    served = serve("grit", "add Ada --grit 999 --brawn 9 --agility 9 --mind 9")
    script = (
        f"from sawbones import cli\nfor _ in range(10): assert not cli.run('hit Ada 1 -c {PATH}'.split())"
    )
    with served.player("Ada").watching() as updates:
        writers = [
            subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.DEVNULL) for _ in range(8)
        ]
        for _ in range(20):
            served.gm.do("hit", name="Ada", damage=1)
        assert [writer.wait() for writer in writers] == [0] * 8
        assert shown("Ada")["grit"]["current"] == 899
        assert any("<b>899</b>" in json.dumps(update) for update in updates)


LINES = st.sampled_from(
    [
        *(
            "hit Ada d10",
            "hit Bo 7",
            "attack Ada Rat",
            "tend Ada",
            "heal Bo",
            "wait 20m",
            "undo",
            "undo",
            "redo",
        ),
        *(
            "fight start",
            "fight next",
            "move Ada",
            "hide Rat",
            "reveal Rat",
            "remove Rat",
            "rest night --yes",
        ),
        *(
            "rename Bo Cy",
            "set track_rations=false",
            "rations Ada none",
            "injure Bo",
            "add Rat --npc --grit 4",
        ),
    ]
)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(LINES, min_size=10, max_size=30))
def test_views_kept_up_to_date_equal_views_drawn_afresh(pages_of_grit, lines):
    Path(PATH).unlink(missing_ok=True)
    ran(f"new {PATH} --rules grit --seed 1", *GRIT, "add Rat --npc --grit 4")

    def plain(view):
        return {
            name: [re.sub(r"step-\w+", "", part) for part in region.values()] for name, region in view.items()
        }

    with sawbones.open(PATH) as game:
        kept = views.Views(game, pages_of_grit)
        for line in lines:
            cli(line)
            fresh = views.Views(game, pages_of_grit)
            kept.catch_up()
            fresh.catch_up()
            for role in (0, *fresh.party):
                assert plain(kept.of(role)) == plain(fresh.of(role))


@pytest.fixture(scope="module")
def pages_of_grit():
    return views.Pages(rulesets.named("grit"))


@pytest.mark.parametrize(("rules", "party"), [("grit", GRIT), ("boxes", BOXES)])
def test_any_filled_form_is_done_or_refused_in_words(serve, rules, party):
    served = serve(rules, *party)
    words = st.sampled_from(["Ada", "Bo", "1", "3", "d6", "true", "", "head", "brawn", "1h"]) | st.text(
        max_size=6
    )

    @settings(max_examples=150)
    @given(st.data(), st.sampled_from(rulesets.named(rules).commands))
    def fill(data, command):
        names = st.sampled_from([*slots(command), "other"])
        values = data.draw(st.dictionaries(names, st.lists(words, max_size=2), max_size=4))
        assert served.gm.send_form(f"do/{slug(command.words)}", values).status_code in (200, 409, 422)
        assert served.gm.get(f"form/{slug(command.words)}", params=values).status_code == 200

    fill()
