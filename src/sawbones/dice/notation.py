"""Reading dice notation such as `5 + 2d6` or `{d6,d8}kh`."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from sawbones.errors import Invalid
from sawbones.words import quoted

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 10_000
LONGEST_TEXT = 200

_DICE = r"([0-9]*)d([0-9]+|%)"
_TERM = re.compile(rf"\s*(?:(?:{_DICE}|\{{([^{{}}]*)\}})(?:k([hl]?)([0-9]*))?|([0-9]+))\s*")
_HINT = "Write a number, or dice like d8, 2d6+1, 2d6kh or {d6,d8}kh."


class Term(Struct, frozen=True):
    """Pools of (count, sides). Each pool is totalled, and the best or worst `keep` totals are added."""

    sign: int
    pools: tuple[tuple[int, int], ...]
    keep: int
    highest: bool = True


class Notation(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
    constant: int

    def total(self, face: Callable[[int], int]) -> int:
        """The result, when `face(sides)` gives each die in the order written."""
        total = self.constant
        for term in self.terms:
            totals = []
            for count, sides in term.pools:
                pool = 0
                for _ in range(count):
                    pool += face(sides)
                totals.append(pool)
            if term.keep < len(totals):
                totals.sort(reverse=term.highest)
                del totals[term.keep :]
            total += term.sign * sum(totals)
        return total


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """Read dice notation, or raise `Invalid` with the cause."""
    if len(text) > LONGEST_TEXT:
        raise Invalid(f"Dice notation is at most {LONGEST_TEXT} characters long.")
    source = text.lower().replace("\N{MINUS SIGN}", "-")
    terms: list[Term] = []
    constant, sign, at, dice = 0, 1, 0, 0
    while True:
        match = _TERM.match(source, at)
        if not match:
            negative = not at and source.lstrip().startswith("-")
            raise Invalid(f"{quoted(text)} {'is negative' if negative else 'is not dice notation'}. {_HINT}")
        if match[6]:
            if int(match[6]) > LARGEST_NUMBER:
                raise Invalid(f"{quoted(text)} is too large: numbers go up to {LARGEST_NUMBER:,}.")
            constant += sign * int(match[6])
        else:
            term = _term(match, sign, text)
            terms.append(term)
            for count, _ in term.pools:
                dice += count
            if dice > MOST_DICE:
                raise Invalid(f"{quoted(text)} is too many dice: one roll has at most {MOST_DICE}.")
        at = match.end()
        if at == len(source):
            return Notation("".join(source.split()), tuple(terms), constant)
        if source[at] not in "+-":
            raise Invalid(f"{quoted(source[at:])} cannot follow {source[:at].strip()} in a roll. {_HINT}")
        sign = 1 if source[at] == "+" else -1
        at += 1


def _term(match: re.Match[str], sign: int, text: str) -> Term:
    count, sides, group, end, number, _ = match.groups()
    if group is None:
        pool = _pool(count, sides, text)
        if end is None:
            return Term(sign, (pool,), 1)
        pools = ((1, pool[1]),) * pool[0]
    else:
        members = [re.fullmatch(_DICE, member.strip()) for member in group.split(",")]
        if len(members) < 2 or not all(members):
            raise Invalid(f"Braces hold two or more dice, as in {{d6,d8}}kh, not {quoted(text)}.")
        pools = tuple(_pool(member[1], member[2], text) for member in members if member)
    if not end:
        stem = match[0].strip().split("k")[0]
        raise Invalid(
            f"{quoted(text)} means different things in different tools. "
            f"Write {stem}kh{number or ''} to keep the highest or {stem}kl{number or ''} to keep the lowest."
        )
    keep = int(number or 1)
    if not 1 <= keep <= len(pools):
        raise Invalid(f"{quoted(text)} must keep from 1 to {len(pools)} of its dice.")
    return Term(sign, pools, keep, end == "h")


def _pool(count: str, sides: str, text: str) -> tuple[int, int]:
    pool = int(count or 1), 100 if sides == "%" else int(sides)
    if not 1 <= pool[0] <= MOST_DICE:
        raise Invalid(f"{quoted(text)} cannot be rolled: one roll has from 1 to {MOST_DICE} dice.")
    if not 1 <= pool[1] <= MOST_SIDES:
        raise Invalid(f"{quoted(text)} cannot be rolled: a die has from 1 to {MOST_SIDES:,} sides.")
    return pool
