from collections import Counter
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sawbones
from sawbones import Invalid, NeedDie, Refused
from sawbones.dice import Roller, RollTable, parse

d = icepool.d


def sides_of(text):
    dice = Roller(Random(0))
    dice.roll("Test", text)
    return [roll.sides for roll in dice.rolls]


def chances(text):
    """How often each total comes up, over every way that the dice can fall."""
    falls = product(*(range(1, sides + 1) for sides in sides_of(text)))
    return dict(Counter(Roller(None, faces).roll("Test", text) for faces in falls))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d6", d(6)),
        ("2D6", 2 @ d(6)),
        ("5 + 2d6", 5 + 2 @ d(6)),
        ("d8-1", d(8) - 1),
        ("d8 \N{MINUS SIGN} 1", d(8) - 1),
        ("d%", d(100)),
        ("2d6kh1", d(6).highest(2, 1)),
        ("2d6kh", d(6).highest(2, 1)),
        ("4D4KH3", d(4).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("{d6,d8}kh", icepool.highest(d(6), d(8))),
        (" { 2d4, d8 }kl + 1 ", icepool.lowest(2 @ d(4), d(8)) + 1),
        ("d10+d10", 2 @ d(10)),
        ("10-2d4kh", 10 - d(4).highest(2, 1)),
        ("7", icepool.Die([7])),
    ],
)
def test_notation_has_the_chances_that_icepool_gives(text, die):
    assert chances(text) == dict(die.items())


@st.composite
def terms(draw):
    """The text of a term, the faces of its dice, and what they come to."""
    count, sides = draw(st.integers(1, 6)), draw(st.integers(1, 1000))
    faces = draw(st.lists(st.integers(1, sides), min_size=count, max_size=count))
    keep, letter = draw(st.integers(1, count)), draw(st.sampled_from("dD"))
    return draw(
        st.sampled_from(
            [
                (str(sides), [], sides),
                (f"{count}{letter}{sides}", faces, sum(faces)),
                (f"{count}{letter}{sides}kh{keep}", faces, sum(sorted(faces)[-keep:])),
                (f"{count}{letter}{sides}kl{keep}", faces, sum(sorted(faces)[:keep])),
            ]
        )
    )


@given(terms(), st.lists(st.tuples(st.sampled_from(["+", "-", " + ", "- "]), terms()), max_size=5))
def test_terms_add_up_and_take_their_faces_in_the_order_written(first, rest):
    text, faces, total = first
    for sign, (more, more_faces, value) in rest:
        text, faces, total = (
            text + sign + more,
            faces + more_faces,
            total + (-value if "-" in sign else value),
        )
    for spelling in (text, parse(text).text):
        dice = Roller(None, faces)
        assert dice.roll("Test", spelling) == total
        dice.finish()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not dice notation"),
        ("d", "not dice notation"),
        ("2d6+", "not dice notation"),
        ("d6++1", "not dice notation"),
        ("\N{ARABIC-INDIC DIGIT THREE}", "not dice notation"),
        ("-3", "is negative"),
        ("2d6 damage", "'damage' cannot follow 2d6"),
        ("d6 keep", "'keep' cannot follow d6"),
        ("2d6*2", "cannot follow"),
        ("1.5", "cannot follow"),
        ("4d6k3", "4d6kh3 to keep the highest or 4d6kl3"),
        ("{d6,d8}", "{d6,d8}kh to keep the highest"),
        ("{d6}kh", "two or more dice"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6kh0", "keep from 1 to 2"),
        ("0d6", "from 1 to 100 dice"),
        ("99999999d6", "from 1 to 100 dice"),
        ("60d6+41d6", "at most 100"),
        ("d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("10001", "up to 10,000"),
        ("1+" * 100 + "1", "at most 200 characters"),
    ],
)
def test_broken_notation_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid) as refusal:
        parse(text)
    assert cause in str(refusal.value)


def test_a_rolled_die_is_fair():
    random = Random(1)
    counts = Counter(sawbones.roll("d20", random) for _ in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    # Chi-squared with 19 degrees of freedom passes 43.8 one time in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8


def test_dice_beyond_the_typed_ones_are_rolled():
    dice = Roller(Random(1), [6])
    dice.roll("Damage", "2d6")
    assert [roll.typed for roll in dice.rolls] == [True, False]


def test_with_no_generator_the_next_die_is_named():
    with pytest.raises(NeedDie, match="Brawn check, d20"):
        Roller(None).check("Brawn check", 20, 9)


@pytest.mark.parametrize("face", [0, 7, -1, True, 2.0, "3", None, 10**5000], ids=lambda face: type(face))
def test_a_face_that_the_die_does_not_have_is_refused(face):
    with pytest.raises(Refused, match="has no face"):
        Roller(None, [face]).roll("Damage", "d6")


def test_a_roll_again_takes_every_table_again():
    halves = ((1, 3), (4, 6))
    dice = Roller(None, [1, 1, 6, 2])
    tables = RollTable("Location", "d6", halves), RollTable("Severity", "d6", halves)
    assert dice.rows(tables, lambda location, _: location == 1) == (1, 0)
    assert [roll.label for roll in dice.rolls[2:]] == ["Location again", "Severity again"]
