"""The command line with no terminal: statuses, JSON, bad input, and finding the campaign."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support import cli

SAWBONES = [sys.executable, "-m", "sawbones"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("hit Adda 3", 1, "Did you mean Ada?"),
        ("show Zzz", 1, "Nobody is called 'Zzz'"),
        ("log Zzz", 1, "Nobody is called 'Zzz'"),
        ("hit Ban 3", 1, "Bandit-1 or Bandit-2"),
        ("hit Ada 2d", 2, "dice like d8"),
        ("hit Ada 99999999d6", 2, "from 1 to 100 dice"),
        ("hit Ada 4d6k3", 2, "4d6kh3"),
        ("hit Ada '2d6 fire'", 2, "'fire' cannot follow 2d6"),
        ("hit Ada 2d6 fire", 2, "(fire)"),
        ("hit Ada 5 + 2d6", 2, "Put quotes round"),
        ("hit Ada -3", 2, "negative"),
        ("hit Ada 99999999999", 2, "too large"),
        ("hit Ada", 2, "For example: `sawbones hit Ada"),
        ("undo 2", 2, "It takes none"),
        ("status", 2, "See `sawbones --help`"),
        ("new other", 2, "--rules grit"),
        ("hit Ada 3 --ignore-armour", 2, "--ignore-armor"),
        ("hit Ada 3 --to brain", 2, "Did you mean brawn?"),
        ("hit Ada d6 --rolls 7", 1, "has no face 7"),
        ("hit Ada d6 --rolls 2,2", 1, "left over"),
        ("hit Ada d6 --rolls two", 2, "faces of dice"),
        ("hit Ada d6 --rolls ''", 2, "faces of dice"),
        ("hit Ada d6 --ask", 1, "No face was given"),
        ("add Cy --npc --grit -1", 2, "from 0 to 999"),
        ("add Cy --npc --grit 1 --count 1000000", 2, "from 1 to 200"),
        ("add ada --npc --grit 1", 1, "already someone called Ada"),
        ("add '' --npc --grit 1", 2, "name is empty"),
        ("add Cy --npc --grit 1 --will 2", 2, "--will"),
        ("attack Bo Ada", 1, "Bo is dead"),
        ("check Bo mind", 1, "Bo is dead"),
        ("wait -5m", 2, "negative"),
        ("wait 999999999d", 2, "100,000 days"),
        ("wait --until 25:00", 2, "time of day"),
        ("wait 1h --until 10:00", 2, "either"),
        ("rest week", 1, "--comfortable"),
        ("rest nap", 2, "siesta"),
        ("rest short", 2, "belongs to boxes"),
        ("fight next", 1, "fight start"),
        ("redo", 1, "nothing to redo"),
        ("hti Ada 3", 2, "Did you mean hit?"),
        ("set tie_pases=false", 2, "Did you mean tie_passes?"),
        ("set tie_passes", 2, "KEY=VALUE"),
        ("log -n 0", 2, "range"),
        ("new camp --rules grit", 1, "already exists"),
        ("demo camp", 1, "already exists"),
        ("new other --rules grti", 2, "Did you mean grit?"),
        ("new other --rules house.toml", 1, "Cannot read house.toml"),
        ("new other --rules grit --set colour=red", 2, "'colour'"),
        ("new nowhere/other --rules grit", 1, "Cannot create"),
        ("new '' --rules grit", 2, "cannot name a campaign"),
        ("new '\udcff' --rules grit", 2, "cannot name a campaign"),
        ("show -c missing", 1, "no campaign file missing.sawbones"),
        ("hit Ada 1 -c ''", 2, "-c is empty"),
        ("hit Ada 1 -yc other", 2, "Name one campaign"),
    ],
)
def test_bad_input_gets_one_clear_message_and_changes_nothing(game, line, status, cause):
    cli("hit Bo 99")
    before = Path("camp.sawbones").read_bytes()
    ran, as_json = cli(line), cli(f"{line} --json")
    assert (ran.status, ran.out) == (as_json.status, as_json.out) == (status, "")
    message = ran.err.splitlines()[-1]
    assert cause in message
    assert len(ran.err.splitlines()) == 1 + ("--ask" in line)
    assert json.loads(as_json.err.splitlines()[-1])["message"] == message
    assert (os.listdir(), Path("camp.sawbones").read_bytes()) == (["camp.sawbones"], before)


def test_new_does_not_shadow_a_file_of_that_very_name():
    Path("notes.txt").write_text("mine")
    assert "already exists" in cli("new notes.txt --rules grit").err
    assert os.listdir() == ["notes.txt"]


def test_a_campaign_from_a_newer_version_is_refused(game):
    with closing(sqlite3.connect("camp.sawbones")) as db:
        db.execute("PRAGMA user_version = 2")
    ran = cli("hit Ada 1")
    assert (ran.status, "newer Sawbones" in ran.err) == (1, True)


def test_with_no_terminal_time_that_would_kill_is_refused_by_name(dying):
    ran = cli("wait 1h", stdin="y\n")
    assert (ran.status, "Ada would die at 09:00" in ran.err, "--yes" in ran.err) == (1, True, True)
    assert json.loads(cli("rest night --json").err)["names"] == ["Ada"]
    assert cli("wait 59m").status == cli("wait 1m --yes").status == 0
    assert dying.show("Ada")["state"] == "dead"


def test_wait_until_goes_to_the_next_time_the_clock_shows_it(game):
    stops = [cli(f"wait --until {time} --json").json for time in ("9:30", "09:30", "00:00")]
    assert [(stop["day"], stop["time"]) for stop in stops] == [(1, "09:30"), (2, "09:30"), (3, "00:00")]


def test_the_story_shows_every_die(game):
    story = cli("hit Ada 2d6 --rolls 4,5 --rolls '15 2 4' --rolls 3,7").out
    for dice in ("2d6: 4, 5", "15 against 9", "Location d6: 2", "Severity d6: 4", "2d10: 3, 7"):
        assert dice in story


def test_ask_reads_faces_from_a_pipe_and_keeps_prompts_out_of_the_json(game):
    ran = cli("hit Ada d12 --rolls 9 --ask --json", stdin="21\n9\n")
    assert [roll["face"] for roll in ran.json["rolls"]] == [9, 9]
    assert "Brawn check, d20" in ran.err
    assert "shows 1 to 20" in ran.err


@pytest.mark.parametrize(
    "line",
    [
        *("show", "show Ada", "show --bestiary", "log", "log Ada", "undo", "hit Ada 1", "fight start"),
        *("rest siesta", "remove Bo", "new other --rules boxes", "demo", "completion zsh"),
    ],
)
@pytest.mark.parametrize("form", ["{} --json", "--json {}"])
def test_every_kind_of_command_takes_json(game, line, form):
    assert isinstance(cli(form.format(line)).json, dict)


def test_the_json_of_a_step_holds_the_new_state_of_everyone_in_it(game):
    step = cli("attack Ada Bandit-1 --rolls 7 --json").json
    assert [(c["name"], c["grit"]["current"]) for c in step["characters"]] == [("Ada", 6), ("Bandit-1", 50)]
    assert step["characters"][1] == cli("show Bandit-1 --json").json
    assert cli("undo --json").json["characters"][1]["grit"]["current"] == 57


def test_a_grit_character_has_the_json_keys_that_bots_rely_on(dying):
    ada = cli("show Ada --json").json
    promised = {"name": "Ada", "npc": False, "state": "critical", "turn": "none", "armor": 0, "exhaustion": 0}
    promised |= {"grit": {"current": 0, "max": 6}, "brawn": {"current": 9, "max": 12}, "rations": ["d6"]}
    injury = {"location": "left-arm", "severity": "serious", "name": "broken", "heals_in_minutes": 43200}
    assert {key: ada[key] for key in promised} == promised
    assert [{key: each[key] for key in injury} for each in ada["injuries"]] == [injury]
    assert cli("show --json").json["characters"][0] == ada


def test_a_boxes_character_has_the_json_keys_that_bots_rely_on():
    for line in ("new a --rules boxes", "add Bo --brawn 2 --will 1", "hit Bo 15 --injury 'cracked wrist'"):
        cli(line)
    bo = cli("show Bo --json").json
    assert (bo["state"], bo["health"], bo["out_of_scene"]) == ("standing", {"current": 15, "max": 15}, False)
    boxes = [(box["marked"], box["description"]) for box in bo["boxes"]]
    assert boxes == [(True, "cracked wrist"), (False, None), (False, None)]


def test_show_says_who_is_dying_what_each_can_do_and_what_heals_when(dying):
    cli("wait 15m")
    glance = cli("show").out
    for fact in ("Day 1, 08:15", "Ada dies in 45 minutes", "Cannot move or act (", "heals on day 31", "█"):
        assert fact in glance


def test_the_columns_of_show_line_up(game):
    cli("add 侍さむらい --grit 100 --brawn 9 --agility 3 --mind 10")
    rows = [line.replace("侍さむらい", "x" * 10) for line in cli("show").out.splitlines() if "Mind" in line]
    assert len(rows) == 3
    assert (
        len({tuple(row.index(label) for label in ("Grit", "Brawn", "Agility", "Mind")) for row in rows}) == 1
    )


def test_log_filters_by_character_and_marks_what_was_undone(game):
    for line in ("hit Ada 1", "hit Bo 2", "undo"):
        cli(line)
    theirs = cli("log Bo").out
    assert "hit Bo 2  (undone)" in theirs
    assert "Ada" not in theirs
    assert cli("log -n 2 --json").json["more"]
    assert len(cli("log --all --json").json["entries"]) == 8


@pytest.mark.parametrize("name", ["", "Ada"])
@pytest.mark.parametrize("page", [1, 2, 250])
def test_the_whole_log_is_the_same_whatever_pages_it_is_read_in(dying, name, page, monkeypatch):
    monkeypatch.setattr("sawbones.campaign.campaign.PAGE", page)
    assert cli(f"log {name} --all") == cli(f"log {name} -n 99")
    whole = cli(f"log {name} --all --json").json
    assert whole == cli(f"log {name} -n 99 --json").json
    assert [entry["id"] for entry in whole["entries"]] == ([1, 6] if name else [1, 2, 3, 4, 5, 6])


def test_the_whole_log_of_a_new_campaign_is_empty():
    cli("new camp --rules grit")
    assert (cli("log --all --json").json["entries"], cli("log --all").out) == (
        [],
        "Nothing has happened yet.\n",
    )


def test_markup_in_a_name_stays_text(game):
    name = "[red]{who}%s'); DROP TABLE log;--"
    assert name in cli(["rename", "Bandit-1", name]).out
    assert name in cli(["hit", name, "99"]).out
    assert name in cli("log").out


def test_a_value_that_looks_like_the_campaign_option_is_only_a_value(game):
    assert cli("edit Ada --notes -cursed").status == 0
    assert game.show("Ada")["notes"] == "-cursed"


def test_the_campaign_is_found_by_option_then_variable_then_folder(monkeypatch):
    def ruleset(options=""):
        return cli(f"show --json {options}").json["ruleset"]

    assert "no campaign here" in cli("hit Ada 1").err
    cli("new one --rules grit")
    os.mkdir("folder.sawbones")
    assert ruleset() == "grit"
    assert "sawbones -c two.sawbones add" in cli("new two --rules boxes").out
    assert "one.sawbones and two.sawbones" in cli("show").err
    monkeypatch.setenv("SAWBONES_CAMPAIGN", "two.sawbones")
    assert ruleset() == "boxes"
    for option in ("-c one", "-c one.sawbones", "-cone", "--campaign=one", "--campaign one"):
        assert ruleset(option) == cli(f"{option} show --json").json["ruleset"] == "grit"


def test_help_needs_no_campaign_and_then_covers_each_ruleset():
    page = cli("hit --help").out
    assert "--ignore-armor" in page
    assert "--injury" in page
    assert cli("help hit").out == page
    assert cli("").status == 2


@pytest.mark.parametrize("ruleset", ["grit", "boxes"])
def test_what_the_demo_says_to_type_next_works_beside_another_campaign(game, ruleset):
    lines = cli(f"demo --rules {ruleset}").out.partition("Type next:")[2].split("  sawbones ")[1:]
    played = [line for line in lines if "serve" not in line and "odds" not in line]
    assert [cli(line, stdin="\n" * 20).err for line in played if "--ask" not in line] == [""] * (
        len(played) - 1
    )
    assert game.version == 5


def test_what_to_type_next_names_the_program_by_its_path_if_the_shell_would_not_find_it():
    os.symlink(Path(sys.executable).parent, "tools")

    def advice(path):
        ran = subprocess.run(["tools/sawbones", "demo", "--keep"], capture_output=True, env={"PATH": path})
        return ran.stdout.decode().partition("Type next:")[2].split()[0]

    assert (advice(""), advice("tools")) == ("tools/sawbones", "sawbones")


def test_demo_keep_leaves_a_campaign_in_play_as_it_is():
    for line in ("demo --keep", "rename Ada Zed"):
        assert cli(line).status == 0
    before = Path("demo.sawbones").read_bytes()
    assert "show Zed" in cli("demo --keep").out
    assert Path("demo.sawbones").read_bytes() == before


def test_a_reader_that_leaves_early_causes_no_error(game):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*SAWBONES, "hit", "Ada", "1"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr, game.version) == (0, b"", 6)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_step_that_cannot_be_printed_still_counts_as_done(game):
    with open("/dev/full", "w") as full:
        hit, show = (
            subprocess.run([*SAWBONES, *line.split()], stdout=full, stderr=subprocess.PIPE, text=True)
            for line in ("hit Ada 1", "show")
        )
    assert (hit.returncode, "That is done" in hit.stderr, game.version) == (0, True, 6)
    assert (show.returncode, len(show.stderr.splitlines())) == (1, 1)


def test_a_pipe_gets_no_colour_and_an_old_code_page_no_traceback(dying):
    ran = subprocess.run(
        [*SAWBONES, "show"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert (ran.returncode, b"Ada" in ran.stdout, b"\x1b" in ran.stdout) == (0, True, False)
