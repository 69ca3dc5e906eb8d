"""The end of a scene, rests, treatment and downtime (B5, B7 to B9)."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from sawbones import clock
from sawbones.engine import rounds
from sawbones.engine.command import Command, Who
from sawbones.engine.fields import Field
from sawbones.engine.ruleset import STANDING
from sawbones.engine.time import Resting, pass_time
from sawbones.errors import Refused
from sawbones.rulesets.boxes import wording
from sawbones.rulesets.boxes.character import DEFEATED, BoxesPlay, Character, refreshed, with_box
from sawbones.rulesets.boxes.lines import BoxNumber, box_of
from sawbones.words import listed


def _come_back(play: BoxesPlay, character: Character) -> None:
    play.tell(wording.returned, who=play.put(replace(character, state=STANDING)))


def _end_scene(play: BoxesPlay) -> None:
    rounds.end_fight(play)
    for character in play.party():
        if character.state == DEFEATED:
            _come_back(play, character)


def _rest(play: BoxesPlay, rest: str, length: str, resting: list[Character]) -> list[Character]:
    minutes = clock.duration(length)
    _end_scene(play)
    pass_time(play, minutes)
    play.tell(wording.rest_taken, rest=rest, resting=resting, minutes=minutes, until=play.now)
    for character in resting:
        fresh = play.put(refreshed(play.characters[character.id], play.rules))
        if fresh.health != character.health:
            play.tell(wording.rested, who=fresh)
    return [play.characters[character.id] for character in resting]


def _unmark(play: BoxesPlay, character: Character, index: int, keep: bool) -> Character:
    box = character.boxes[index]
    line = box.description
    box = replace(box, marked=False, description=line if keep else None, suggestions=(), recovered_from=line)
    character = with_box(character, index, box)
    if not character.boxes[-1].marked:
        character = replace(character, outcome=None)
    play.tell(wording.unmarked, who=character, box=index + 1, description=line, kept=keep)
    return play.put(character)


class SceneEnd(Command):
    """End the scene. Defeated player characters can act again."""

    words = "scene end"
    topic = "fight"
    example = ""

    def apply(self, play: BoxesPlay) -> None:
        play.tell(wording.scene_ended)
        _end_scene(play)


class Return(Command):
    """Bring a defeated character back into the scene."""

    name: Who

    words = "return"
    topic = "fight"
    example = "Rat"

    def apply(self, play: BoxesPlay) -> None:
        character = play.living(self.name)
        if character.state != DEFEATED:
            raise Refused(f"{character.name} is not out of the scene.")
        _come_back(play, character)


class ShortRest(Command):
    """Rest: health back to full, and with treatment one box unmarked."""

    names: Resting = ()
    treat: Annotated[
        Sequence[str], Field("Who gets medical treatment. NAME:BOX picks the box.", kind="character")
    ] = ()
    supplies: Annotated[bool, Field("There are medical supplies.")] = False
    knowledge: Annotated[bool, Field("The healer knows what to do.")] = False
    erase: Annotated[bool, Field("The treatment heals fully, so the line goes too.")] = False

    words = "rest short"
    topic = "time"
    example = "--treat Bo --supplies"
    passes_time = True

    def apply(self, play: BoxesPlay) -> None:
        missing = [need for need in play.rules.treatment_needs if not getattr(self, need)]
        if self.treat and missing:
            flags = listed(f"--{need}" for need in missing)
            raise Refused(f"Treatment needs {listed(missing)}. Add {flags} if at hand, or rest without it.")
        resting, treated = play.party(self.names), dict[int, int | None]()
        for text in self.treat:
            patient, index = _patient(play, text)
            if patient.id in treated:
                raise Refused(f"{patient.name} can be treated only once in a rest.")
            treated[patient.id] = index
            if patient not in resting:
                resting.append(patient)
        for character in _rest(play, "A rest", play.rules.rest, resting):
            if (index := treated.get(character.id)) is not None:
                _unmark(play, character, index, keep=not self.erase)
            elif character.id in treated:
                play.tell(wording.nothing_to_treat, who=character)


def _patient(play: BoxesPlay, text: str) -> tuple[Character, int | None]:
    """Who is treated, and the index of the box that it unmarks."""
    match = None if play.called(text) else re.fullmatch(r"(.+):([0-9]{1,3})", text)
    patient = play.living(match[1] if match else text)
    marked = [index for index, box in enumerate(patient.boxes[:-1]) if box.marked]
    if not match:
        return patient, max(marked, default=None)
    if int(match[2]) - 1 not in marked:
        raise Refused(
            f"Treatment unmarks a marked ordinary box, and {patient.name}'s box {match[2]} is not one."
        )
    return patient, int(match[2]) - 1


class Downtime(Command):
    """Downtime: every box unmarked, and health back to full."""

    names: Resting = ()
    keep: Annotated[bool, Field("Keep the descriptions.")] = False

    words = "rest downtime"
    topic = "time"
    example = "--keep"
    passes_time = True

    def apply(self, play: BoxesPlay) -> None:
        for character in _rest(play, "Downtime", play.rules.downtime, play.party(self.names)):
            for index, box in enumerate(character.boxes):
                if box.marked:
                    character = _unmark(play, character, index, self.keep)
                elif box.description and not self.keep:
                    play.tell(wording.line_lingers, who=character, box=index + 1, description=box.description)


class Cure(Command):
    """Unmark any one box, with no rest."""

    name: Who
    box: BoxNumber
    erase: Annotated[bool, Field("Erase its line too.")] = False

    words = "cure"
    topic = "corrections"
    example = "Bo 1"

    def apply(self, play: BoxesPlay) -> None:
        character = play.living(self.name)
        if not box_of(character, self.box).marked:
            raise Refused(f"{character.name}'s box {self.box} is not marked.")
        character = _unmark(play, character, self.box - 1, keep=not self.erase)
        if character.state == DEFEATED and not character.boxes[-1].marked:
            _come_back(play, character)
