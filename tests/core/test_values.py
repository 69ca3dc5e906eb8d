"""Fields, durations, weapons and quoting: what users type, before any rule sees it."""

import shlex
import subprocess
from collections.abc import Sequence
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from sawbones import Invalid, clock
from sawbones.engine.fields import Field, read
from sawbones.engine.weapons import Weapon, weapon
from sawbones.words import typed


class Horse(Struct):
    name: Annotated[str, Field(longest=10)]
    legs: Annotated[int, Field(low=1, high=4)] = 4
    pace: float = 1.0
    shod: bool = False
    lead_side: Literal["near-side", "off-side"] | None = None
    gaits: Sequence[Literal["walk", "trot"]] = ()
    story: Annotated[str, Field(kind="lines")] = ""


class Stable(Struct):
    horses: tuple[Horse, ...]


def test_values_are_read_as_people_type_them():
    typed_in = {
        "Name": " Old\t Jo ",
        "legs": " 3 ",
        "pace": "2.5",
        "shod": "YES",
        "Lead side": "Near Side",
        "gaits": "walk, trot",
        "story": "one\r\ntwo\n",
    }
    assert read(Horse, typed_in) == Horse("Old Jo", 3, 2.5, True, "near-side", ("walk", "trot"), "one\ntwo")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"name": None}, "name is missing"),
        ({"name": "  "}, "name is empty"),
        ({"name": "\u200b"}, "name is empty"),
        ({"name": "x" * 11}, "at most 10 characters"),
        ({"name": "a\x1b[2J"}, "cannot be shown"),
        ({"name": "a\u202e"}, "cannot be shown"),
        ({"name": "\udcff"}, "cannot be shown"),
        ({"name": ["Jo"]}, "must be text"),
        *(({"legs": n}, "whole number from 1 to 4") for n in (0, 5, -1, 2.5, True, "two", "1_0", 10**5000)),
        *(({"pace": n}, "pace must be a number") for n in (float("nan"), float("inf"), "1e2")),
        ({"shod": "maybe"}, "true or false"),
        ({"lead_side": "offside"}, "Did you mean off-side"),
        ({"gaits": ["walk"] * 401}, "at most 400"),
        ({"gaits": 3}, "must be a list"),
        ({"leg": 3}, "Did you mean legs"),
        ({"legs": 3, "Legs": 2}, "given twice"),
    ],
)
def test_a_bad_value_is_refused_by_name(values, cause):
    with pytest.raises(Invalid, match=cause):
        read(Horse, {"name": "Jo"} | values)


def test_a_fault_in_a_list_names_its_entry():
    with pytest.raises(Invalid, match=r"horses entry 2 \('Bess'\): legs must"):
        read(Stable, {"horses": [{"name": "Jo"}, {"name": "Bess", "legs": 9}]})


@given(st.integers(0, 99), st.integers(0, 99), st.integers(1, 999), st.sampled_from(["", " "]))
def test_the_parts_of_a_duration_add_up(days, hours, minutes, gap):
    assert (
        clock.duration(f"{days}d{gap}{hours}{gap}H{gap}{minutes}{gap}min")
        == (days * 24 + hours) * 60 + minutes
    )


@pytest.mark.parametrize("text", ["", "45", "-1h", "0m", "2 fortnights", "1h30", "h", "1,5h", "100001d"])
def test_a_duration_that_is_unclear_or_absurd_is_refused(text):
    with pytest.raises(Invalid, match="length of time"):
        clock.duration(text)


@given(st.integers(0, 1439), st.integers(0, 5000), st.integers(0, 5000))
def test_crossings_count_each_time_the_clock_shows_that_minute(time, start, length):
    minutes = range(start + 1, start + length + 1)
    assert clock.crossings(time, start, start + length) == sum(minute % 1440 == time for minute in minutes)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("carbine (D8, Bulky)", Weapon("carbine", "d8", ("bulky",))),
        ("chill (d6, ignores armour)", Weapon("chill", "d6", ("ignores armor",))),
        ("claws ({d6, d8}kh, blast)", Weapon("claws", "{d6,d8}kh", ("blast",))),
        ("Colt (old) (d6)", Weapon("Colt (old)", "d6")),
        ("2d6", Weapon("weapon", "2d6")),
    ],
)
def test_a_weapon_is_read_and_written_back(text, meant):
    assert weapon(text) == meant == weapon(str(meant))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("sabre", "not a weapon"), ("axe (big)", "not dice"), ("axe (d8, bulkey)", "Did you mean bulky")],
)
def test_a_broken_weapon_is_refused(text, cause):
    with pytest.raises(Invalid, match=cause):
        weapon(text)


@given(st.text("ab '\"$`!\\&;(*{},é", max_size=8))
def test_a_word_made_for_typing_is_read_back_unchanged(text):
    assert shlex.split(typed(text)) == [text]


def test_a_shell_reads_such_words_the_same_way():
    texts = ["O'Hara", "$(id)", "a`b'", 'say "no"', "Tom & Jo", "*", "~", "{d6,d8}kh"]
    ran = subprocess.run(["sh", "-c", f"printf '%s\\n' {' '.join(map(typed, texts))}"], capture_output=True)
    assert ran.stdout.decode().splitlines() == texts
