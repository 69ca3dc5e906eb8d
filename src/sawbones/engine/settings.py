"""Changing the rules of a running campaign."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from sawbones.engine import wording
from sawbones.engine.command import Command
from sawbones.engine.fields import Field, Slot, slots
from sawbones.engine.play import AnyPlay
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.state import Rules
from sawbones.errors import Invalid, Refused
from sawbones.words import quoted


def settings(rules: Rules) -> list[Slot]:
    """The keys that hold a plain value. The others are tables."""
    return [slot for slot in slots(type(rules)).values() if not slot.nested]


def written(value: object) -> str:
    """A setting's value as `set` takes it."""
    if isinstance(value, tuple):
        return ",".join(value) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def pairs(texts: Iterable[str]) -> dict[str, str]:
    """Read KEY=VALUE."""
    changes = {}
    for text in texts:
        key, sign, value = text.partition("=")
        if not sign:
            raise Invalid(f"{quoted(text)} is not a setting. Write KEY=VALUE; `rules show` lists the keys.")
        changes[key.strip()] = value.strip().strip("\"'")
    return changes


def _adopt(play: AnyPlay, rules: Rules) -> None:
    if rules == play.rules:
        play.tell(wording.summary, text="Those rules are already in force.")
    for slot in slots(type(rules)).values():
        before, after = getattr(play.rules, slot.name), getattr(rules, slot.name)
        if before != after:
            before, after = ("", "") if slot.nested else (written(before), written(after))
            play.tell(wording.rule_changed, key=slot.name, before=before, after=after)
    play.rules = rules
    for character in list(play.characters.values()):
        play.put(play.ruleset.refit(character, rules))


class Set(Command):
    """Change settings. `rules show` lists them."""

    settings: Annotated[Sequence[str], Field("What to change.", positional=True, kind="KEY=VALUE")]

    words = "set"
    topic = "corrections"
    example = "KEY=VALUE"

    @classmethod
    def sample(cls, ruleset: AnyRuleset) -> str:
        rules = ruleset.defaults()
        for slot in settings(rules):
            value = getattr(rules, slot.name)
            return f"set {slot.name}={written(not value if slot.type is bool else value)}"
        return super().sample(ruleset)

    def apply(self, play: AnyPlay) -> None:
        _adopt(play, play.ruleset.extend(play.rules, pairs(self.settings)))


class UseRules(Command):
    """Play on under other rules of the same ruleset. Injuries keep the terms that they were taken under."""

    rules: Rules
    source: str = "house rules"

    words = "rules use"
    universal = True

    def checked(self) -> "UseRules":
        return self

    def apply(self, play: AnyPlay) -> None:
        if not isinstance(self.rules, play.ruleset.rules):
            raise Refused(f"This campaign plays {play.ruleset.name}, and those rules extend another ruleset.")
        _adopt(play, self.rules)

    def __str__(self) -> str:
        return f"{self.words} {self.source}"
