"""What a rule may ask of the dice, and the driver that rolls them or takes typed faces."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from msgspec import Struct

from sawbones.dice.notation import parse
from sawbones.errors import NeedDie, Refused
from sawbones.words import counted, listed, quoted


class Roll(Struct, frozen=True, omit_defaults=True):
    """One die as it fell. `typed` marks a real die."""

    label: str
    sides: int
    face: int
    typed: bool = False


class Rolled(int):
    """A face that the program rolled, in a list of typed ones."""


class Check(Struct, frozen=True):
    """`face` is for the story only: the odds driver gives one face for each whole branch."""

    passed: bool
    face: int


class RollTable(Struct, frozen=True):
    """Dice, and the (lowest, highest) total of each row."""

    label: str
    dice: str
    rows: tuple[tuple[int, int], ...]


class Dice(Protocol):
    """Each operation says what the rule cares about, so that odds branch on no more than that."""

    def roll(self, label: str, dice: str) -> int:
        """A total that matters in itself: one branch for each."""

    def detail(self, label: str, dice: str) -> int:
        """A total that is only written down, such as a duration: no branch at all."""

    def check(self, label: str, sides: int, at_most: int) -> Check:
        """Whether one die shows `at_most` or less: two branches."""

    def rows(
        self, tables: Sequence[RollTable], allowed: Callable[..., bool] | None = None
    ) -> tuple[int, ...]:
        """A row of each table, all rolled again until `allowed(*rows)`: one branch for each that is."""


class Roller:
    """Uses typed faces first. After them it rolls or, with no generator, stops to name the next die."""

    def __init__(self, random: Random | None, faces: Sequence[int] = ()) -> None:
        self.rolls: list[Roll] = []
        self._random = random
        self._faces = faces

    def face(self, label: str, sides: int) -> int:
        typed = len(self.rolls) < len(self._faces)
        if typed:
            face = self._faces[len(self.rolls)]
            if type(face) not in (int, Rolled) or not 1 <= face <= sides:
                raise Refused(
                    f"Roll {len(self.rolls) + 1} ({label}) is a d{sides}, which has no face {quoted(face)}."
                )
            face, typed = int(face), type(face) is int
        elif self._random is None:
            raise NeedDie(label, sides)
        else:
            face = _fall(self._random, sides)
        self.rolls.append(Roll(label, sides, face, typed))
        return face

    def roll(self, label: str, dice: str) -> int:
        return parse(dice).total(lambda sides: self.face(label, sides))

    def detail(self, label: str, dice: str) -> int:
        return self.roll(label, dice)

    def check(self, label: str, sides: int, at_most: int) -> Check:
        face = self.face(label, sides)
        return Check(face <= at_most, face)

    def rows(
        self, tables: Sequence[RollTable], allowed: Callable[..., bool] | None = None
    ) -> tuple[int, ...]:
        again = ""
        while True:
            rows = []
            for table in tables:
                total = self.roll(table.label + again, table.dice)
                rows.append(next(i for i, (low, high) in enumerate(table.rows) if low <= total <= high))
            if allowed is None or allowed(*rows):
                return tuple(rows)
            again = " again"

    def finish(self) -> None:
        """Refuse faces left over: they were meant for some other roll."""
        if spare := self._faces[len(self.rolls) :]:
            used = listed((f"{roll.label} d{roll.sides}" for roll in self.rolls), most=8)
            raise Refused(
                f"This needed {counted(len(self.rolls), 'die', 'dice')}{f' ({used})' if used else ''}, "
                f"which leaves {listed(map(quoted, spare), most=8)} left over. Give only the dice it needs."
            )


def _fall(random: Random, sides: int) -> int:
    # random() is the one method whose sequence Python keeps the same between versions.
    return int(random.random() * sides) + 1


_RANDOM = Random()


def roll(dice: str, random: Random = _RANDOM) -> int:
    """Roll dice notation outside any game."""
    return parse(dice).total(lambda sides: _fall(random, sides))
