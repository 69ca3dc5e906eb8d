"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable


def listed(items: Iterable[str], last: str = "and", most: int = 0) -> str:
    """'Ada, Bo and Cy', cut to `most` names if that is given."""
    names = list(items)
    if most and len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    """A user's value made fit for a message: short, with control characters spelled out."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    text = repr(value)
    return text if len(text) <= 70 else text[:66] + "..." + text[-1]


def typed(text: str) -> str:
    """A text as one word of a command, which a shell reads back unchanged."""
    if re.fullmatch(r"[\w.,:+=%/-]+", text):
        return text
    if re.search(r'[$`!"\\]', text):
        return "'" + text.replace("'", "'\\''") + "'"
    return f'"{text}"'


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for this import

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(word[:100].casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest spelling, or else the choices or `otherwise`."""
    names, key = list(known), word.casefold()
    # The second word of a name, such as Bo of Doc Bo, is a surer sign than any likeness of spelling.
    if holders := [name for name in names if key in name.casefold().split()[1:]]:
        return f"Did you mean {listed(holders, 'or', most=8)}?"
    if close := nearest(word, names):
        return f"Did you mean {close}?"
    if otherwise:
        return otherwise
    return f"Choose from {listed(names, 'or', most=16)}." if names else "There are none yet."


def slug(text: str) -> str:
    """'Left arm' as 'left-arm'."""
    return "-".join(text.casefold().replace("_", " ").split())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
