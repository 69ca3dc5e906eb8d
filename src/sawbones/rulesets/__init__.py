"""The rulesets, by name. Each is a package with a `RULESET`, imported only when it is played."""

from importlib import import_module

from sawbones.engine.ruleset import AnyRuleset
from sawbones.errors import Invalid
from sawbones.words import did_you_mean, quoted

PACKAGES = {
    "grit": "sawbones.rulesets.grit",
    "boxes": "sawbones.rulesets.boxes",
}


def named(name: str) -> AnyRuleset:
    package = PACKAGES.get(name.strip().lower())
    if package is None:
        raise Invalid(f"There is no ruleset called {quoted(name)}. {did_you_mean(name, PACKAGES)}")
    ruleset: AnyRuleset = import_module(package).RULESET
    return ruleset


def every() -> list[AnyRuleset]:
    return [named(name) for name in PACKAGES]
