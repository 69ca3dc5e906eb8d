"""Having and going without food, water, warmth or any other need (G20, G25)."""

from typing import Annotated

from msgspec.structs import replace

from sawbones.engine.command import Command
from sawbones.engine.fields import Field
from sawbones.errors import Refused
from sawbones.rulesets.grit import food, wording
from sawbones.rulesets.grit.character import Character, GritPlay
from sawbones.rulesets.grit.roster import Edit
from sawbones.words import listed

PARTY = "party"

Whom = Annotated[str, Field(f"The character, or `{PARTY}` for them all.", positional=True, kind="character")]
Need = Annotated[
    str,
    Field(
        "Food, water, warmth or any other.",
        positional=True,
        longest=40,
        offers=lambda _: ("food", "water", "warmth"),
    ),
]


def _whom(play: GritPlay, name: str) -> tuple[str, list[Character]]:
    """What to call them in a refusal, and who they are."""
    if name.casefold() == PARTY and not play.called(name):
        if not play.party():
            raise Refused("There is nobody alive in the party.")
        return "The party", play.party()
    character = play.living(name)
    return character.name, [character]


class Rations(Command):
    """Set what someone has to eat."""

    name: Whom
    rations: Annotated[str, Field(food.HELP, positional=True, kind="dice", check=food.read)]
    add: Annotated[bool, Field("On top of what they have.")] = False

    words = "rations"
    topic = "time"
    example = "Ada d8,d6"

    def apply(self, play: GritPlay) -> None:
        for character in _whom(play, self.name)[1]:
            rations = (character.rations if self.add else ()) + food.read(self.rations)
            Edit(character.name, rations=",".join(food.written(rations)) or "none").apply(play)


class Deprive(Command):
    """Deprive someone of a need. Until it is provided, rests give them nothing."""

    name: Whom
    need: Need

    words = "deprive"
    topic = "time"
    example = "Ada water"

    def apply(self, play: GritPlay) -> None:
        (called, characters), need = _whom(play, self.name), self.need.casefold()
        if all(need in character.deprived for character in characters):
            raise Refused(f"{called} is already deprived of {need}.")
        for character in characters:
            if need not in character.deprived:
                character = play.put(replace(character, deprived=(*character.deprived, need)))
                play.tell(wording.deprivation, who=character, need=need, lacks=True)


class Provide(Command):
    """Meet a need that someone was deprived of."""

    name: Whom
    need: Need

    words = "provide"
    topic = "time"
    example = "Ada water"

    def apply(self, play: GritPlay) -> None:
        (called, characters), need = _whom(play, self.name), self.need.casefold()
        lacking = dict.fromkeys(each for character in characters for each in character.deprived)
        if need not in lacking:
            others = f", only of {listed(lacking)}" if lacking else ""
            eat = " To give them something to eat, use `rations`." if need == "food" else ""
            raise Refused(f"{called} is not deprived of {need}{others}.{eat}")
        for character in characters:
            if need in character.deprived:
                left = tuple(each for each in character.deprived if each != need)
                play.tell(
                    wording.deprivation,
                    who=play.put(replace(character, deprived=left)),
                    need=need,
                    lacks=False,
                )
