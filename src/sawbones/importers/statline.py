"""One line of a bestiary: `4 HP, 1 Armor, 11 STR, 13 DEX, 8 WIL, sabre (d6) or carbine (d8, bulky)`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from sawbones.importers.attacks import add_attack
from sawbones.importers.draft import Draft, Vocabulary
from sawbones.words import listed

LONGEST_LINE = 2000

_WORDS = ("hp", "hit points", "hit protection", "armor", "armour", "str", "dex", "wil", "will", "cha")
# Anything with a digit in it, so that a slip such as 1O is refused and not passed over.
# It is bounded, since a search tries it at every slash of 1/1/1/...
_VALUE = r"[-+]?[a-z]?[0-9](?:[0-9/+]|\.[0-9]|d[0-9]){0,20}+"
_SLIP = r"[^\s0-9?]*+[0-9?]\S*+"
_BREAK = ",;|\N{BULLET}\N{MIDDLE DOT}"


class StatLine(Struct):
    label: str
    """Whatever comes before the first score."""
    scores: list[tuple[str, str]]
    rest: list[str]

    def fill(self, draft: Draft) -> None:
        draft.values, draft.weapons = list(self.scores), []
        if tags := [part for part in self.rest if not add_attack(draft, part)]:
            draft.notes.insert(0, ", ".join(tags))
            short = (tag if len(tag) < 60 else f"{tag[:50]} (...)" for tag in tags)
            draft.remarks.append(f"kept as notes: {listed(short, most=6)}.")


class StatLines:
    """Finds stat lines, in the words of Cairn and its relatives or in those of the ruleset."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        words = {*_WORDS, *vocabulary.scores, *vocabulary.ruleset.aliases}
        word = "|".join(map(re.escape, sorted(words)))
        self._score = re.compile(
            rf"(?<![\w.+-])(?:({_VALUE}) ?({word})|({word}) ?[:=]? ?({_VALUE}))(?![\w'])", re.IGNORECASE
        )
        self._slip = re.compile(rf"(?i)({_SLIP}) ({word})|({word}):? ({_SLIP})")

    def is_vital(self, word: str) -> bool:
        """Whether this is the one score that a creature can be made from."""
        return self._vocabulary.meaning(word) == self._vocabulary.meaning("hp")

    def mentions(self, line: str) -> set[str]:
        """The scores that a line gives, wherever they stand in it."""
        return {self._vocabulary.meaning(match[2] or match[3])[0] for match in self._score.finditer(line)}

    def read(self, line: str) -> StatLine | None:
        """The line must be free of markup, with single spaces."""
        first = self._score.search(line) if len(line) <= LONGEST_LINE else None
        if not first:
            return None
        label, body = line[: first.start()].rstrip(), line[first.start() :].rstrip(" .|")
        if label[-1:] + body[-1] in ("()", "[]", '""'):
            label, body = label[:-1] + ":", body[:-1]
        *before, last = label.rstrip(" ,").split(", ")
        if self._slip.fullmatch(last):
            label, body = ", ".join(before), f"{last}, {body}"
        found, seen = StatLine(label, [], []), set()
        for number, part in enumerate(_parts(body)):
            scores, rest = self._scores(part)
            if not number and not scores:
                return None
            for word, value in scores:
                if (key := self._vocabulary.meaning(word)) in seen and found.rest:
                    found.rest.append(f"{value} {word}")
                else:
                    seen.add(key)
                    found.scores.append((word, value))
            found.rest += filter(None, [rest])
        return found

    def _scores(self, part: str) -> tuple[list[tuple[str, str]], str]:
        """The scores that a part begins with, and what follows them. '6 HP a round' is only prose."""
        scores, at = [], 0
        while match := self._score.match(part, at):
            scores.append((match[2] or match[3], match[1] or match[4]))
            at = match.end()
            while part[at : at + 1] in (" ", "/", "-", "\N{EN DASH}", "\N{EM DASH}"):
                at += 1
        rest = part[at:]
        if not scores and (slip := self._slip.fullmatch(part)):
            return [(slip[2] or slip[3], slip[1] or slip[4])], ""
        return (scores, rest) if len(scores) > 1 or not rest or "(" in rest else ([], part)


def _parts(text: str) -> Iterator[str]:
    """Split at commas outside brackets, at full stops, and where an attack ends."""
    depth = start = 0
    for mark in re.finditer(rf"[(){{}}{_BREAK}]|(?<! vs)\. ", text):
        depth = max(depth + (mark[0] in "({") - (mark[0] in ")}"), 0)
        joined = mark[0] == ")" and not text.startswith((" (", "("), mark.end())
        if not depth and (joined or mark[0] not in ")}"):
            yield _trimmed(text[start : mark.end() if joined else mark.start()])
            start = mark.end()
    yield _trimmed(text[start:])


def _trimmed(part: str) -> str:
    return re.sub(r"(?i)^(?:(?:or|and) |[/&] ?|\+ |(?:attacks?|weapons?): ?)", "", part.strip())
