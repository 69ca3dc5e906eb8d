"""Shell completion, character names included."""

import os
import re
from collections.abc import Callable, Iterable

import click

from sawbones.campaign import Campaign
from sawbones.cli.session import Leaf, Session
from sawbones.engine.fields import Slot
from sawbones.engine.settings import settings
from sawbones.errors import SawbonesError

Completer = Callable[[click.Context, click.Parameter, str], list[str]]
_VARIABLE = "_SAWBONES_COMPLETE"
# Click's scripts lose a backslash under bash, and all that follows a comma under fish.
_MENDS = {"read type value": "read -r type value", "($value)": '("$value")', 'split ","': 'split -m 1 ","'}


def _for_bash(word: str) -> str:
    """The word as it must be typed after the quotation mark, if any, with which the user began it."""
    typed = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
    quote = typed[0][:1] if typed else ""
    if quote == "'":
        word = word.replace("'", "'\\''")
    elif quote == '"':
        word = re.sub(r'[$`"\\]', r"\\\g<0>", word).replace("!", '"\\!"')
    else:
        return re.sub(r"[^\w=,.:+-]", r"\\\g<0>", word)
    # Bash closes the quotation itself, unless the word already ends in such a mark.
    return word + quote * word.endswith(quote)


def offering(words: Callable[[Campaign], Iterable[str]]) -> Completer:
    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        try:
            fits = [word for word in words(ctx.obj.game) if word.casefold().startswith(typed.casefold())]
        except SawbonesError:
            return []
        # Zsh and fish quote what they insert. Bash would run whatever a name holds.
        return list(map(_for_bash, fits)) if os.environ.get(_VARIABLE, "").startswith("bash") else fits

    return complete


names = offering(lambda game: [c.name for c in game.state.characters if not c.bestiary])


def for_slot(slot: Slot) -> Completer | None:
    kind, offers = slot.field.kind, slot.field.offers
    if slot.choices:
        return lambda _ctx, _param, typed: [choice for choice in slot.choices if choice.startswith(typed)]
    if offers:
        return offering(lambda game: offers(game.state.rules))
    if kind == "creature":
        return offering(lambda game: [c.name for c in game.state.characters if c.bestiary])
    if kind == "weapon-name":
        return offering(
            lambda game: {w.name for c in game.state.characters if not c.bestiary for w in c.weapons}
        )
    if kind == "KEY=VALUE":
        return offering(lambda game: [f"{setting.name}=" for setting in settings(game.state.rules)])
    return names if kind == "character" else None


@click.command(
    "completion",
    cls=Leaf,
    example="completion bash >> ~/.bashrc\ncompletion fish > ~/.config/fish/completions/sawbones.fish",
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, options and names."""
    from click.shell_completion import get_completion_class

    kind = get_completion_class(shell)
    assert kind is not None
    script = kind(ctx.find_root().command, {}, "sawbones", _VARIABLE).source()
    for old, new in _MENDS.items():
        script = script.replace(old, new)
    session: Session = ctx.obj
    session.answer(lambda: {"shell": shell, "script": script}, lambda: [script])
