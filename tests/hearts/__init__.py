"""A whole ruleset in one folder: a blow of 4 or more costs a heart, and at none you are out."""

from typing import Annotated

from msgspec.structs import replace

from sawbones.engine import roster, rounds, state
from sawbones.engine.command import Command, Damage, Who
from sawbones.engine.fields import Field
from sawbones.engine.ruleset import STANDING, Ruleset
from sawbones.engine.shared import SHARED
from sawbones.engine.sheet import Meter, Sheet
from sawbones.engine.story import line


class Rules(state.Rules, frozen=True, kw_only=True):
    telling_blow: Annotated[int, Field("The least damage that costs a heart.", low=1)] = 4


class Character(state.Character, frozen=True, kw_only=True):
    hearts: int
    most: int


@line("harm", npc="{who} is struck.")
def struck(who: Character, lost: int) -> str:
    return f"{who.name} {'loses a heart' if lost else 'shrugs it off'}."


class Add(roster.Add):
    """Add a character."""

    name: roster.NewName
    hearts: Annotated[int, Field("Blows that they can take.", low=1, high=9)]

    example = "Ada --hearts 3"

    def build(self, rules, **shared):
        return Character(**shared, hearts=self.hearts, most=self.hearts)


class Hit(Command):
    """Deal a blow."""

    name: Who
    damage: Damage

    words = "hit"
    topic = "harm"
    example = "Ada d6"
    player_is = "name"

    def apply(self, play):
        target = play.living(self.name)
        play.put(RULESET.suffer(play, target, state.Blow(rounds.damage_against(play, target, self.damage))))


class Hearts(Ruleset[Character, Rules]):
    name = "hearts"
    summary = "A heart for each telling blow"
    character = Character
    rules = Rules
    commands = (Add, Hit, *SHARED)
    states = (STANDING, "out")

    def state(self, character):
        return STANDING if character.hearts else "out"

    def sheet(self, character, state):
        return Sheet((Meter("Hearts", character.hearts, character.most),))

    def record(self, character, state):
        return {"hearts": character.hearts}

    def strike(self, play, attacker, target):
        return state.Blow(rounds.roll_damage(play, attacker.weapons[0].damage)) if attacker.weapons else None

    def suffer(self, play, target, blow):
        lost = min(int(blow.damage >= play.rules.telling_blow), target.hearts)
        play.tell(struck, who=target, lost=lost)
        return replace(target, hearts=target.hearts - lost)

    def stamina(self, character, rules):
        return character.hearts


RULESET = Hearts()
