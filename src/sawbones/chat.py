"""For bots: a line of text in, a reply out, in the words of the command line."""

import shlex

import click
from msgspec.structs import replace

from sawbones.campaign import Campaign
from sawbones.cli import grammar, render
from sawbones.engine import names
from sawbones.engine.ruleset import DEAD
from sawbones.engine.state import State
from sawbones.errors import Forbidden, Invalid
from sawbones.words import listed

LONGEST_LINE = 4000


def reply(game: Campaign, line: str, *, player: str | None = None, public: bool = False) -> str:
    """Carry out one line, such as `hit Ada d8 --rolls 6`, `show`, `undo` or `help`, and give its story.

    With `player`, it comes from that character's player. With that or `public`, the reply holds nothing
    that is for the GM alone. A mistake raises a `SawbonesError`, whose text is the reply to send.
    """
    if len(line) > LONGEST_LINE:
        raise Invalid(f"A line is at most {LONGEST_LINE:,} characters long.")
    lexer = shlex.shlex(line.translate(_QUOTES), posix=True)
    # An apostrophe in chat is part of a name far more often than it opens a quotation.
    lexer.whitespace_split, lexer.commenters, lexer.quotes = True, "", '"'
    try:
        words = list(lexer)
    except ValueError:
        raise Invalid("A quotation mark or a backslash is left open.") from None
    verb, public = words[0].lower() if words else "help", public or player is not None
    if verb == "help":
        return _help(game, " ".join(words[1:]).lower(), player)
    if verb == "show":
        return _show(game, " ".join(words[1:]), public)
    if verb in ("undo", "redo"):
        if player is not None:
            raise Forbidden(f"Only the GM can {verb}.")
        if words[1:]:
            raise Invalid(f"`{verb}` takes nothing after it.")
        entry = game.undo() if verb == "undo" else game.redo()
    else:
        command, rolls, yes = grammar.parse(game.ruleset, [verb, *words[1:]])
        entry = game.do(command, rolls=rolls, yes=yes, player=player)
    return (game.public(entry) or "Done.") if public else str(entry)


_QUOTES = str.maketrans("\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '""')


def _help(game: Campaign, words: str, player: str | None) -> str:
    commands = [command for command in game.ruleset.commands if player is None or command.player_is]
    if asked := [command for command in commands if words and f"{command.words} ".startswith(f"{words} ")]:
        return "\n".join(f"{c.sample(game.ruleset)}: {grammar.summary(c)}" for c in asked)
    verbs = dict.fromkeys(
        ["show", *(command.words for command in commands), *(() if player else ("undo", "redo"))]
    )
    return f"Commands: {listed(verbs)}. `help hit` gives an example."


def _show(game: Campaign, name: str, public: bool) -> str:
    ruleset, state = game.ruleset, game.state
    if public:
        seen = (replace(c, notes="") for c in state.characters if not c.npc)
        state = State(state.rules, state.table, tuple(seen))
    if not name:
        return click.unstyle("\n".join(render.party(ruleset, state)))
    character = names.find(name, state.characters, lambda c: ruleset.state(c) == DEAD)
    return click.unstyle("\n".join(render.sheet(ruleset, state, character)))
