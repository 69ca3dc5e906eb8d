import json

import pytest
from support import ROOT

import sawbones
from sawbones.importers import import_texts

MAUD = json.loads((ROOT / "examples/kettlewright.json").read_text())


def maud(**changes):
    return json.dumps(MAUD | changes)


def test_a_character_arrives_with_scores_weapons_scars_and_notes(imported):
    sheet = imported(maud(deprived=True, notes="Owes the toll.", id=7, image_url="x.webp"))["Maud"]
    scores = [(sheet[key]["current"], sheet[key]["max"]) for key in ("grit", "brawn", "agility", "mind")]
    assert scores == [(2, 5), (10, 12), (13, 13), (9, 9)]
    assert (sheet["npc"], sheet["armor"], sheet["deprived"]) == (False, 1, ["food"])
    assert sheet["weapons"] == [{"name": "Boat hook", "damage": "d8", "tags": ["bulky"]}]
    assert [scar["cause"] for scar in sheet["scars"]] == ["Rope burn across both palms"]
    assert sheet["notes"] == "Owes the toll.\nBackground: Ferrywoman\nItems: Oiled coat, Lantern"
    assert "items" in imported.report


@pytest.mark.parametrize("ruleset", ["grit", "boxes"])
@pytest.mark.parametrize("nulls", [[key] for key in MAUD] + [list(MAUD)])
def test_any_key_may_be_null(ruleset, nulls):
    game = sawbones.new(ruleset)
    import_texts(game, [("ferry.json", maud(**dict.fromkeys(nulls)))])
    assert [c.name for c in game.state.characters] == ["ferry" if "name" in nulls else "Maud"]


def test_half_a_score_gives_the_other_half_and_no_score_is_reported(imported):
    sheet = imported(maud(hp=None, strength_max=None, willpower=None, willpower_max=None))["Maud"]
    assert [tuple(sheet[key].values()) for key in ("grit", "brawn", "mind")] == [(5, 5), (10, 10), (10, 10)]
    assert "no willpower, so 10 stands in" in imported.report


@pytest.mark.parametrize(
    ("armor", "expected"), [("2", 2), (2, 2), (2.0, 2), ("2 (shield)", 2), ("", 0), (None, 0), ("0", 0)]
)
def test_armor_is_a_string_a_number_or_empty(imported, armor, expected):
    assert imported(maud(armor=armor, items=[]))["Maud"]["armor"] == expected


def test_items_count_only_if_carried_and_armor_stops_at_three(imported):
    items = [
        {"name": "Mail", "tags": ["2 Armor", "bulky"], "location": 0},
        {"name": "Helm", "tags": ["1 Armor", "bonus defense"]},
        {"name": "Shield", "tags": ["+1 Armor"]},
        {"name": "Snare", "tags": ["d6 STR"]},
        {"name": "Lance", "tags": ["d10"], "location": 1},
        {"name": "Twin knives (old)", "tags": ["petty", "d6 + d6", "Ignores Armor"]},
        {"name": None, "tags": None},
        None,
    ]
    sheet = imported(maud(armor="", items=items))["Maud"]
    assert sheet["armor"] == 3
    assert sheet["weapons"] == [
        {"name": "Twin knives (old)", "damage": "{d6,d6}kh", "tags": ["ignores armor"]}
    ]


def test_a_custom_name_is_used(imported):
    assert list(imported(maud(name="Custom", custom_name="Old Maud"))) == ["Old Maud"]


def test_a_custom_background_and_containers_are_kept_as_notes(imported):
    containers = [{"id": 0, "name": "Main", "slots": 10}, {"id": 1, "name": "Mule", "slots": 6}]
    text = maud(background="Custom", custom_background="Eel catcher", containers=containers, items=[])
    assert imported(text)["Maud"]["notes"] == "Background: Eel catcher\nContainers: Mule"


def test_under_boxes_what_has_no_place_is_reported():
    game = sawbones.new("boxes")
    report = "\n".join(import_texts(game, [("m.json", maud(hp=0, deprived=True))]).lines())
    assert game.show("Maud")["health"] == {"current": 5, "max": 5}
    assert all(word in report for word in ("strength", "armor", "deprived", "scars", "cannot be 0"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (maud(hp=[1]), r"\$\.hp"),
        (maud(hp="lots"), "'lots'"),
        (maud(hp=9), "above its maximum"),
        (maud(scars="cut\n" * 50_000), "at most 400 scars"),
        (maud()[:-9], "not valid JSON"),
        ('{"name": "a package"}', "neither a Kettlewright character"),
        (maud(notes="X").replace('"X"', "[" * 32 + "]" * 32), "32 levels"),
        ("[" * 1_000_000, "32 levels"),
    ],
    ids=range(8),
)
def test_bad_json_names_its_cause(imported, text, cause):
    with pytest.raises(sawbones.BadFile, match=cause):
        imported(text)


def test_brackets_in_text_are_not_nesting(imported):
    notes = '\\"' + "[{" * 100 + "\\"
    assert imported(maud(notes=notes))["Maud"]["notes"].startswith(notes)
