"""House rules: a TOML file that extends a ruleset with only what differs."""

import os
from collections.abc import Mapping
from typing import Any

from sawbones import files, rulesets
from sawbones.engine.fields import key_name
from sawbones.engine.ruleset import AnyRuleset
from sawbones.engine.state import Rules
from sawbones.errors import BadFile, Invalid
from sawbones.words import listed

Source = str | os.PathLike[str]


def load(source: Source, settings: Mapping[str, Any] | None = None) -> tuple[AnyRuleset, Rules]:
    """The rules that a ruleset's name or a house-rules file stands for, with `settings` on top."""
    name = os.fspath(source)
    if name.strip().lower() not in rulesets.PACKAGES and (
        os.path.isfile(name) or "." in name or os.sep in name
    ):
        ruleset, rules = from_toml(files.text(name, files.LARGEST_TOML), name)
    else:
        ruleset = rulesets.named(name)
        rules = ruleset.defaults()
    return ruleset, ruleset.extend(rules, settings) if settings else rules


def from_toml(text: str, name: str = "house rules") -> tuple[AnyRuleset, Rules]:
    changes = files.toml(text, name)
    key = next((key for key in changes if key_name(key) == "extends"), None)
    if key is None:
        lines = listed((f'extends = "{known}"' for known in rulesets.PACKAGES), "or")
        raise BadFile(f"{name} does not say which ruleset it changes. Begin it with {lines}.")
    try:
        ruleset = rulesets.named(str(changes.pop(key)))
        return ruleset, ruleset.extend(ruleset.defaults(), changes)
    except Invalid as error:
        raise BadFile(f"{name}: {error}") from None
