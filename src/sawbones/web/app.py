"""The routes, and the checks that every request passes before it reaches one."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

from msgspec import DecodeError, Struct, json
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sawbones import importers
from sawbones.errors import BadFile, Forbidden, SawbonesError, Stale
from sawbones.web import keeping, offering, playing
from sawbones.web.links import GM
from sawbones.web.table import Table
from sawbones.web.visit import Submission, Visit
from sawbones.words import capital

LARGEST_REQUEST = 128 * 1024
LARGEST_UPLOAD = 2 * importers.LARGEST
"""Files travel in Base64 and pasted text in JSON, and both take more room than the file."""
NO_LINK = "This address is not a link to the table, or the link has been replaced. Ask the GM for yours."
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_SUBMISSION = json.Decoder(Submission)


class Door(Struct, frozen=True):
    """A route under a link. It is the GM's unless it says otherwise."""

    method: str
    path: str
    handler: Callable[[Visit], Any]
    players: bool = False
    largest: int = LARGEST_REQUEST
    needs_campaign: bool = True


DOORS = (
    Door("GET", "", playing.page, players=True, needs_campaign=False),
    Door("GET", "static/{name}", playing.asset, players=True, needs_campaign=False),
    Door("GET", "events", playing.events, players=True),
    Door("GET", "form/{words}", offering.form, players=True),
    Door("POST", "do/{words}", playing.do, players=True),
    Door("POST", "odds/{words}", playing.chances, players=True),
    Door("POST", "undo", playing.undo),
    Door("POST", "redo", playing.redo),
    Door("POST", "create", keeping.create, largest=2 * keeping.LARGEST_RESTORE, needs_campaign=False),
    Door("GET", "character", keeping.character),
    Door("GET", "panel/{name}", keeping.panel),
    Door("GET", "log", keeping.log),
    Door("POST", "creatures", keeping.creatures),
    Door("GET", "invite", keeping.invite),
    Door("POST", "revoke", keeping.revoke),
    Door("GET", "rules", keeping.rules),
    Door("GET", "rules.toml", keeping.rules_file),
    Door("POST", "settings", keeping.change_settings),
    Door("POST", "house-rules", keeping.use_rules, largest=LARGEST_UPLOAD),
    Door("POST", "import", keeping.take_in, largest=LARGEST_UPLOAD),
    Door("GET", "export/{format}", keeping.export),
)


async def _submission(request: Request, largest: int) -> Submission:
    if request.method != "POST":
        return Submission({name: request.query_params.getlist(name) for name in request.query_params})
    too_large = HTTPException(413, f"That is too large: the limit is {largest // 1024:,} KiB.")
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > largest:
                raise too_large
        return _SUBMISSION.decode(body)
    except (DecodeError, UnicodeError, RecursionError, ClientDisconnect) as error:
        raise HTTPException(400, f"That request cannot be read: {error}.") from None


async def _answer(door: Door, visit: Visit) -> Any:
    if inspect.iscoroutinefunction(door.handler):
        return await door.handler(visit)
    table = visit.table

    def work() -> Any:
        if table.seated:
            table.views.catch_up()
        return door.handler(visit)

    return await (table.change if door.method == "POST" else table.run)(work)


def _route(table: Table, door: Door) -> Route:
    async def endpoint(request: Request) -> Response:
        token = request.path_params["token"]
        if (role := table.role(token)) is None:
            raise HTTPException(404)
        if role != GM and not door.players:
            raise HTTPException(403, "Only the GM can do that.")
        if table.in_a_hurry(role):
            raise HTTPException(429, "That is too many requests. Wait a minute, and try again.")
        if door.needs_campaign and not table.seated:
            raise HTTPException(409, "There is no campaign yet.")
        sent = await _submission(request, door.largest)
        if table.tokens.get(role) != token:  # revoked while the body was on its way
            raise HTTPException(404)
        status = 200
        try:
            answer = await _answer(door, Visit(table, role, request, sent))
        except SawbonesError as error:
            status = 403 if isinstance(error, Forbidden) else 409 if isinstance(error, Stale) else 422
            # A file's trouble begins with its name, which keeps its letter case.
            message = str(error) if isinstance(error, BadFile) else capital(str(error))
            if "text/html" in request.headers.get("accept", ""):  # a page or a download, not the script
                raise HTTPException(status, message) from None
            answer = {"error": str(table.pages.prose(message))}
        if isinstance(answer, Response):
            return answer
        if isinstance(answer, str):
            return HTMLResponse(answer)
        return Response(json.encode(answer), status, media_type="application/json")

    return Route(f"/{{token}}/{door.path}", endpoint, methods=[door.method])


class Guard:
    """Refuses what another site sends, and puts the safety headers on every response."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            own = f"http://{headers.get('host')}"
            if headers.get("origin", own) != own:
                app = PlainTextResponse("Requests from other sites are refused.", 403)
        await app(scope, receive, with_headers)


def application(table: Table) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        following = asyncio.create_task(table.follow_the_file())
        yield
        following.cancel()
        table.close()

    hosts = ["127.0.0.1", "localhost", *(str(urlsplit(origin).hostname) for origin in table.lan)]
    return Starlette(
        routes=[_route(table, door) for door in DOORS],
        middleware=[
            Middleware(Guard),
            Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False),
            Middleware(GZipMiddleware, minimum_size=4096, compresslevel=4),
        ],
        exception_handlers={404: lambda _request, _error: PlainTextResponse(NO_LINK, 404)},
        lifespan=lifespan,
    )
