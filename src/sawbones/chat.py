"""For bots: a line of text in, a reply out, in the words of the command line."""

import re
import shlex
from collections.abc import Iterable

import click
from msgspec.structs import replace

from sawbones import clock
from sawbones.campaign import Campaign
from sawbones.cli import grammar, render
from sawbones.engine import names, wording
from sawbones.engine.command import summary
from sawbones.engine.ruleset import STANDING
from sawbones.engine.state import State
from sawbones.errors import Ambiguous, Forbidden, Invalid, NameTrouble, SawbonesError, WouldKill
from sawbones.words import listed

LONGEST_LINE = 4000
LOG_STEPS = 5
# A phone turns straight quotation marks into curly ones, and two hyphens into a dash.
_CURLY = re.compile("[\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}]")
_DASH = re.compile("^[\N{EM DASH}\N{EN DASH}](?=[a-z][a-z=0-9,-]*$)")


def reply(
    game: Campaign, line: str, *, player: str | None = None, public: bool = False, request: str | None = None
) -> str:
    """Carry out one line, such as `hit Ada d8 --rolls 6`, `show`, `log`, `undo` or `help`, and answer it.

    With `player`, it comes from that character's player. With that or `public`, the reply holds nothing
    that is for the GM alone. A mistake raises a `SawbonesError`, whose text is the reply to send.
    A line that comes again with the same `request`, such as its message's id, is carried out only once.
    """
    try:
        return _answer(game, _words(line), player, public or player is not None, request)
    except SawbonesError as error:
        if public and player is None and (guarded := _guarded(game, error)):
            raise guarded from error
        raise


def _words(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise Invalid(f"A line is at most {LONGEST_LINE:,} characters long.")
    lexer = shlex.shlex(_CURLY.sub('"', line), posix=True)
    # An apostrophe in chat is part of a name far more often than it opens a quotation.
    lexer.whitespace_split, lexer.commenters, lexer.quotes = True, "", '"'
    try:
        return [_DASH.sub("--", word) for word in lexer]
    except ValueError:
        raise Invalid("A quotation mark or a backslash is left open.") from None


def _answer(game: Campaign, words: list[str], player: str | None, public: bool, request: str | None) -> str:
    verb, rest = words[0].lower() if words else "help", " ".join(words[1:])
    if verb == "help":
        return _help(game, rest.lower(), player)
    if verb == "show":
        return _show(game, rest, public)
    if verb == "log":
        return _log(game, rest, public)
    if verb in ("undo", "redo"):
        if player is not None:
            raise Forbidden(f"Only the GM can {verb}.")
        if rest:
            raise Invalid(f"`{verb}` takes nothing after it.")
        entry = game.undo(request=request) if verb == "undo" else game.redo(request=request)
    else:
        command, rolls, yes = grammar.parse(
            game.ruleset, [verb, *words[1:]], ("show", "log", "undo", "redo", "help")
        )
        try:
            entry = game.do(command, rolls=rolls, yes=yes, player=player, request=request)
        except WouldKill as error:
            raise grammar.needs_yes(error) from None
    return (game.public(entry) or "Done.") if public else str(entry)


def _guarded(game: Campaign, error: SawbonesError) -> SawbonesError | None:
    """What to say instead, if the answer to the GM's mistake would tell the players about an NPC."""
    everyone = game.state.characters
    if isinstance(error, NameTrouble) and error.typed:
        try:
            names.find(error.typed, (c for c in everyone if not c.hidden), game.dead)
        except NameTrouble as among_the_seen:
            return among_the_seen
        return Ambiguous("Type the name in full.", error.typed)
    message = str(error)
    if any(
        c.npc and c.name in message and re.search(rf"(?<!\w){re.escape(c.name)}(?!\w)", message)
        for c in everyone
    ):
        return type(error)("That cannot be done, for a reason that is the GM's alone. Try it in private.")
    return None


def _help(game: Campaign, words: str, player: str | None) -> str:
    commands = [command for command in game.ruleset.commands if player is None or command.player_is]
    if asked := [command for command in commands if words and f"{command.words} ".startswith(f"{words} ")]:
        return "\n".join(f"{c.sample(game.ruleset)}: {summary(c)}" for c in asked)
    verbs = ["show", "log", *(command.words for command in commands), *(() if player else ("undo", "redo"))]
    return f"Commands: {listed(verbs)}. `help hit` gives an example."


def _plain(lines: Iterable[str]) -> str:
    return click.unstyle("\n".join(lines))


def _show(game: Campaign, name: str, public: bool) -> str:
    ruleset, state, foes = game.ruleset, game.state, []
    if public:
        foes = [c for c in state.characters if c.npc and not c.hidden and ruleset.state(c) == STANDING]
        seen = (replace(c, notes="") for c in state.characters if not c.npc)
        state = State(state.rules, state.table, tuple(seen))
    if name:
        return _plain(render.sheet(ruleset, state, names.find(name, state.characters, game.dead)))
    return _plain([*render.party(ruleset, state), *[f"\nFoes: {wording.names(foes)}"] * bool(foes)])


def _log(game: Campaign, name: str, public: bool) -> str:
    if not public:
        return _plain(render.log(game.log(name or None, limit=LOG_STEPS)))
    whose = (
        names.find(name, (c for c in game.state.characters if not c.hidden), game.dead).name if name else None
    )
    steps = [
        f"{clock.stamp(entry.at)}: {story}"
        for entry in game.log(whose, limit=10 * LOG_STEPS)
        if entry.status == "done" and (story := game.public(entry))
    ]
    return "\n".join(steps[-LOG_STEPS:]) or "Nothing has happened lately."
