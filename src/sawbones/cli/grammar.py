"""Turning a command's declaration into its command-line arguments, and those back into the command."""

import re
from collections.abc import Sequence
from typing import Any

import click

from sawbones.cli import completion
from sawbones.engine.command import Command
from sawbones.engine.fields import Slot, read, slots
from sawbones.engine.ruleset import AnyRuleset
from sawbones.errors import Invalid, WouldKill
from sawbones.words import did_you_mean, listed, quoted


def metavar(slot: Slot) -> str:
    if slot.choices:
        return "|".join(slot.choices)
    if slot.field.positional:
        return slot.field.kind if "=" in slot.field.kind else slot.flag.upper().removesuffix("S" * slot.many)
    kind = {"character": "name", "weapon-name": "weapon", "lines": ""}.get(slot.field.kind, slot.field.kind)
    return (kind or "text").upper() if slot.type is str else "N"


def parameter(slot: Slot) -> click.Parameter:
    """Values stay text here: `fields.read` checks them, with the same messages in every interface."""
    shared: dict[str, Any] = {"required": slot.required, "shell_complete": completion.for_slot(slot)}
    if slot.field.positional:
        shown = f"{metavar(slot) if slot.required else f'[{metavar(slot)}]'}{'...' if slot.many else ''}"
        return click.Argument([slot.name], nargs=-1 if slot.many else 1, metavar=shown, **shared)
    names, text = [f"--{slot.flag}", slot.name], slot.field.help
    if slot.type is bool:
        return click.Option(names, is_flag=True, help=text)
    if slot.many:
        text += " May be repeated."
    elif slot.default and not slot.required:
        text += f" Default: {slot.default:g}." if slot.type is float else f" Default: {slot.default}."
    return click.Option(names, multiple=slot.many, metavar=metavar(slot), help=text.strip(), **shared)


def faces(text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    if not re.fullmatch(r"\s*[0-9]{1,9}([\s,]+[0-9]{1,9})*[\s,]*", text):
        raise Invalid(f"--rolls takes the faces of dice, such as 15,2,4, not {quoted(text)}.")
    return tuple(map(int, re.findall("[0-9]+", text)))


def parameters(command: type[Command]) -> list[click.Parameter]:
    return [
        *map(parameter, slots(command).values()),
        click.Option(
            ["--rolls"], multiple=True, metavar="FACES", help="Real dice, in order, such as 15,2,4."
        ),
        click.Option(
            ["--yes", "-y"],
            is_flag=True,
            hidden=not command.passes_time,
            help="Go on even if someone would die.",
        ),
    ]


def build(command: type[Command], values: dict[str, Any]) -> tuple[Command, tuple[int, ...], bool]:
    """The command, its real dice, and whether it may kill."""
    rolls, yes = tuple(face for text in values.pop("rolls") for face in faces(text)), values.pop("yes")
    return read(command, values), rolls, yes


def parse(
    ruleset: AnyRuleset, words: Sequence[str], others: Sequence[str] = ()
) -> tuple[Command, tuple[int, ...], bool]:
    """Read the words of one game command, with no terminal involved. `others` are suggested too."""
    command = ruleset.command(" ".join(words[:2]).lower()) or ruleset.command(words[0])
    if command is None:
        known = [command.words for command in ruleset.commands]
        family = [each for each in known if each.startswith(f"{words[0]} ")]
        if family and not words[1:]:
            raise Invalid(f"Say which: {listed(family, 'or')}.")
        typed = " ".join(words[: 2 if family else 1])
        raise Invalid(
            f"There is no command {quoted(typed)}. {did_you_mean(typed, family or [*others, *known])}"
        )
    parser = click.Command(command.words, params=parameters(command), add_help_option=False)
    try:
        context = parser.make_context(command.words, list(words[len(command.words.split()) :]))
    except click.UsageError as error:
        raise usage_error(error, f"For example: `{command.sample(ruleset)}`.") from None
    return build(command, context.params)


def needs_yes(error: WouldKill) -> WouldKill:
    return WouldKill(f"{error} Tend them first, or add --yes to let it happen.", error.names)


def usage_error(error: click.ClickException, hint: str = "") -> Invalid:
    context = getattr(error, "ctx", None)
    message = error.format_message().rstrip()
    if isinstance(error, click.NoSuchOption) and re.match("-[0-9]", error.option_name):
        message = "A negative number makes no sense here: amounts start at 0."
    elif message.startswith("Got unexpected extra"):
        takes_some = context and any(isinstance(p, click.Argument) for p in context.command.params)
        message += ". Put quotes round anything with spaces in it" if takes_some else ". It takes none"
    if context and not hint:
        example = getattr(context.command, "example", "").partition("\n")[0]
        hint = f"See `{context.command_path} --help`."
        if example and not isinstance(error, click.NoSuchOption):
            hint = f"For example: `sawbones {example}`."
    return Invalid(f"{message}{'' if message.endswith(('.', '?', '?)')) else '.'} {hint}".strip())
