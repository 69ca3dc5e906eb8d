"""The settings and the Grisly Injury table. These structs are also the house-rules format."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Struct

from sawbones import clock
from sawbones.dice import RollTable, parse
from sawbones.engine import state
from sawbones.engine.fields import Field
from sawbones.errors import Invalid
from sawbones.words import quoted

NEVER = "never"
NONE = "none"

Side = Literal["left", "right"]
Ability = Literal["brawn", "agility", "mind"]
Change = Annotated[int, Field(low=-99, high=0)]
Die = Annotated[str, Field(check=parse)]
Name = Annotated[str, Field(longest=60)]


@lru_cache(maxsize=512)
def span(roll: str) -> tuple[int, int]:
    """The totals that '3' or '3-5' covers."""
    match = re.fullmatch(r"([0-9]{1,4})(?: ?[-\N{EN DASH}] ?([0-9]{1,4}))?", roll)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise Invalid(f'{quoted(roll)} is not a roll. Write one total or a range, such as "6" or "3-5".')
    return int(match[1]), int(match[2] or match[1])


def _days(text: str) -> None:
    if text.lower() != NEVER:
        parse(text)


Span = Annotated[str, Field(check=span)]


class Effects(Struct, frozen=True, omit_defaults=True):
    """What an injury does for as long as it lasts."""

    brawn: Change = 0
    agility: Change = 0
    mind: Change = 0
    max_grit: Change = 0
    max_grit_per_level: Change = 0
    penalty: Annotated[int, Field(high=20)] = 0
    penalty_on: Literal["all", "brawn", "agility", "mind", "legs", "sight"] = "all"
    limb: Literal["impaired", "lost"] | None = None
    blind: Side | None = None
    miss: Annotated[int, Field(high=6)] = 0
    acts_last: bool = False
    text: Annotated[str | None, Field(longest=500)] = None


class Location(Struct, frozen=True, omit_defaults=True):
    roll: Span
    name: Name
    part: Name
    side: Side | None = None


class Severity(Struct, frozen=True):
    roll: Span
    name: Name


class Cell(Struct, frozen=True, omit_defaults=True):
    """The injury at one part of the body and one severity."""

    part: Name
    severity: Name
    name: Name
    days: Annotated[str, Field(check=_days)]
    scar: bool = False
    effects: Effects = Effects()
    consequence: Name = NONE


class Row(Struct, frozen=True, omit_defaults=True):
    roll: Span
    effects: Effects = Effects()


class Consequence(Struct, frozen=True):
    name: Name
    die: Die
    rows: tuple[Row, ...]


class Rules(state.Rules, frozen=True, kw_only=True, cache_hash=True):
    tie_passes: Annotated[bool, Field("A check passes when the total equals the score.")] = True
    tended_can_act: Annotated[bool, Field("Once tended, a character may move or act, not only move.")] = False
    bleed_out: Annotated[
        str, Field("How long someone critical lives without tending.", check=clock.duration)
    ] = "60m"
    repeats: Annotated[Literal["location", "same-injury"], Field("What makes a new injury a step worse.")] = (
        "location"
    )
    impaired_die: Annotated[str, Field("The damage of an Impaired attack.", check=parse)] = "d4"
    permanence_check: Annotated[
        Literal["on-request", "on-injury"], Field("When Brawn is checked to see if an injury is for good.")
    ] = "on-request"
    dawn: Annotated[str, Field("When a day without sleep costs exhaustion.", check=clock.time_of_day)] = (
        "06:00"
    )
    track_rations: Annotated[bool, Field("Rests need a ration, and roll its usage die.")] = True
    location_die: Annotated[str, Field("The dice for an injury's location.", check=parse)]
    severity_die: Annotated[str, Field("The dice for an injury's severity.", check=parse)]
    locations: tuple[Location, ...]
    severities: tuple[Severity, ...]
    injuries: tuple[Cell, ...]
    consequences: tuple[Consequence, ...] = ()


def roll_table(label: str, dice: str, rows: Sequence[Location | Severity | Row]) -> RollTable:
    return RollTable(label, dice, tuple(span(row.roll) for row in rows))


class Chart(Struct, frozen=True):
    """The table laid out for rolling. Each cell has its consequence table, if it has one."""

    rolls: tuple[RollTable, RollTable]
    cells: list[list[tuple[Cell, tuple[RollTable, tuple[Row, ...]] | None]]]


@lru_cache(maxsize=32)
def chart(rules: Rules) -> Chart:
    tables = {c.name: (roll_table("Consequence", c.die, c.rows), c.rows) for c in rules.consequences}
    cells = {(cell.part, cell.severity): (cell, tables.get(cell.consequence)) for cell in rules.injuries}
    return Chart(
        (
            roll_table("Location", rules.location_die, rules.locations),
            roll_table("Severity", rules.severity_die, rules.severities),
        ),
        [[cells[place.part, severity.name] for severity in rules.severities] for place in rules.locations],
    )


def location_names(rules: Rules) -> list[str]:
    return [location.name for location in rules.locations]


def severity_names(rules: Rules) -> list[str]:
    return [severity.name for severity in rules.severities]
