"""The routes of play: the page, its stream, commands, undo and odds."""

from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from sawbones import rulesets
from sawbones.campaign import Entry
from sawbones.dice import Rolled
from sawbones.engine.command import Command
from sawbones.engine.fields import slots
from sawbones.errors import Forbidden, Invalid, NeedDie, Refused, Stale, WouldKill
from sawbones.web import views
from sawbones.web.chances import HAVE_ODDS
from sawbones.web.keeping import LARGEST_RESTORE
from sawbones.web.visit import Die, Reply, Visit

PING_SECONDS = 5


def page(visit: Visit) -> str:
    if not visit.table.seated:
        return visit.render(
            "pages/setup", title="A new campaign", rulesets=rulesets.every(), largest=LARGEST_RESTORE
        )
    own, view = visit.own, visit.table.views.of(visit.role)
    return visit.render(
        "pages/player" if own else "pages/screen",
        view=view,
        seen=views.digest(view),
        title=own.name if own else Path(visit.game.store.name).stem,
    )


async def asset(visit: Visit) -> Response:
    path = visit.table.pages.assets.get(visit.request.path_params["name"])
    if path is None:
        raise HTTPException(404)
    lasting = {"Cache-Control": "private, max-age=86400"} if path.parent.name == "vendor" else None
    return FileResponse(path, headers=lasting)


async def events(visit: Visit) -> Response:
    if not visit.table.has_room(visit.role):
        raise HTTPException(429, "Too many pages are open. Close some, and this one will connect.")
    return EventSourceResponse(
        visit.table.watch(visit.role, visit.request.path_params["token"], visit.value("seen")),
        ping=PING_SECONDS,
        # A comment would keep the line open too, but a page's script cannot see one.
        ping_message_factory=lambda: ServerSentEvent("", event="alive"),
        send_timeout=30,
    )


def do(visit: Visit) -> Reply:
    """Each answer to a question sends the whole action again, so nothing is held or stored in between."""
    thrown = list(takewhile(lambda die: die.face is not None, visit.sent.dice))
    left_to_us = len(thrown) < len(visit.sent.dice)
    while True:
        try:
            return visit.tell(_carry_out(visit, thrown))
        except WouldKill as error:
            return {"question": visit.render("replies/would-kill", error=error), "dice": thrown}
        except NeedDie as need:
            die = Die(need.label, need.sides)
            if not left_to_us:
                question = visit.render("replies/die", die=die, thrown=thrown, story=need.story[-4:])
                return {"question": question, "dice": thrown, "die": die}
            thrown.append(Die(need.label, need.sides, int(need.rolled), typed=False))
            left_to_us = False


def _carry_out(visit: Visit, thrown: list[Die]) -> Entry:
    game, sent = visit.game, visit.sent
    # A retry must be answered even if its first try has since made the form stale.
    if repeated := game.repeated(visit.key, visit.player):
        return repeated
    command = visit.command()
    options: dict[str, Any] = {
        # A face comes back through the page, so only the GM's word is taken that the program rolled it.
        "rolls": [Rolled(d.face or 0) if visit.gm and not d.typed else d.face for d in thrown],
        "ask": sent.ask,
        "yes": sent.yes,
        "player": visit.player,
        "request": visit.key,
    }
    if not thrown:
        return game.do(command, **options)
    with game.store.transaction(write=True):
        rolls = game.do(command, dry_run=True, **options).rolls
        if any((die.label, die.sides) != (r.label, r.sides) for die, r in zip(thrown, rolls, strict=False)):
            raise Stale("Something changed while you rolled, so other dice are needed now. Start again.")
        return game.do(command, **options)


def undo(visit: Visit) -> Reply:
    return visit.tell(visit.game.undo(expect=visit.number("version"), request=visit.key))


def redo(visit: Visit) -> Reply:
    return visit.tell(visit.game.redo(expect=visit.number("version"), request=visit.key))


async def chances(visit: Visit) -> Reply:
    # NumPy loads on the first question, and on a thread that nobody is waiting for.
    scenario_of = (await run_in_threadpool(import_module, "sawbones.odds")).Scenario.of

    def question() -> tuple[Any, Command]:
        visit.table.views.catch_up()
        command, own = visit.command(), visit.own
        if command.words not in HAVE_ODDS:
            raise Invalid(f"`{command.words}` has no odds.")
        fields = [slot.name for slot in slots(type(command)).values() if slot.field.kind == "character"]
        if own and any(getattr(command, name) != own.name for name in fields):
            raise Forbidden("Only the GM sees odds that concern anyone else.")
        return scenario_of(visit.game), command

    try:
        odds = await visit.table.chances.of(*await visit.table.run(question), visit.role)
    except Forbidden:
        raise
    except (Invalid, Refused) as error:
        # Odds are asked for while someone is still typing, so a refusal is only a remark.
        return {"result": visit.render("replies/remark", text=str(error))}
    return {"result": visit.render("replies/odds", **odds)}
