"""What defeat may mean (B6)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from sawbones.engine.command import Command, Who
from sawbones.engine.fields import Field
from sawbones.engine.ruleset import DEAD
from sawbones.errors import Invalid, Refused
from sawbones.rulesets.boxes import wording
from sawbones.rulesets.boxes.character import BoxesPlay, Character, Stakes, Table
from sawbones.words import listed

_DEATH = {DEAD, "death", "die", "dies", "died", "dying", "kill", "killed", "slain"}


def usual(_: object) -> Sequence[str]:
    return ("captured", "knocked out", "robbed", "maimed", DEAD)


def _outcome(text: str) -> str:
    """One spelling for death, so that no synonym slips past someone's terms."""
    return DEAD if text.casefold().strip(".!") in _DEATH else text.casefold()


def _outcomes(texts: Sequence[str]) -> list[str]:
    """A comma parts two outcomes: taken as one, "dead, maimed" would rule out neither."""
    outcomes = [_outcome(part.strip()) for text in texts for part in text.split(",")]
    if not all(outcomes):
        raise Invalid("A comma needs an outcome on each side, as in captured,robbed.")
    return outcomes


def of_table(play: BoxesPlay) -> Stakes:
    assert isinstance(play.table, Table)
    return play.table.stakes


def show(play: BoxesPlay, character: Character | None) -> None:
    play.tell(
        wording.stakes_shown,
        who=character,
        own=character.stakes if character else Stakes(),
        table=of_table(play),
    )


class SetStakes(Command):
    """Record what defeat may and may not mean, or with no options show it."""

    name: Annotated[
        str | None, Field("Whose terms. By default, the table's.", positional=True, kind="character")
    ] = None
    allow: Annotated[
        Sequence[str], Field("Defeat may mean this.", kind="outcome", longest=60, offers=usual)
    ] = ()
    forbid: Annotated[
        Sequence[str], Field("Defeat never means this.", kind="outcome", longest=60, offers=usual)
    ] = ()
    clear: Annotated[bool, Field("Forget the earlier terms first.")] = False

    words = "stakes"
    topic = "characters"
    example = "Bo --allow captured --forbid dead"
    player_is = "name"

    def only_asks(self) -> bool:
        return not (self.allow or self.forbid or self.clear)

    def apply(self, play: BoxesPlay) -> None:
        allow, forbid = _outcomes(self.allow), _outcomes(self.forbid)
        if both := [outcome for outcome in allow if outcome in forbid]:
            raise Invalid(f"{listed(both)} cannot be both allowed and forbidden.")
        character = play.find(self.name) if self.name else None
        old = Stakes() if self.clear else character.stakes if character else of_table(play)
        stakes = Stakes(
            tuple(outcome for outcome in dict.fromkeys([*old.allow, *allow]) if outcome not in forbid),
            tuple(outcome for outcome in dict.fromkeys([*old.forbid, *forbid]) if outcome not in allow),
        )
        if character:
            character = play.put(replace(character, stakes=stakes))
        else:
            play.set_table(stakes=stakes)
        show(play, character)


class Outcome(Command):
    """Record what a defeat came to. It must be within the stakes."""

    name: Who
    outcome: Annotated[str, Field("Such as captured, or dead.", positional=True, longest=60, offers=usual)]

    words = "outcome"
    topic = "harm"
    example = "Bo captured"

    def apply(self, play: BoxesPlay) -> None:
        character, outcome, table = play.living(self.name), _outcome(self.outcome), of_table(play)
        own = character.stakes
        if not character.boxes[-1].marked:
            raise Refused(f"{character.name} has not been defeated.")
        if outcome in table.forbid:
            raise Refused(f"{wording.agreed(table)} Choose another outcome.")
        if outcome in own.forbid or (own.allow and outcome not in own.allow):
            consent = SetStakes(character.name, allow=(outcome,))
            raise Refused(
                f"{wording.agreed(own, character)} Keep to that or, if they agree, use `{consent}`."
            )
        if outcome == DEAD and DEAD not in own.allow + table.allow:
            consent = SetStakes(character.name, allow=(DEAD,))
            raise Refused(f"Nobody has agreed that {character.name} can die. Once they do, use `{consent}`.")
        character = replace(character, outcome=outcome, state=DEAD if outcome == DEAD else character.state)
        play.tell(wording.outcome, who=play.put(character), outcome=outcome)
