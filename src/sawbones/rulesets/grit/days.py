"""What the passing of time does by itself: deaths, healings and dawns (G7, G10, G23)."""

from collections.abc import Collection

from msgspec.structs import replace

from sawbones import clock
from sawbones.engine.ruleset import DEAD
from sawbones.rulesets.grit import injuries, scores, wording
from sawbones.rulesets.grit.character import Character, GritPlay


def due(character: Character) -> int | None:
    if character.state == DEAD:
        return None
    times = [character.dies_at, *(injury.heals_at for injury in character.injuries)]
    return min((time for time in times if time is not None), default=None)


def fall_due(play: GritPlay, character: Character) -> Character:
    if character.dies_at is not None and character.dies_at <= play.now:
        return scores.die(
            play, character, f"still untended at {clock.hhmm(play.now)} on day {clock.day(play.now)}"
        )
    for injury in character.injuries:
        if injury.heals_at is not None and injury.heals_at <= play.now:
            character = injuries.heal(play, character, character.injuries.index(injury))
    return character


def dawns(play: GritPlay, start: int, end: int) -> int:
    return clock.crossings(clock.time_of_day(play.rules.dawn), start, end)


def elapse(play: GritPlay, until: int, sheltered: Collection[int]) -> None:
    passed = dawns(play, play.now, until)
    if not passed:
        return
    last_dawn = until - (until - clock.time_of_day(play.rules.dawn)) % clock.DAY
    play.set_table(now=last_dawn)
    tired = []
    for character in play.party():
        levels = 0 if character.id in sheltered else passed - character.slept
        character = play.put(replace(character, exhaustion=character.exhaustion + levels, slept=False))
        if levels:
            tired.append(character)
    if tired:
        play.tell(wording.exhausted, tired=tired, dawns=passed, at=last_dawn)
