"""The sentences of `grit`."""

from sawbones import clock
from sawbones.engine.story import line
from sawbones.engine.wording import names
from sawbones.rulesets.grit.character import ABILITIES, SCORES, Character, Injury
from sawbones.rulesets.grit.rules import Effects
from sawbones.words import capital, counted, listed, typed

_LIMBS = {
    ("arm", "impaired"): "no bulky weapons, and attacks with that arm are Impaired",
    ("arm", "lost"): "the arm is lost and holds nothing, so no bulky weapons",
    ("leg", "impaired"): "+1 on checks that use the legs, and moving can cost the action",
    ("leg", "lost"): "the leg is lost, so +1 on checks that use the legs, and moving can cost the action",
}


def effect_words(effect: Effects, part: str) -> list[str]:
    """An injury's effects in plain words."""
    words = [f"{getattr(effect, name)} {capital(name)}" for name in ABILITIES if getattr(effect, name)]
    if effect.max_grit:
        words.append(f"{effect.max_grit} maximum Grit")
    if effect.max_grit_per_level:
        words.append(f"{effect.max_grit_per_level} maximum Grit for each level")
    if effect.penalty:
        on = effect.penalty_on
        which = (
            "all checks"
            if on == "all"
            else f"{capital(on)} checks"
            if on in ABILITIES
            else f"checks that use {on}"
        )
        words.append(f"+{effect.penalty} on {which}")
    if effect.limb:
        words.append(_LIMBS.get((part, effect.limb), f"the limb is {effect.limb}"))
    if effect.blind:
        words.append(f"blind in the {effect.blind} eye, so attacks can miss, and +1 on checks that use sight")
    if effect.miss:
        words.append(f"attacks miss {effect.miss} more in 6")
    if effect.acts_last:
        words.append("acts after the foes")
    if effect.text:
        words.append(effect.text)
    return words


def injury_effects(injury: Injury) -> str:
    return "; ".join(words for effect in injury.effects for words in effect_words(effect, injury.part))


def heals(heals_at: int | None) -> str:
    return "never heals" if heals_at is None else f"heals on day {clock.day(heals_at)}"


def gains(before: Character, after: Character) -> list[str]:
    """What a rest gave."""
    changes = {
        "state": "Critical Damage ends",
        **{
            name: f"{capital(name)} back to {score.current}"
            for name in SCORES
            if (score := getattr(after, name))
        },
        "paralysed": "paralysis ends",
        "broken_mind": "the mind mends",
        "exhaustion": f"exhaustion down to {after.exhaustion:,}",
    }
    return [words for key, words in changes.items() if getattr(before, key) != getattr(after, key)]


@line()
def armor_held(who: Character, stopped: int, through: int) -> str:
    return f"{who.name}'s armor stops {stopped if through else 'all of it'}."


@line(npc="{who} is hit.")
def unharmed(who: Character) -> str:
    return f"{who.name} takes no damage."


@line("harm", npc="{who} is hit.")
def lost(who: Character, points: dict[str, int]) -> str:
    left = ", ".join(f"{capital(score)} {getattr(who, score).current}" for score in points)
    return f"{who.name} loses {listed(f'{n} {capital(score)}' for score, n in points.items())} (now {left})."


@line()
def spent(who: Character) -> str:
    return f"At 0 Grit, {who.name} can move or act on a turn, not both."


@line(dice=False)
def checked(
    who: Character, ability: str, face: int, penalty: int, modifier: int, score: int, passed: bool
) -> str:
    extras = [f"{n:+} {why}" for n, why in ((penalty, "for injuries"), (modifier, "modifier")) if n]
    total = f"{face + penalty + modifier}" + (f" ({face} on the die, {', '.join(extras)})" if extras else "")
    return (
        f"{who.name}'s {capital(ability)} check: {total} against {score}, {'passes' if passed else 'fails'}."
    )


@line("grave", npc="{who} cannot move or act.")
def incapacitated(who: Character, ability: str) -> str:
    what = " is paralysed" if ability == "agility" else "'s mind breaks"
    return f"{who.name}{what}: no moving or acting until a Rest and Relaxation."


@line("grave")
def dying(who: Character, dies_at: int, now: int) -> str:
    return f"Critical Damage: {who.name} can do nothing, and dies {clock.when(dies_at, now)} unless tended."


@line("harm", npc="{who} is injured.")
def injury_placed(who: Character, location: str, severity: str, stepped_up: bool) -> str:
    again = ", made worse by the injury already there" if stepped_up else ""
    return f"{who.name} takes a Grisly Injury: {location.replace('-', ' ')}, {severity}{again}."


@line("harm")
def injured(who: Character, injury: Injury) -> str:
    return f"{injury}, {heals(injury.heals_at)}."


@line("harm")
def injury_explained(who: Character, injury: Injury) -> str:
    sentences = (capital(injury_effects(injury)).rstrip("."), "It leaves a cool scar" * injury.scar)
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


@line()
def no_injury_left(who: Character) -> str:
    return f"{who.name} has nowhere left to take a worse injury."


@line("hint", secret=True)
def permanence_offered(who: Character, location: str) -> str:
    return f"The GM may check whether it is for good: `permanence {typed(who.name)} {location}`."


@line()
def permanence(who: Character, injury: Injury) -> str:
    return f"{injury} {'is permanent' if injury.heals_at is None else 'still ' + heals(injury.heals_at)}."


@line("good")
def healed(who: Character, injury: Injury, at: int) -> str:
    return f"{clock.stamp(at)}: {who.name}'s injury heals: {injury}."


@line()
def retimed(who: Character, injury: Injury) -> str:
    return f"{who.name}'s injury now {heals(injury.heals_at)}: {injury}."


@line("good", npc="{who} tends {patient}.")
def tending(who: Character, patient: Character) -> str:
    return f"{who.name} tends {patient.name}."


@line("good", npc="{who} is out of danger.")
def tended(who: Character) -> str:
    return f"{who.name} will not bleed out, and a rest will end the Critical Damage."


@line("hint", secret=True)
def still_dead(who: Character) -> str:
    return f"{who.name} is still dead. To take that back, edit with --state standing."


@line(npc="{who} attacks {target}.")
def attacked(
    who: Character, target: Character, weapon: str | None, dice: str, impaired: bool, damage: int
) -> str:
    how = f"{dice}, Impaired" if impaired else dice
    using = f" with {weapon}" if weapon not in (None, "weapon") else ""
    return f"{who.name} attacks {target.name}{using} ({how}): {damage} damage."


@line(npc="{who} misses {target}.")
def missed(who: Character, target: Character, up_to: int) -> str:
    return f"{who.name} misses {target.name}: an injury spoils {up_to} in 6 attacks."


@line(npc="{who} moves.")
def moved(who: Character, stumbled: bool) -> str:
    return f"{who.name} moves{', but a bad leg costs the action for this round' if stumbled else ''}."


@line()
def deprivation(who: Character, need: str, lacks: bool) -> str:
    if lacks:
        return f"{who.name} is deprived of {need}, and gains nothing from rest."
    return f"{who.name} has {need} again."


@line()
def rest_began(rest: str, resting: list[Character], start: int, minutes: int) -> str:
    return f"{clock.stamp(start)}: {rest} for {names(resting) or 'nobody'}, {clock.span(minutes)}."


@line()
def travel_began(nights: int, fed: bool) -> str:
    return f"The party spends {counted(nights, 'night')} {'with food provided' if fed else 'on the trail'}."


@line("good")
def night_news(who: Character, number: int, gains: tuple[str, ...]) -> str:
    return f"Night {number:,}, {who.name}: {listed(gains)}."


@line()
def rations_held(eaters: list[Character], number: int, others: bool) -> str:
    return f"Night {number:,}: the {'other ' if others else ''}rations hold."


@line()
def rest_ended(now: int) -> str:
    return f"It is now {clock.stamp(now).lower()}."


@line()
def cut_short(minutes: int) -> str:
    return "Nobody gains anything: a sleep takes at least 6 hours."


@line("harm")
def gained_nothing(who: Character, why: str) -> str:
    return f"{who.name} gains nothing: {why}."


@line("hint", secret=True)
def remedy_offered(who: Character, remedy: str) -> str:
    return f"Use {remedy}."


@line("good")
def rested(who: Character, gains: tuple[str, ...]) -> str:
    return f"{who.name}: {listed(gains)}."


@line("harm")
def exhausted(tired: list[Character], dawns: int, at: int) -> str:
    levels = listed(f"{character.name} to {character.exhaustion:,}" for character in tired)
    dawn = f"{'Dawn' if dawns == 1 else 'By dawn'} on day {clock.day(at)}"
    return f"{dawn}, with no restful sleep, exhaustion rises: {levels}."
