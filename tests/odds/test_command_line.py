"""`sawbones odds`, and scenarios as people write them."""

import csv
import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from support import ROOT, cli

DUEL = """rules = "grit"
[[party]]
name = "Ada"
grit = 6
brawn = 12
damage = "d6"
[[foes]]
name = "Bandit"
grit = 8
damage = "d6"
"""
DUEL_WINS = 0.7528288495270762
HIT = "--rules grit --grit 6 --brawn 12 --damage d8"


@pytest.fixture
def duel():
    Path("duel.toml").write_text(DUEL)


@pytest.fixture
def campaign():
    for line in (
        "new game --rules grit",
        "add Ada --grit 9 --brawn 12 --agility 9 --mind 9",
        "hit Ada 3",
        "add Ogre --bestiary --grit 8",
    ):
        assert cli(line).status == 0


def test_hits_takes_the_stat_options_of_add():
    record = cli(f"odds hits {HIT} --hits 3 --json").json
    assert record["exact"] and record["standing"] == pytest.approx(0.172716796875)
    assert record["by_hit"][0]["critical"] == pytest.approx(0.11875)
    boxes = cli("odds hits --rules boxes --brawn 2 --will 1 --damage 2d6 --hits 7 --json").json
    assert boxes["defeated"] == pytest.approx(0.3799833727381)


def test_hits_takes_a_character_as_they_stand(campaign):
    assert cli("odds hits ada --damage d8 --json").json["standing"] == pytest.approx(0.88125)
    assert cli("odds hits Ada --damage d8 --armor 2 --json").json["standing"] == 1
    assert cli("odds hits Ogre --damage d8 --json").json["dead"] == pytest.approx(1 / 8)
    assert "Did you mean Ada" in cli("odds hits Adda --damage d8").err


def test_a_fight_can_name_the_campaigns_creatures(campaign):
    assert "no fight" in cli("odds fight").err
    assert cli("odds fight --foe ogre --json").json["party_wins"] == pytest.approx(DUEL_WINS)
    Path("named.toml").write_text('[[party]]\nname = "Ada"\n[[foes]]\nname = "Ogre"\ncount = 2')
    two = cli("odds fight named.toml --json").json
    assert two["party_wins"] == cli("odds fight --foe Ogre:2 --json").json["party_wins"] < 0.5
    cli("bring Ogre --count 2")
    assert cli("odds fight --json").json == two


def test_a_scenario_finds_house_rules_beside_it():
    Path("sub").mkdir()
    Path("sub/strict.toml").write_text('extends = "grit"\ntie_passes = false')
    Path("sub/duel.toml").write_text(DUEL.replace('"grit"', '"strict.toml"'))
    strict = cli("odds fight sub/duel.toml --json").json["party_wins"]
    assert (
        strict
        == cli("odds fight sub/duel.toml --rules grit --set tie_passes=false --json").json["party_wins"]
    )
    assert strict < DUEL_WINS


def test_a_scenario_as_windows_saves_it_and_people_type_it():
    typed = DUEL.replace("grit =", "Grit =").replace("[[foes]]", "\n\n[[Foes]]").replace('"d6"', '"1D6"')
    Path("duel.toml").write_bytes(typed.replace('"grit"', '"Grit"').replace("\n", "\r\n").encode("utf-8-sig"))
    assert cli("odds fight duel.toml --json").json["party_wins"] == pytest.approx(DUEL_WINS)


def test_compare_gives_the_answer_under_each_set_of_rules():
    # On a 7 or an 8, Brawn is 11 or 10: ties are 2 of the 160 ways for the two dice to fall.
    cases = cli("odds compare grit grit,tie_passes=false hits --grit 6 --brawn 12 --damage d8 --json").json[
        "cases"
    ]
    assert [case["critical"] for case in cases] == pytest.approx([19 / 160, 21 / 160])


def test_compare_across_rulesets_gives_each_its_own_stats():
    line = "odds compare grit boxes hits --grit 6 --brawn 12 --health 8 --boxes 1 --damage d8 --json"
    assert [case["standing"] for case in cli(line).json["cases"]] == pytest.approx([141 / 160, 7 / 8])


def test_a_scenario_that_is_compared_needs_no_rules_of_its_own():
    Path("duel.toml").write_text(DUEL.replace('rules = "grit"', ""))
    cases = cli("odds compare grit grit,tie_passes=false fight duel.toml --json").json["cases"]
    assert cases[0]["party_wins"] == pytest.approx(DUEL_WINS)


def test_what_is_simulated_has_its_intervals_in_csv(duel):
    for question in ("fight duel.toml", "sweep count=1..2 fight duel.toml"):
        row = next(csv.DictReader(io.StringIO(cli(f"odds {question} --method simulate --csv").out)))
        assert row["exact"] == "False"
        assert float(row["party_wins_low"]) < float(row["party_wins"]) < float(row["party_wins_high"])


@pytest.mark.parametrize("question", ["hits", "fight", "campaign"])
@pytest.mark.parametrize("before", ["compare a b", "sweep a=1,2"])
def test_the_example_of_a_question_that_is_compared_or_swept_works(campaign, before, question):
    for file in (ROOT / "examples").rglob("*.toml"):
        shutil.copy(file, ".")
    example = cli(f"odds {before} {question} --help").out.splitlines()[-1]
    assert question in example and cli(example.removeprefix("  sawbones ")).status == 0


@pytest.mark.parametrize(
    ("sweep", "question", "key", "expected"),
    [
        ("grit=6..8", "hits --rules grit --brawn 12 --damage d8", "critical", [19 / 160, 9 / 160, 0]),
        (
            "damage=d6,d8,{d1,d8}kh",
            "hits --rules grit --grit 6 --brawn 12",
            "critical",
            [0, 19 / 160, 19 / 160],
        ),
        ("tie_passes=true,false", f"hits {HIT}", "critical", [19 / 160, 21 / 160]),
        ("Bandit.grit=1..8:7", "fight duel.toml", "party_wins", [1, DUEL_WINS]),
        ("ada.damage=8,d6", "fight duel.toml", "party_wins", [1, DUEL_WINS]),
    ],
)
def test_sweep(duel, sweep, question, key, expected):
    rows = csv.DictReader(io.StringIO(cli(f"odds sweep {sweep} {question} --csv").out))
    assert [float(row[key]) for row in rows] == pytest.approx(expected)


def test_more_foes_never_help(duel):
    wins = [case["party_wins"] for case in cli("odds sweep count=1..4 fight duel.toml --json").json["cases"]]
    assert wins[0] == pytest.approx(DUEL_WINS) and wins == sorted(set(wins), reverse=True)


def test_the_death_in_the_headline_counts_those_left_to_bleed(duel):
    assert "Someone dies 24.7% of the time" in cli("odds fight duel.toml").out


def test_names_stay_text_in_csv_and_plots():
    Path("duel.toml").write_text(DUEL.replace('"Ada"', '"=SUM($1$<b>)"'))
    ran = cli("odds fight duel.toml --csv --plot duel.svg")
    assert next(csv.DictReader(io.StringIO(ran.out)))["name"] == "'=SUM($1$<b>)"
    assert "=SUM($1$&lt;b&gt;)" in Path("duel.svg").read_text()


@pytest.mark.parametrize(
    "question",
    [
        f"hits {HIT} --hits 30",
        "campaign duel.toml --trials 20",
        "sweep count=1..2 fight duel.toml",
        "compare grit grit,tie_passes=false campaign duel.toml --trials 20",
    ],
)
def test_each_question_has_every_form_of_output(duel, question):
    assert "█" in cli(f"odds {question} --plot out.png").out
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert len(list(csv.DictReader(io.StringIO(cli(f"odds {question} --csv").out)))) >= 2
    assert "exact" in cli(f"odds {question} --json").json


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("brawn", "brwan", ["party entry 1 ('Ada')", "'brwan'", "Did you mean brawn"]),
        ("brawn = 12", "", ["party entry 1 ('Ada')", "brawn"]),
        ("grit = 8", "", ["foes entry 1 ('Bandit')", "grit is missing"]),
        ("grit = 8", "grit = -8", ["foes entry 1", "-8"]),
        ("grit = 8", "grit = 8\ncount = 5000", ["foes entry 1", "count"]),
        ("grit = 6", "grit = 6\ncount = 61", ["party entry 1", "60"]),
        ('"d6"', '"99999999d6"', ["party entry 1", "99999999d6"]),
        ("[[foes]]", "[[fos]]", ["'fos'", "Did you mean foes"]),
        ("[[foes]]", "[[party]]\nbrawn = 3", ["foes", "no fight"]),
        ('rules = "grit"', 'rules = "lost.toml"', ["rules", "lost.toml"]),
        ('rules = "grit"', "", ["rules is missing"]),
        ('rules = "grit"', 'rules = "grt"', ["Did you mean grit"]),
        ('rules = "grit"', 'rules = "grit"\nsettings = { tie_pases = false }', ["settings", "tie_passes"]),
        ('rules = "grit"', 'rules = "grit"\nfoe_targeting = "rndom"', ["Did you mean random"]),
        ('"Bandit"', '"ada"', ["foes entry 1", "already"]),
        ("grit = 8", "grit = 8\nnpc = false", ["foes entry 1", "npc"]),
        ("grit = 8", "grit = ", ["not valid TOML", "line 9"]),
    ],
)
def test_a_bad_scenario_is_refused_by_its_entry(old, new, named):
    Path("bad.toml").write_text(DUEL.replace(old, new))
    ran = cli("odds fight bad.toml")
    assert (ran.status, ran.out) == (1, "")
    for words in ["bad.toml", *named]:
        assert words in ran.err


@pytest.mark.parametrize(
    ("step", "named"),
    [
        ('do = "fight"', "day or every"),
        ('do = "rest wek"\nday = 2', "Did you mean rest week"),
        ('do = "rest week"\nday = 2', "comfortable"),
        ('do = "tend"\nname = "Zed"\nday = 2', "Zed"),
        ("day = 2\nsuprised = true", "Did you mean surprised"),
        ('day = 2\nfoes = [{ name = "Bear" }]', "grit is missing"),
    ],
)
def test_a_bad_schedule_is_refused_by_its_entry(step, named):
    Path("bad.toml").write_text(f"{DUEL}[[schedule]]\n{step}")
    ran = cli("odds campaign bad.toml")
    assert ran.status == 1 and "schedule entry 1" in ran.err and named in ran.err


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("hits --rules grit --grit 6 --brawn 12", "damage is missing"),
        ("hits --grit 6 --brawn 12 --damage d6", "--rules"),
        (f"hits {HIT} --hits 1000000", "1,000"),
        (f"hits {HIT} --will 3", "will"),
        (f"hits {HIT} --plot odds.gif", ".png"),
        (f"hits {HIT} --plot nowhere/odds.png", "nowhere"),
        ("hits --rules grit --grit 999 --brawn 999 --damage d1000", "too large"),
        ("hits --rules grit --grit 6 --brawn 9 --damage 100d1000", "too many outcomes"),
        ("fight missing.toml", "missing.toml"),
        ("sweep grit=1..999999 fight duel.toml", "200"),
        ("sweep girt=1..3 fight duel.toml", "Did you mean grit"),
        ("sweep Bandid.grit=1..3 fight duel.toml", "Did you mean Bandit"),
        ("compare grit grit fight duel.toml", "different"),
    ],
)
def test_a_bad_question_gets_one_clear_message(duel, line, named):
    ran = cli(f"odds {line}")
    assert ran.status in (1, 2) and not ran.out and named in ran.err


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and process groups")
@pytest.mark.parametrize("killed", [False, True])
def test_a_long_run_shows_progress_and_leaves_no_worker_when_stopped(killed):
    import pty

    screen, terminal = pty.openpty()
    line = [
        "odds",
        "campaign",
        str(ROOT / "examples/odds/season.toml"),
        "--trials",
        "1000000",
        "--workers",
        "2",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "sawbones", *line],
        stderr=terminal,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        seen = b""
        while b"Working" not in seen:
            seen += os.read(screen, 4096)
        process.kill() if killed else os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):  # the terminal closes once no worker is left
            while more := os.read(screen, 4096):
                seen += more
    os.close(screen)
    assert b"Traceback" not in seen
    assert killed or (process.returncode == 130 and b"Stopped" in seen)
