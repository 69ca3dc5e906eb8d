"""Finding the command that was typed: one of the fixed ones, or one that the campaign's ruleset brings."""

from importlib import import_module
from typing import Any

import click

from sawbones import rulesets
from sawbones.cli import campaigns
from sawbones.cli.playing import Playing
from sawbones.cli.session import Branch, Session
from sawbones.engine.command import Command, summary
from sawbones.engine.ruleset import AnyRuleset
from sawbones.errors import Invalid
from sawbones.words import did_you_mean, listed, quoted

_FIXED = {
    command.name: command
    for command in (campaigns.new, campaigns.show, campaigns.log, campaigns.undo, campaigns.redo)
}
# Each is a module with a `command`, imported only when it is typed.
_LAZY = {
    "demo": "sawbones.cli.demo",
    "serve": "sawbones.cli.serve",
    "odds": "sawbones.cli.odds",
    "rules": "sawbones.cli.rules",
    "import": "sawbones.cli.importing",
    "export": "sawbones.cli.exporting",
    "completion": "sawbones.cli.completion",
}
_TOPICS = {
    "harm": "Harm",
    "fight": "Fights",
    "time": "Time and rest",
    "characters": "Characters",
    "corrections": "Corrections",
}


def _offered(session: Session, prefix: str, anywhere: bool = False) -> list[tuple[AnyRuleset, type[Command]]]:
    """The commands whose words begin so: the campaign's or, with none, every ruleset's."""
    game = None if anywhere else session.game_if_any
    return [
        (ruleset, command)
        for ruleset in ([game.ruleset] if game else rulesets.every())
        for command in ruleset.commands
        if f"{command.words} ".startswith(prefix)
    ]


class Router(Branch):
    """The top level, or a family such as `rest`."""

    def __init__(self, prefix: str = "", **kwargs: Any) -> None:
        super().__init__(prefix.strip() or "sawbones", **kwargs)
        self.prefix = prefix

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not self.prefix:
            if args[:1] == ["help"]:
                args = [*args[1:], "--help"]
            ctx.ensure_object(Session).peek(args)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        fixed = [] if self.prefix else [*map(str, _FIXED), *_LAZY]
        played = (
            command.words.removeprefix(self.prefix).split()[0]
            for _, command in _offered(ctx.obj, self.prefix)
        )
        return list(dict.fromkeys([*fixed, *played]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not self.prefix and cmd_name in _FIXED:
            return _FIXED[cmd_name]
        if not self.prefix and cmd_name in _LAZY:
            return import_module(_LAZY[cmd_name]).command  # type: ignore[no-any-return]
        words = self.prefix + cmd_name
        fits = _offered(ctx.obj, f"{words} ")
        if not fits:
            return None
        ruleset, first = fits[0]
        if first.words == words:
            return Playing(fits)
        members = listed(dict.fromkeys(command.words for _, command in fits), "or")
        return Router(f"{words} ", help=f"{members}.", example=first.sample(ruleset))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        session: Session = ctx.obj
        name, words = args[0], self.prefix + args[0]
        command = self.get_command(ctx, name)
        if ctx.resilient_parsing:
            return name, command, args[1:]
        if command is None:
            known = self.list_commands(ctx)
            hint = f"Choose from {listed(known, 'or')}." if self.prefix else "See `sawbones --help`."
            if elsewhere := _offered(session, f"{words} ", anywhere=True):
                raise Invalid(
                    f"`{words}` belongs to {elsewhere[0][0].name}, "
                    f"and this campaign plays {session.game.ruleset.name}. {hint}"
                )
            raise Invalid(f"There is no command {quoted(words)}. {did_you_mean(name, known, hint)}")
        if isinstance(command, Playing) and not session.wants_help:
            # With no campaign, say so before any complaint about options of the wrong ruleset.
            _ = session.game
        return name, command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        offered = _offered(ctx.obj, self.prefix)
        if not self.prefix:
            fixed = ((name, self.get_command(ctx, str(name))) for name in (*_FIXED, *_LAZY))
            with formatter.section("The campaign"):
                formatter.write_dl([(str(name), c.get_short_help_str(100)) for name, c in fixed if c])
        for topic, title in _TOPICS.items():
            rows: dict[str, str] = {}
            for _, command in offered:
                if command.topic == topic:
                    owners = [owner.name for owner, other in offered if other.words == command.words]
                    only = f" ({owners[0]})" if len(owners) < len({owner for owner, _ in offered}) else ""
                    rows.setdefault(command.words.removeprefix(self.prefix), summary(command) + only)
            if rows:
                with formatter.section(title):
                    formatter.write_dl(list(rows.items()))


app = Router(
    help="Harm and recovery for tabletop role-playing games, from the blow to the day the bone mends.",
    example="demo\nhit Ada d8",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
click.version_option(package_name="sawbones")(app)
