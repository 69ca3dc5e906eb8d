import json
import os
import sqlite3
import unicodedata
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from core.test_any_run import CAST, command_for
from support import ROOT, cli, play

import sawbones
from sawbones.campaign import archive
from sawbones.exporters import FORMATS
from sawbones.importers import import_texts, restore_text

RUNS = int(os.environ.get("SAWBONES_RUNS", 4))
STORIES = {
    "grit": [
        "add Zoë --grit 6 --brawn 12 --agility 11 --mind 10",
        "add Rat --npc --grit 2 --count 2",
        "hit Zoë 8 --rolls 20,2,3,5,5",
        "set tie_passes=false",
        "remove Rat-2",
        "wait 20m",
        "fight start",
    ],
    "boxes": [
        "add Zoë --brawn 2 --will 1",
        "add Rat --npc --health 2",
        "stakes --forbid dead",
        "hit Zoë 20 --injury 'a cut'",
        "set base_health=9",
        "remove Rat",
        "rest short",
    ],
}


def played(ruleset="grit", path=None):
    """A campaign whose log has every status."""
    game = sawbones.new(ruleset, path, seed=5)
    for number, line in enumerate(STORIES[ruleset]):
        play(game, line, request=f"key-{number}")
    for _ in range(2):
        play(game, "add Extra --npc --grit 1" if ruleset == "grit" else "add Extra --npc --health 1")
        game.undo()
    return game


def backup(game):
    return "".join(FORMATS["json"].write(game))


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        dump = {
            name: db.execute(f"SELECT * FROM {name}").fetchall()
            for name in ("state", "characters", "mentions")
        }
        return dump, db.execute("SELECT id, status, request, changes FROM log").fetchall()


@pytest.mark.parametrize("ruleset", STORIES)
def test_a_restored_campaign_is_identical_and_plays_on_alike(ruleset):
    with played(ruleset, "a.sawbones") as first, restore_text(backup(first), "b.sawbones") as second:
        assert {entry.status for entry in first.log(limit=None)} == {"done", "undone", "dropped", "record"}
        assert rows("b.sawbones") == rows("a.sawbones")
        assert backup(second) == backup(first)
        for step in (
            lambda game: game.redo(),
            lambda game: play(game, "hit Zoë 3d6", ask=False),
            *[lambda game: game.undo()] * 9,
        ):
            assert step(second) == step(first)
            assert (second.state, second.log(limit=None)) == (first.state, first.log(limit=None))
        assert second.state.characters == ()


@pytest.mark.parametrize("rules", ["grit", "boxes", ROOT / "examples/deadly.toml"], ids=range(3))
@pytest.mark.parametrize("seed", range(RUNS))
def test_whatever_play_makes_can_be_restored(rules, seed):
    game, random = sawbones.new(rules, seed=seed), Random(seed)
    scores = game.ruleset.add.sample(game.ruleset).split(" ", 2)[2]
    for who in CAST:
        play(game, f"add {who} {scores}")
    for _ in range(250):
        with suppress(sawbones.Refused, sawbones.Invalid):
            if random.random() < 0.1 and game.undoable().id > len(CAST):
                random.choice([game.undo, game.undo, game.redo])()
            game.do(command_for(game, random), yes=True)
    restored = restore_text(backup(game), None)
    assert game.version > 50
    assert (restored.state, restored.log(limit=None)) == (game.state, game.log(limit=None))


def test_a_name_that_an_editor_decomposed_can_still_be_typed():
    assert restore_text(unicodedata.normalize("NFD", backup(played())), None).show("Zoë")["name"] == "Zoë"


def test_house_rules_travel_with_the_export_however_it_is_laid_out():
    game = sawbones.new(ROOT / "examples/deadly.toml")
    text = json.dumps(json.loads(backup(game)), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert restore_text("\ufeff" + text, None).state == game.state


def test_links_are_never_exported():
    game = played()
    game.store.db.execute("INSERT INTO links VALUES (0, 'the-secret-token')")
    assert not any("the-secret-token" in "".join(each.write(game)) for each in FORMATS.values())


def test_a_slow_reader_holds_nothing_and_gets_one_moment(monkeypatch):
    monkeypatch.setattr(archive, "PAGE", 2)
    with played("grit", "a.sawbones") as game, sawbones.open("a.sawbones") as other:
        other.store.db.execute("PRAGMA busy_timeout = 0")
        expected, pieces = backup(game), []
        for piece in FORMATS["json"].write(game):
            pieces.append(piece)
            other.undo() if other.undoable() else play(other, "wait 1m")
    assert len(pieces) > 8
    assert "".join(pieces) == expected


def edited(path, value, ruleset="grit"):
    document = inner = json.loads(backup(played(ruleset)))
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        inner = inner[key]
    inner[last] = value
    return json.dumps(document)


def test_a_sound_edit_is_kept():
    assert restore_text(edited("characters.0.armor", 2), None).show("Zoë")["armor"] == 2


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", "other", "not the JSON"),
        ("version", 2, "Upgrade"),
        ("ruleset", "chess", "no ruleset"),
        ("seed", -1, "seed"),
        ("links", [], "unknown field"),
        ("rules.locations.0.roll", "1-2", "overlap"),
        ("rules.impaired_die", "dd", "impaired"),
        ("table.now", 10**30, "out of range"),
        ("table.now", 10**6, "already past"),
        ("characters.0.armour", 2, "Did you mean armor"),
        ("characters.0.armor", -1, "armor"),
        ("characters.0.state", "asleep", "not a state"),
        ("characters.0.rations", [7], "usage dice"),
        ("characters.0.grit.current", 7, "maximum"),
        ("characters.0.weapons.0.damage", "lots", "dice"),
        ("characters.0.injuries.0.days", "soon", "dice"),
        ("characters.0.name", "a\x1b[2J", "printable"),
        ("characters.1.name", "ZOË", "another character"),
        ("characters.1.id", 1, "another character"),
        ("characters.1.bestiary", True, "hidden"),
        ("log.1.entry.id", 9, "no gaps"),
        ("log.1.entry.status", "record", "target"),
        ("log.1.entry.events.0.about", [2**70], "out of range"),
        ("log.1.entry.arguments", json.loads('{"a":' * 40 + "1" + "}" * 40), "nested"),
        ("log.0.changes.0.0", "ruleset", "not to 'ruleset'"),
        ("log.0.changes.0.0", 2, "holds character 1"),
        ("log.0.changes.0.2.grit", None, "log entry 1"),
        ("log.3.changes.0.1", None, "log entry 4"),
    ],
)
def test_an_unsound_edit_is_named_and_makes_no_file(path, value, cause):
    with pytest.raises(sawbones.BadFile, match=cause):
        restore_text(edited(path, value), "b.sawbones")
    assert list(Path().iterdir()) == []


def test_a_character_with_no_boxes_is_refused():
    with pytest.raises(sawbones.BadFile, match="character 1"):
        restore_text(edited("characters.0.boxes", [], "boxes"), None)


def test_an_export_is_not_merged_into_a_campaign(game):
    with pytest.raises(sawbones.BadFile, match="whole campaign"):
        import_texts(game, [("b.json", backup(played()))])


def test_the_command_restores_only_into_a_new_file():
    played("grit", "a.sawbones").close()
    shown, text = cli("show --json").json, cli("export").out
    Path("backup.json").write_text(text, "utf-8")
    before = Path("a.sawbones").read_bytes()
    assert [cli(f"import backup.json {c}").status for c in ("", "-c a", "-c b --dry-run")] == [1, 1, 0]
    assert Path("a.sawbones").read_bytes() == before and not Path("b.sawbones").exists()
    Path("a.sawbones").unlink()
    assert cli("import backup.json --json").json["campaign"] == "backup.sawbones"
    assert cli("import - -c piped", stdin=text).status == 0
    assert cli("show --json -c backup").json == cli("show --json -c piped").json == shown


def test_export_overwrites_only_when_told_and_never_a_campaign():
    played("grit", "a.sawbones").close()
    Path("out.csv").write_text("mine")
    assert (cli("export -o out.csv").status, Path("out.csv").read_text()) == (1, "mine")
    assert cli("export -o out.csv --force --json").json == {"file": "out.csv", "format": "csv"}
    assert "Zoë" in Path("out.csv").read_text("utf-8")
    assert "Zoë" in cli("export --format csv --json").json["text"]
    assert [cli(f"export -o {to}").status for to in ("a.sawbones --force", "no/where.json", "story.md")] == [
        1,
        1,
        2,
    ]
    assert sorted(path.name for path in Path().iterdir()) == ["a.sawbones", "out.csv"]
