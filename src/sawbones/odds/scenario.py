"""Who a question is about, and under which rules: from a file, a mapping or a campaign."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from sawbones import files
from sawbones.campaign import Campaign
from sawbones.dice import Roller, parse
from sawbones.engine.command import perform
from sawbones.engine.fields import Field, entry_name, key_name, read, slots
from sawbones.engine.play import AnyPlay, Play
from sawbones.engine.ruleset import DEAD, STANDING, AnyRuleset
from sawbones.engine.state import AnyState, Character, Rules, State, Table
from sawbones.errors import BadFile, Invalid, Refused, SawbonesError
from sawbones.rulesets import house
from sawbones.words import did_you_mean, quoted

MOST_ON_A_SIDE = {"party": 60, "foes": 200}
MOST_DAYS = 3650

Targeting = Literal["random", "first", "weakest"]


class Terms(Struct, frozen=True):
    """The plain keys of a scenario. A question's options override them."""

    surprised: bool = False
    party_targeting: Targeting = "first"
    foe_targeting: Targeting = "random"
    days: Annotated[int, Field(low=1, high=MOST_DAYS)] = 30
    every: Annotated[int, Field(low=1, high=MOST_DAYS)] = 3
    fed: bool = True


class Part(Struct, frozen=True):
    """One entry of a side: options of `add`, or changes to a character of the campaign."""

    label: str
    options: dict[str, Any]
    base: Character | None = None

    @property
    def name(self) -> str:
        return self.base.name if self.base else str(self.options.get("name", ""))


class Step(Struct, frozen=True):
    """One entry of a schedule."""

    label: str
    options: dict[str, Any]
    foes: tuple[Part, ...] | None = None


class Scenario(Struct, frozen=True):
    """A snapshot: it holds no open file, and can be sent to another process."""

    ruleset: AnyRuleset
    rules: Rules
    table: Table
    party: tuple[Part, ...] = ()
    foes: tuple[Part, ...] = ()
    terms: Terms = Terms()
    schedule: tuple[Step, ...] = ()
    file: str | None = None

    @classmethod
    def of(
        cls, source: "Source", game: Campaign | None = None, rules: "RulesSource | None" = None
    ) -> "Scenario":
        """A campaign as it stands, or a scenario file or mapping, which may name characters of `game`.

        `rules` replaces the source's own.
        """
        if isinstance(source, Campaign):
            source = _standing_now(source)
        if isinstance(source, Scenario):
            return source.under(rules) if rules else source
        if isinstance(source, Mapping):
            return _written(source, game, rules, None)
        file = os.fspath(source)
        keys = files.toml(files.text(file, files.LARGEST_TOML), file)
        with blaming(file):
            return _written(keys, game, rules, file)

    def under(self, rules: "RulesSource") -> Self:
        ruleset, loaded = _loaded(rules)
        if ruleset is not self.ruleset and any(part.base for part in self.party + self.foes):
            raise Refused(
                f"These characters play {self.ruleset.name}, so {ruleset.name} cannot be asked about them."
            )
        return replace(
            self,
            ruleset=ruleset,
            rules=loaded,
            table=self.table if ruleset is self.ruleset else ruleset.table(),
        )

    def on(self, **terms: object) -> Self:
        """With other terms. None leaves one as it is."""
        given = {key: slots(Terms)[key].read(value) for key, value in terms.items() if value is not None}
        return replace(self, terms=replace(self.terms, **given))

    def ambushed(self) -> bool:
        """These foes have surprised the campaign's party, and none of them has attacked yet."""
        fight, foes = self.table.fight, [part.base for part in self.foes]
        if self.file or not (fight and fight.surprised and fight.round == 1):
            return False
        return all(foe and not foe.bestiary and foe.id not in fight.acted for foe in foes)

    def changed(self, change: Callable[[Part], Part]) -> Self:
        """With a change made to every entry of either side, in the schedule too."""
        schedule = tuple(
            replace(step, foes=step.foes and tuple(map(change, step.foes))) for step in self.schedule
        )
        party, foes = (tuple(map(change, side)) for side in (self.party, self.foes))
        return replace(self, party=party, foes=foes, schedule=schedule)

    def cast(self, *, to_fight: bool = False) -> AnyState:
        """The characters, made by the ruleset's own `add` and `edit`: the party, then the foes."""
        # Characters of a campaign keep their ids, which its fight refers to.
        last_id = max((part.base.id for part in self.party + self.foes if part.base), default=0)
        play = Play(self.ruleset, State(self.rules, self.table), Roller(None), last_id=last_id)
        with blaming(self.file):
            _enter(play, "party", self.party, to_fight)
            _enter(play, "foes", self.foes, to_fight)
        return play.state


Source = Scenario | Campaign | Mapping[str, Any] | str | os.PathLike[str]
RulesSource = house.Source | tuple[AnyRuleset, Rules]


@contextmanager
def blaming(where: str | None, kind: type[SawbonesError] | None = BadFile) -> Iterator[None]:
    """Say where in the question a mistake is."""
    try:
        yield
    except (Invalid, Refused) as error:
        if not where:
            raise
        raise (kind or type(error))(f"{where}: {error}") from None


def _loaded(rules: RulesSource) -> tuple[AnyRuleset, Rules]:
    return rules if isinstance(rules, tuple) else house.load(rules)


def _standing_now(game: Campaign) -> Scenario:
    ruleset, state = game.ruleset, game.state
    present = [c for c in state.characters if not c.bestiary]
    party = (Part("", {}, c) for c in present if not c.npc and ruleset.state(c) != DEAD)
    foes = (Part("", {}, c) for c in present if c.npc and ruleset.state(c) == STANDING)
    return Scenario(ruleset, state.rules, state.table, tuple(party), tuple(foes))


def _keyed(keys: object) -> dict[str, Any]:
    if not isinstance(keys, Mapping):
        raise Invalid(f"expected keys and values, not {quoted(keys)}.")
    return {key_name(key): value for key, value in keys.items() if value is not None}


def _entries(label: str, entries: object) -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(entries, Mapping):
        entries = [entries]
    if not isinstance(entries, list | tuple):
        raise Invalid(f"{label} must be a list of entries, each headed [[{label}]].")
    for number, entry in enumerate(entries, 1):
        with blaming(f"{label} entry {number}", None):
            options = _keyed(entry)
        yield entry_name(label, number, options), options


def _written(
    source: Mapping[str, Any], game: Campaign | None, rules: RulesSource | None, file: str | None
) -> Scenario:
    keys = _keyed(source)
    known = ["rules", "settings", "party", "foes", "schedule", *slots(Terms)]
    for key in keys:
        if key not in known:
            raise Invalid(f"{quoted(key)} is not a known key. {did_you_mean(key, known)}")
    named, settings = keys.pop("rules", None), keys.pop("settings", {})
    if named and file and os.path.isfile(beside := os.path.join(os.path.dirname(file), str(named))):
        named = beside
    if rules:
        ruleset, loaded = _loaded(rules)
    elif named:
        try:
            ruleset, loaded = _loaded(str(named))
        except BadFile as error:
            raise Invalid(f"rules: {error}") from None
    elif game:
        ruleset, loaded = game.ruleset, game.state.rules
    else:
        raise Invalid("rules is missing: name a ruleset or a house-rules file.")
    if settings and not rules:
        with blaming("settings", None):
            loaded = ruleset.extend(loaded, _keyed(settings))
    game = game if game and game.ruleset is ruleset else None
    empty = Scenario(ruleset, loaded, game.state.table if game else ruleset.table(), file=file)

    def side(label: str, entries: object, npc: bool) -> tuple[Part, ...]:
        return tuple(_part(empty, game, Part(*entry), npc) for entry in _entries(label, entries))

    party, foes = side("party", keys.pop("party", ()), False), side("foes", keys.pop("foes", ()), True)
    schedule = tuple(
        Step(label, options, side(f"{label}: foes", options.pop("foes"), True) if "foes" in options else None)
        for label, options in _entries("schedule", keys.pop("schedule", ()))
    )
    return replace(empty, party=party, foes=foes, terms=read(Terms, keys), schedule=schedule)


def _part(empty: Scenario, game: Campaign | None, part: Part, npc: bool) -> Part:
    """An entry that cannot stand alone is the campaign's character of that name, if it has one."""
    if game is None or not part.name:
        return part
    try:
        _add(Play(empty.ruleset, State(empty.rules, empty.table), Roller(None)), part.options, npc)
    except SawbonesError:
        only_named = set(part.options) <= {"name", "count"}
        if only_named or any(c.name.casefold() == part.name.casefold() for c in game.state.characters):
            with blaming(part.label, None):
                base = game.find(part.name)
            return Part(part.label, {k: v for k, v in part.options.items() if k != "name"}, base)
    return part


def _enter(play: AnyPlay, side: str, parts: Sequence[Part], to_fight: bool) -> None:
    """Put one side in play."""
    npc, already = side == "foes", len(play.characters)
    for number, part in enumerate(parts, 1):
        with blaming(part.label, None):
            if part.base:
                _copy(play, part.base, part.options, npc)
            else:
                name = ("Foe" if npc else "Member") + f" {number}" * (len(parts) > 1)
                _add(play, {"name": name} | part.options, npc)
            if to_fight and len(play.characters) - already > MOST_ON_A_SIDE[side]:
                raise Refused(f"There are too many in the {side}: odds take up to {MOST_ON_A_SIDE[side]}.")


def _armed(options: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
    """`damage` is short for a weapon."""
    for key in options:
        if key != "damage" and key not in known:
            raise Invalid(f"{quoted(key)} is not a known key. {did_you_mean(key, [*known, 'damage'])}")
    options = dict(options)
    if "damage" in options:
        if "weapon" in options:
            raise Invalid("give either damage or weapon, not both.")
        options["weapon"] = [parse(str(options.pop("damage"))).text]
    return options


def _add(play: AnyPlay, options: Mapping[str, Any], npc: bool) -> None:
    add = play.ruleset.add
    command = read(add, {**play.ruleset.assumed, "npc": npc, **_armed(options, list(slots(add)))})
    if command.npc != npc or command.bestiary:
        raise Invalid("npc and bestiary follow from the side: foes are NPCs, and the party is not.")
    command.apply(play)


def _copy(play: AnyPlay, base: Character, options: Mapping[str, Any], npc: bool) -> None:
    if base.npc != npc:
        raise Invalid(
            f"{base.name} is {'an NPC' if base.npc else 'a player character'}, so is on the other side."
        )
    changes = dict(options)
    count = slots(play.ruleset.add)["count"].read(changes.pop("count", 1))
    for number in range(1, count + 1):
        alone = count == 1 and base.id not in play.characters
        key, name = (base.id, base.name) if alone else (play.new_id(), f"{base.name}-{number}")
        copy = play.put(play.ruleset.refit(replace(base, id=key, name=name, bestiary=False), play.rules))
        if changes:
            edit = play.ruleset.command("edit")
            if edit is None:
                raise Invalid(
                    f"{play.ruleset.name} cannot change a character, so give all of {base.name}'s stats."
                )
            given = _armed(changes, list(slots(edit)))
            maximums = {f"max_{key}": value for key, value in given.items() if f"max_{key}" in slots(edit)}
            perform(play, read(edit, {"name": copy.name, **maximums, **given}))
