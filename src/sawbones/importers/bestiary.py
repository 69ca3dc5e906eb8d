"""A text or Markdown file of creatures: which lines are stat lines, and what each creature is called."""

import html
import re
from collections.abc import Iterator

from msgspec import Struct

from sawbones.engine.command import LONGEST_NAME
from sawbones.importers.draft import Draft, Reading, Vocabulary
from sawbones.importers.statline import LONGEST_LINE, StatLine, StatLines

_HEADING = re.compile(r"#{1,6}(?![#0-9])")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_ITEM = re.compile(r"(?:[-*+\N{BULLET}]|[0-9]{1,3}[.)]) |\|")
_DECORATION = re.compile(r"[-=*_ ]{3,}|(?:```|~~~).*|\{:.*\}")
_MARKUP = re.compile(
    r"\\([^\w\s])|!?\[([^\[\]]*+)\]\([^()]*+\)|[*`\u200b\ufeff]|(?<![^\W_])_++|_++(?![^\W_])"
    r"|</?(?:a|b|i|p|em|br|strong|span|div)\b[^<>]*+>|\{#[\w-]*+\}"
)
_NOT_NAMES = re.compile(
    r"(?i)(stats?|statistics|stat ?(block|line)|attributes|abilities|description|combat)?"
)
_SPEAKS_OF_HP = re.compile(r"(?i)(?<![a-z])(?:h\.?p|hit (?:points|protection))\b")
_BREAKS_OFF = re.compile(r"(?:,|, [0-9]+| or| and|\([^()]*+)$")
_DICE_AHEAD = re.compile(r"[a-z ]*+\([0-9]*+d[0-9]")
_ATTACKS = re.compile(r"(?i)(?:attack|weapon)s?:")
_MOST_WRAPS = 20
_AFTER_NAME = " :,|([=-\N{EN DASH}\N{EM DASH}"


class _Line(Struct):
    number: int
    text: str
    item: bool
    """It is a bullet point, or a row of a table."""
    stats: StatLine | None = None


def read(text: str, source: str, stem: str, vocabulary: Vocabulary, reading: Reading) -> None:
    """`stem` names a creature that has no name of its own."""
    finder = StatLines(vocabulary)
    for heading, section in _sections(text):
        lines = _unwrapped(section, finder)
        for line in lines:
            if line.stats and not _is_enough(line.stats, finder):
                line.stats = None
        # Under a creature that has its own line, bullet points and tables only describe it.
        own = [line for line in lines if line.stats and not line.item]
        starts = {line.number for line in own or lines if line.stats}
        for line in lines:
            if line.number not in starts:
                if len(finder.mentions(line.text)) > 1 + (not line.stats) or (
                    not starts and _SPEAKS_OF_HP.search(line.text)
                ):
                    place = f"{source}, line {line.number}"
                    reading.remarks.append((place, "scores that are not in a stat line made no creature."))
                line.stats = None
        for draft in _creatures(heading, lines, source):
            if not draft.name:
                draft.name, draft.unnamed = heading or stem, True
            if draft.unnamed:
                draft.remarks.append("no name stands over the stat line, so this one is a stand-in.")
            reading.add(draft)


def plain(text: str) -> str:
    """A line without its markup."""
    text = _MARKUP.sub(lambda match: match[1] or match[2] or "", text)
    return " ".join((html.unescape(text) if len(text) <= LONGEST_LINE else text).split())


def _sections(text: str) -> Iterator[tuple[str, list[_Line]]]:
    """Each heading with the lines under it, without their markup."""
    # Comments and front matter become blank lines, so that line numbers stay true.
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", _blanked, text)
    heading = ""
    if matter := re.match(r"\s*+---[ \t]*\n(?=[\w-]+:)(?s:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", text):
        title = re.search(r"(?im)^(?:title|name):(.*)", matter[0])
        heading = title[1].strip(" \t\"'") if title else ""
        text = _blanked(matter) + text[matter.end() :]
    lines: list[_Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if not (raw := raw.strip().lstrip("> ").rstrip("\\")):
            continue
        above = lines[-1] if lines and lines[-1].number == number - 1 else None
        if _HEADING.match(raw):
            title_text = plain(raw.lstrip("#").rstrip("# "))
        elif above and _UNDERLINE.fullmatch(raw) and _is_title(above):
            title_text = lines.pop().text
        else:
            if not _DECORATION.fullmatch(raw):
                item = _ITEM.match(raw)
                lines.append(_Line(number, plain(raw[item.end() :] if item else raw), bool(item)))
            continue
        if not _NOT_NAMES.fullmatch(title_text.rstrip(":")):
            yield heading, lines
            heading, lines = title_text.rstrip(":"), []
    yield heading, lines


def _blanked(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _is_title(line: _Line) -> bool:
    return (
        0 < len(line.text) <= LONGEST_NAME
        and not (
            line.item or line.stats or re.search(r"(?i)[.!?]$|^\(|: |[0-9] ?hp\b|\bhp:? ?[0-9]", line.text)
        )
        and not _NOT_NAMES.fullmatch(line.text.rstrip(":"))
        and line.text.count(" ") < 7
    )


def _stats(line: _Line, finder: StatLines) -> StatLine | None:
    """The line's scores, if it is a stat line and not a sentence that mentions some."""
    stats = finder.read(line.text)
    if not stats:
        return None
    label = stats.label.rstrip(_AFTER_NAME).rpartition("|")[2].strip()
    set_apart = label != stats.label or label.rpartition(" ")[2][:1].isupper() or len(label.split()) < 3
    if _NOT_NAMES.fullmatch(label) or label.isdigit():
        label = ""
    if label and not (set_apart and _is_title(_Line(0, label, False))):
        return None
    stats.label = label
    return stats


def _is_enough(stats: StatLine, finder: StatLines) -> bool:
    """One score alone is a creature only if it is HP, and not after a label as in 'Mending: 2 HP'."""
    return len(stats.scores) > 1 or (
        finder.is_vital(stats.scores[0][0]) and bool(stats.rest or not stats.label)
    )


def _unwrapped(section: list[_Line], finder: StatLines) -> list[_Line]:
    """The lines with their scores read. A stat line that runs over several becomes one."""
    lines: list[_Line] = []
    for before, line in zip([None, *section], section, strict=False):
        line.stats = _stats(line, finder)
        if before and (above := lines[-1]).stats and line.number - above.number < _MOST_WRAPS:
            joint = _joint(above, line, line.number == before.number + 1, finder)
            whole = _Line(above.number, above.text + joint + line.text, above.item)
            if joint and (stats := _stats(whole, finder)):
                above.text, above.stats = whole.text, stats
                continue
        lines.append(line)
    return lines


def _joint(above: _Line, line: _Line, touching: bool, finder: StatLines) -> str:
    """What joins a line to the stat line above it, if it carries that on."""
    joint = ""
    # After a whole attack, only an 'or' or an 'and' shows that more of the line is to come.
    carries_on = line.text.startswith(("or ", "and ")) or (
        above.text[-1] != ")" and _DICE_AHEAD.match(line.text)
    )
    if touching and not line.item and (carries_on or _BREAKS_OFF.search(above.text)):
        joint = " "
    elif line.item == above.item and (not line.stats.label if line.stats else _ATTACKS.match(line.text)):
        joint = ", "
    return "" if joint and finder.mentions(above.text) & finder.mentions(line.text) else joint


def _creatures(heading: str, lines: list[_Line], source: str) -> Iterator[Draft]:
    starts = [at for at, line in enumerate(lines) if line.stats]
    titles: dict[int, int] = {}
    for after, at in zip([-1, *starts], starts, strict=False):
        title = next((above for above in range(at - 1, after, -1) if _is_title(lines[above])), None)
        if title is not None and not lines[at].stats.label:  # type: ignore[union-attr]
            titles[at] = title
    # A heading names its first creature, unless it heads a list of creatures that each have a title.
    if heading and starts and (len(titles) < 2):
        titles.pop(starts[0], None)
    tops = [titles.get(at, at) for at in starts]
    for number, (at, top, end) in enumerate(zip(starts, tops, [*tops[1:], len(lines)], strict=False)):
        stats = lines[at].stats
        assert stats
        name = stats.label or (lines[top].text.rstrip(":") if top != at else "")
        if not name and heading and not number:
            name, top = heading, -1
        notes = [("- " if line.item else "") + line.text for line in lines[top + 1 : end] if not line.stats]
        draft = Draft(f"{source}, line {lines[at].number}", name, notes=notes, bestiary=True)
        stats.fill(draft)
        yield draft
