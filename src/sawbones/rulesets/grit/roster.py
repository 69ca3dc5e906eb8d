"""Making and editing characters."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace

from sawbones import clock
from sawbones.engine import roster
from sawbones.engine.command import Who
from sawbones.engine.fields import Field
from sawbones.engine.ruleset import DEAD, STANDING
from sawbones.errors import Invalid, Refused
from sawbones.rulesets.grit import days, food, harm, scores, wording
from sawbones.rulesets.grit.character import (
    ABILITIES,
    CRITICAL,
    SCORES,
    Character,
    GritPlay,
    Scar,
    Score,
    maximum,
)
from sawbones.rulesets.grit.rules import Rules, Side
from sawbones.words import capital, listed

Starting = Annotated[int | None, Field("An NPC may go without.")]
Current = Annotated[int | None, Field("The current value.")]
Maximum = Annotated[int | None, Field("The maximum, before injuries.")]


class Add(roster.Add):
    """Add a player character, or NPCs."""

    name: roster.NewName
    grit: Annotated[int, Field("Damage comes off this first.")]
    brawn: Starting = None
    agility: Starting = None
    mind: Starting = None
    level: Annotated[int, Field("Blood Loss costs this much Grit.", low=1, high=99)] = 1
    armor: Annotated[int, Field("Comes off each hit.", high=99)] = 0
    rations: Annotated[str, Field(food.HELP, kind="dice", check=food.read)] = "d6"
    main_arm: Annotated[Side, Field("The arm that attacks.")] = "right"

    example = 'Ada --grit 6 --brawn 12 --agility 11 --mind 10 --weapon "carbine (d8, bulky)"'

    def build(self, rules: Rules, **shared: Any) -> Character:
        missing = [f"--{name}" for name in ABILITIES if getattr(self, name) is None]
        if missing and not shared["npc"]:
            raise Invalid(f"A player character needs {listed(missing)} too. For an NPC, add --npc.")
        character = Character(
            **shared,
            **{name: Score(value, value) for name in SCORES if (value := getattr(self, name)) is not None},  # type: ignore[arg-type]
            level=self.level,
            armor=self.armor,
            main_arm=self.main_arm,
            rations=food.read(self.rations),
        )
        _require_life(character)
        return character


def _require_life(character: Character) -> None:
    """An NPC may have had no Brawn to begin with, as a ghost has."""
    vital = ["grit"] if character.npc else []
    if not character.npc or (character.brawn and character.brawn.natural):
        vital.append("brawn")
    for name in vital:
        if not getattr(character, name).current:
            raise Refused(f"{character.name} would be dead at 0 {capital(name)}. Give --{name} 1 or more.")


class Edit(roster.Edit):
    """Correct a character's sheet. --weapon replaces all of their weapons."""

    name: Who
    grit: Current = None
    max_grit: Maximum = None
    brawn: Current = None
    max_brawn: Maximum = None
    agility: Current = None
    max_agility: Maximum = None
    mind: Current = None
    max_mind: Maximum = None
    level: Annotated[int | None, Field("Blood Loss costs this much Grit.", low=1, high=99)] = None
    armor: Annotated[int | None, Field("Comes off each hit.", high=99)] = None
    rations: Annotated[str | None, Field(food.HELP, kind="dice", check=food.read)] = None
    main_arm: Annotated[Side | None, Field("The arm that attacks.")] = None
    exhaustion: Annotated[int | None, Field("Levels of it.", high=1_000_000)] = None
    state: Annotated[
        Literal["standing", "critical", "tended", "dead"] | None,
        Field("Can bring back the dead. Standing also ends paralysis and a broken mind."),
    ] = None
    scar: Annotated[str | None, Field("Add a cool scar, by its cause.", longest=2000)] = None
    erase_scar: Annotated[int | None, Field("Remove a scar, counting from 1.", low=1)] = None

    example = "Ada --grit 4 --armor 1"

    def change(self, play: GritPlay, character: Character) -> Character:
        before = character
        plain = {
            key: value
            for key in ("level", "armor", "main_arm", "exhaustion")
            if (value := getattr(self, key)) is not None
        }
        if self.rations:
            plain["rations"] = food.read(self.rations)
        character = replace(character, **plain, scars=self._scars(play, character))
        for name in SCORES:
            character = self._score(character, name)
        character = scores.zeroes(play, before, scores.capped(character))
        if self.state:
            return _in_state(play, character, self.state)
        if before.state == DEAD and any(getattr(self, name) for name in SCORES):
            play.tell(wording.still_dead, who=character)
        return character

    def _score(self, character: Character, name: str) -> Character:
        current, natural, old = getattr(self, name), getattr(self, f"max_{name}"), getattr(character, name)
        if current is None and natural is None:
            return character
        if natural is None:
            natural = old.natural if old else current
        if current is None:
            return replace(character, **{name: Score(old.current if old else natural, natural)})
        character = replace(character, **{name: Score(current, natural)})
        if current > (most := maximum(character, name)):
            raise Refused(
                f"{character.name}'s {capital(name)} is at most {most}. Raise that with --max-{name}."
            )
        return character

    def _scars(self, play: GritPlay, character: Character) -> tuple[Scar, ...]:
        scars = list(character.scars)
        if self.erase_scar:
            if self.erase_scar > len(scars):
                raise Refused(f"{character.name} has no scar number {self.erase_scar}.")
            del scars[self.erase_scar - 1]
        return (*scars, Scar(self.scar, clock.day(play.now))) if self.scar else tuple(scars)


def _in_state(play: GritPlay, character: Character, state: str) -> Character:
    if character.bestiary:
        play.living(character.name)
    if state == DEAD:
        return replace(character, state=DEAD, dies_at=None)
    _require_life(character)
    # Nothing heals on the dead, so one who is brought back may have injuries overdue.
    character = days.fall_due(play, character)
    if state == CRITICAL:
        return harm.start_dying(play, character)
    character = replace(character, state=state, dies_at=None)
    return scores.revived(character) if state == STANDING else character
