"""The GM's routes beside play: sheets, the log, the bestiary, links, rules, and data in and out."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from urllib.parse import quote

import segno
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from sawbones import campaign, exporters, files, importers, rulesets
from sawbones.campaign.campaign import SUFFIX
from sawbones.commands import Set, UseRules
from sawbones.engine.names import folded
from sawbones.engine.settings import settings
from sawbones.errors import Invalid, Refused, UnknownName
from sawbones.rulesets import house
from sawbones.web import forms, links
from sawbones.web.links import GM
from sawbones.web.views import Figure
from sawbones.web.visit import Reply, Visit

LOG_PAGE = 50
BESTIARY_PAGE = 20
MOST_FILTERS = 12
LARGEST_RESTORE = 64 * files.MIB
"""A browser holds the file several times over on its way here. The command line takes larger ones."""


def create(visit: Visit) -> Reply:
    if visit.table.seated:
        raise Refused("This table already has a campaign. Reload the page to see it.")
    name = visit.value("name").strip().removesuffix(SUFFIX)
    if not re.fullmatch(r"\w[\w '&,!()\N{RIGHT SINGLE QUOTATION MARK}-]{0,59}", name):
        raise Invalid("The name becomes a file's name. Use up to 60 letters, digits, spaces and hyphens.")
    if visit.sent.files:
        game = importers.restore_text(visit.texts(LARGEST_RESTORE)[0][1], name + SUFFIX)
    else:
        game = campaign.new(rulesets.named(visit.value("rules")).name, name + SUFFIX)
    visit.table.seat(game)
    return {"go": "."}


def _figure(visit: Visit, among: dict[int, Figure]) -> Figure:
    if (figure := among.get(visit.number("id"))) is None:
        raise UnknownName("That character is no longer here.")
    return figure


def character(visit: Visit) -> str:
    views = visit.table.views
    return views.draw("panels/character", _figure(visit, views.figures), gm=True)


def log(visit: Visit) -> str:
    name, before = visit.value("name") or None, visit.number("before") if visit.value("before") else None
    entries = visit.game.log(name, limit=LOG_PAGE + 1, before=before)
    return visit.render(
        "panels/log",
        entries=entries[::-1][:LOG_PAGE],
        more=len(entries) > LOG_PAGE,
        name=name,
        party=[figure.who.name for figure in visit.table.views.party.values()][:MOST_FILTERS],
    )


def panel(visit: Visit) -> str:
    """One that needs nothing from the campaign but its ruleset."""
    name = visit.request.path_params["name"]
    if name not in ("bestiary", "chances", "import", "more", "rests"):
        raise HTTPException(404)
    return visit.render(f"panels/{name}", formats=exporters.FORMATS, largest=importers.LARGEST)


def creatures(visit: Visit) -> Reply:
    ruleset, state, sought = visit.game.ruleset, visit.game.state, folded(visit.value("search"))
    kept = [creature for creature in state.characters if creature.bestiary]
    found = [creature for creature in kept if sought in creature.name.casefold()]
    found.sort(key=lambda c: (not c.name.casefold().startswith(sought), c.name.casefold()))
    shown = [(creature, ruleset.sheet(creature, state)) for creature in found[:BESTIARY_PAGE]]
    return {"result": visit.render("replies/creatures", shown=shown, found=len(found), kept=len(kept))}


def invite(visit: Visit) -> str:
    """One player's code at a time, so that nobody scans another's."""
    table, party = visit.table, visit.table.views.party
    origins = table.lan or [str(visit.request.base_url).rstrip("/")]
    origin = visit.value("origin") if visit.value("origin") in origins else origins[0]
    chosen = _figure(visit, party) if visit.value("id") else next(iter(party.values()), None)
    link = code = None
    if chosen:
        link = f"{origin}/{links.grant(visit.game, chosen.who.id)}/"
        table.read_links()
        code = Markup(
            segno.make_qr(link).svg_inline(omitsize=True, light="#fff", title="QR code of the link")
        )
    return visit.render(
        "panels/invite",
        party=[figure.who for figure in party.values()],
        who=chosen and chosen.who,
        link=link,
        code=code,
        origin=origin,
        origins=table.lan,
    )


def revoke(visit: Visit) -> Reply:
    role = visit.number("role")
    if role != GM and role not in visit.table.views.party:
        raise UnknownName("That character is no longer here.")
    token = links.revoke(visit.game, role)
    visit.table.read_links()
    return {"go": f"../{token}/"} if role == GM else {"open": f"invite?id={role}"}


def rules(visit: Visit) -> str:
    now = visit.game.state.rules
    controls = [forms.control(slot, now, forms.texts(getattr(now, slot.name))) for slot in settings(now)]
    return visit.render(
        "panels/rules", controls=controls, tables=visit.game.ruleset.tables(now), largest=files.LARGEST_TOML
    )


def change_settings(visit: Visit) -> Reply:
    """The page sends only the settings that were touched. A box left empty arrives as no texts."""
    ticks = {slot.name for slot in settings(visit.game.state.rules) if slot.type is bool}
    changes = [
        f"{name}={','.join(texts) or ('false' if name in ticks else 'none')}"
        for name, texts in visit.sent.values.items()
    ]
    if not changes:
        raise Invalid("No setting was changed.")
    return visit.tell(visit.game.do(Set(changes), request=visit.key))


def use_rules(visit: Visit) -> Reply:
    (name, text), *others = visit.texts(files.LARGEST_TOML)
    if others:
        raise Invalid("Give one set of house rules: a file or pasted text, not both.")
    return visit.tell(visit.game.do(UseRules(house.from_toml(text, name)[1], name), request=visit.key))


def take_in(visit: Visit) -> Reply:
    dry_run = bool(visit.value("dry_run"))
    report = importers.import_texts(
        visit.game,
        visit.texts(importers.LARGEST),
        dry_run=dry_run,
        npc=bool(visit.value("npc")),
        skip_taken=bool(visit.value("skip_taken")),
        request=None if dry_run else visit.key,
    )
    return {"result": visit.render("replies/report", lines=report.lines()), "clear": not dry_run}


def _download(visit: Visit, ending: str) -> dict[str, str]:
    name = quote(Path(visit.game.store.name).stem + ending, safe="")
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}


def rules_file(visit: Visit) -> Response:
    text = house.to_toml(visit.game.ruleset, visit.game.state.rules)
    return Response(text, media_type="application/toml", headers=_download(visit, "-rules.toml"))


async def export(visit: Visit) -> Response:
    """Written out in full before it is sent, so that a slow download never holds the campaign file."""
    name = visit.request.path_params["format"]
    if (chosen := exporters.FORMATS.get(name)) is None:
        raise HTTPException(404)
    spool = SpooledTemporaryFile(2**20)  # noqa: SIM115 (closed once it is sent)

    def write() -> None:
        with campaign.open_campaign(visit.game.store.name) as game:
            for text in chosen.write(game):
                spool.write(text.encode())

    def send() -> Iterator[bytes]:
        with spool:
            spool.seek(0)
            yield from iter(lambda: spool.read(2**18), b"")

    await run_in_threadpool(write)
    ending = "".join(f"-{word}" for word in name.split("-")[1:]) + chosen.suffix
    return StreamingResponse(send(), media_type=chosen.media_type, headers=_download(visit, ending))
