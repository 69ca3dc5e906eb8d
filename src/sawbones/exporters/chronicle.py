"""The story so far as Markdown, day by day. What was undone never happened, so it is not there."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sawbones import clock
from sawbones.campaign import Campaign
from sawbones.campaign.archive import Moment
from sawbones.campaign.campaign import SUFFIX
from sawbones.engine.fields import UNPRINTABLE

# Nothing of a user's starts a line, so only inline markup matters. Brackets alone make no link.
_MARKUP = re.compile(r"[\\`*<>&~$#]|(?<![^\W_])_|_(?![^\W_])|(?<=\])[(\[]")


def write(game: Campaign, players: bool) -> Iterator[str]:
    moment = Moment(game)
    name = game.store.name
    yield f"# {_text(Path(name).stem) if name.endswith(SUFFIX) else 'Chronicle'}\n\n"
    whose = "players'" if players else "GM's"
    yield f"The {whose} chronicle, up to {clock.stamp(moment.state.table.now).lower()}.\n"
    today = 0
    for page in moment.pages():
        lines, entries = [], [step.entry for step in page if step.entry.status == "done"]
        hidden = game.hidden(entries) if players else ()
        for entry in entries:
            told = (e for e in (entry.public(hidden) if players else entry.events) if e.tone != "hint")
            for at, events in groupby(told, lambda event: event.at):
                if clock.day(at) != today:
                    today = clock.day(at)
                    lines.append(f"\n## Day {today}\n\n")
                lines.append(f"- **{clock.hhmm(at)}** {_text(' '.join(event.text for event in events))}\n")
        yield "".join(lines)


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", UNPRINTABLE.sub("", " ".join(text.split())))
