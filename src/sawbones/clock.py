"""Game time, in whole minutes since midnight on day 1."""

import re

from sawbones.errors import Invalid
from sawbones.words import counted, quoted

HOUR = 60
DAY = 24 * HOUR
START = 8 * HOUR
LONGEST = 100_000 * DAY

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_PART = r"\s*([0-9]{1,12}(?:\.[0-9]{1,4})?)\s*([a-z]+)\s*"


def duration(text: str) -> int:
    """The minutes in '45m', '2h', '3d', '1w' or '1h 30m'."""
    words = text.lower()
    parts = re.findall(_PART, words) if len(words) <= 60 else []
    if not parts or re.sub(_PART, "", words) or any(unit not in _UNITS for _, unit in parts):
        raise Invalid(f"{quoted(text)} is not a length of time. Write it like 45m, 2h, 3d or 1h30m.")
    minutes = round(sum(float(number) * _UNITS[unit] for number, unit in parts))
    if not 1 <= minutes <= LONGEST:
        raise Invalid(f"A length of time runs from 1 minute to {LONGEST // DAY:,} days, not {quoted(text)}.")
    return minutes


def time_of_day(text: str) -> int:
    """The minutes since midnight at 'HH:MM'."""
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text.strip())
    if not match:
        raise Invalid(f"{quoted(text)} is not a time of day. Write it from 00:00 to 23:59.")
    return int(match[1]) * HOUR + int(match[2])


def day(minute: int) -> int:
    return minute // DAY + 1


def hhmm(minute: int) -> str:
    return f"{minute % DAY // HOUR:02}:{minute % HOUR:02}"


def stamp(minute: int) -> str:
    return f"Day {day(minute)}, {hhmm(minute)}"


def when(minute: int, now: int) -> str:
    """'at 09:00' today, and 'at 00:30 on day 2' otherwise."""
    return f"at {hhmm(minute)}" + ("" if day(minute) == day(now) else f" on day {day(minute)}")


def span(minutes: int) -> str:
    """'3 days 2 hours': the two largest units."""
    if minutes <= HOUR:
        return counted(minutes, "minute")
    if minutes < DAY:
        parts = ((minutes // HOUR, "hour"), (minutes % HOUR, "minute"))
    else:
        parts = ((minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"))
    return " ".join(counted(number, unit) for number, unit in parts if number)


def crossings(time: int, start: int, end: int) -> int:
    """How often a time of day comes round after `start`, up to and including `end`."""
    return (end - time) // DAY - (start - time) // DAY
