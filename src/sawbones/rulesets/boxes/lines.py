"""The line beside each box: describing, suggesting, keeping and erasing (B4, B9)."""

from typing import Annotated

from msgspec.structs import replace

from sawbones.engine.command import Command, Who
from sawbones.engine.fields import Field
from sawbones.errors import Forbidden, Invalid, Refused
from sawbones.rulesets.boxes import wording
from sawbones.rulesets.boxes.character import MOST_BOXES, Box, BoxesPlay, Character, Suggestion, with_box

MOST_SUGGESTIONS = 12

BoxNumber = Annotated[int, Field("Counting from 1.", positional=True, low=1, high=MOST_BOXES)]


def box_of(character: Character, number: int) -> Box:
    if number > len(character.boxes):
        raise Refused(f"{character.name} has no box {number}: the last is {len(character.boxes)}.")
    return character.boxes[number - 1]


class Describe(Command):
    """Write, rewrite or erase the line beside a box."""

    name: Who
    box: BoxNumber
    text: Annotated[str | None, Field("The injury.", positional=True)] = None
    erase: Annotated[bool, Field("It has fully healed.")] = False
    keep: Annotated[bool, Field("Keep the line that it had before recovery.")] = False
    pick: Annotated[
        int | None, Field("Take this suggestion, counting from 1.", low=1, high=MOST_SUGGESTIONS)
    ] = None

    words = "describe"
    topic = "harm"
    example = 'Bo 1 "cracked wrist"'
    player_is = "name"

    def apply(self, play: BoxesPlay) -> None:
        if sum(map(bool, (self.text, self.erase, self.keep, self.pick))) != 1:
            raise Invalid("Give one of a text, --erase, --keep or --pick.")
        character = play.find(self.name)
        box, text = box_of(character, self.box), self.text
        if self.keep and not (text := box.recovered_from or box.description):
            raise Refused("That box has no line to keep.")
        if self.pick:
            if self.pick > len(box.suggestions):
                raise Refused(f"That box has no suggestion {self.pick}. `show` with the name lists them.")
            text = box.suggestions[self.pick - 1].text
        character = play.put(with_box(character, self.box - 1, Box(box.marked, text)))
        play.tell(wording.described, who=character, box=self.box, description=text)


class Suggest(Command):
    """Suggest a description for someone's box.

    They take it with `describe --pick`.
    """

    name: Who
    box: BoxNumber
    text: Annotated[str, Field("The injury.", positional=True)]
    by: Annotated[str | None, Field("Whose idea it is.", kind="character")] = None

    words = "suggest"
    topic = "harm"
    example = 'Bo 1 "ringing ears" --by Ada'
    player_is = "by"

    def apply(self, play: BoxesPlay) -> None:
        character, by = play.find(self.name), play.find(self.by) if self.by else None
        if character.npc and play.player is not None:
            raise Forbidden("An NPC's boxes are the GM's to describe.")
        box = box_of(character, self.box)
        if len(box.suggestions) >= MOST_SUGGESTIONS:
            raise Refused(
                f"That box already has {MOST_SUGGESTIONS} suggestions. Use `describe` to settle it."
            )
        suggestions = (*box.suggestions, Suggestion(self.text, by.name if by and not by.npc else None))
        character = play.put(with_box(character, self.box - 1, replace(box, suggestions=suggestions)))
        play.tell(
            wording.suggested, who=character, box=self.box, text=self.text, by=by, number=len(suggestions)
        )
