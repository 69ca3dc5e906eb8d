"""The whole campaign as JSON, with a line to each character and each step of the log."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import json

from sawbones.campaign import Campaign
from sawbones.campaign.archive import MARK, VERSION, Moment
from sawbones.campaign.store import PAGE


def write(game: Campaign) -> Iterator[str]:
    moment = Moment(game)
    state = moment.state
    head = {
        "format": MARK,
        "version": VERSION,
        "ruleset": game.ruleset.name,
        "seed": moment.seed,
        "rules": state.rules,
        "table": state.table,
    }
    yield "{\n" + "".join(f'"{key}": {json.encode(value).decode()},\n' for key, value in head.items())
    everyone = state.characters
    yield from _array("characters", (everyone[at : at + PAGE] for at in range(0, len(everyone), PAGE)))
    yield ",\n"
    yield from _array("log", moment.pages())
    yield "\n}\n"


def _array(key: str, pages: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f'"{key}": ['
    for number, page in enumerate(pages):
        yield (",\n" if number else "\n") + b",\n".join(map(json.encode, page)).decode()
    yield "\n]"
