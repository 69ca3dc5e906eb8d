"""The campaign as the server holds it, and the open pages that watch it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from msgspec import json

from sawbones.campaign import Campaign, open_campaign
from sawbones.errors import SawbonesError
from sawbones.web import links, views
from sawbones.web.chances import Chances
from sawbones.web.links import GM
from sawbones.web.markup import Pages
from sawbones.web.views import View, Views

T = TypeVar("T")
POLL_SECONDS = 0.05
BUSY_SECONDS = 4
MOST_STREAMS = 200
MOST_STREAMS_A_LINK = 20
MOST_REQUESTS_A_MINUTE = 600


class Table:
    """All work on the campaign runs on one thread, so a slow disk or a held file never stops the server."""

    game: Campaign
    views: Views

    def __init__(self, path: str | None, lan: Sequence[str] = ()) -> None:
        self.lan = lan
        """The origins at which other devices reach this server."""
        self.pages = Pages()
        self.chances = Chances()
        self.tokens = {GM: links.token()}
        self.seated = False
        self._worker = ThreadPoolExecutor(1, "campaign")
        self._watching = Counter[int]()
        self._views: dict[int, View] = {}
        self._news: dict[int, tuple[View, bytes]] = {}
        self._changed = asyncio.Event()
        self._file_version = 0
        self._minute, self._requests = 0.0, Counter[int]()
        if path is not None:
            self.seat(open_campaign(path))

    def seat(self, game: Campaign) -> None:
        """Take up a campaign. A new one keeps the link through which it was made."""
        # Every page waits while this thread does, so it gives up on a held file sooner than a command would.
        game.store.db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
        links.grant(game, GM, self.tokens[GM])
        self.game, self.pages = game, Pages(game.ruleset)
        self.views = Views(game, self.pages)
        self.read_links()
        self.seated = True

    def close(self) -> None:
        self.chances.close()
        self._worker.shutdown()
        if self.seated:
            self.game.close()

    def read_links(self) -> None:
        self._granted = links.read(self.game)
        self._admit()

    def _admit(self) -> None:
        """A link sleeps while its character is out of the campaign, and wakes if an undo brings them back."""
        self.views.catch_up()
        self.tokens = {r: token for r, token in self._granted.items() if r == GM or r in self.views.party}

    def role(self, token: str) -> int | None:
        given = token.encode(errors="replace")
        return next((r for r, t in self.tokens.items() if secrets.compare_digest(t.encode(), given)), None)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def change(self, work: Callable[[], T]) -> T:
        """Do something, then show every open page what came of it."""
        loop = asyncio.get_running_loop()

        def and_show() -> T:
            result = work()
            # The work is saved by now, so it must be acknowledged even if the file cannot be read again.
            with suppress(SawbonesError):
                self._show(loop)
            return result

        return await self.run(and_show)

    def _show(self, loop: asyncio.AbstractEventLoop) -> None:
        if self.seated:
            self._admit()
            fresh = {role: self.views.of(role) for role in tuple(self._watching) if role in self.tokens}
            loop.call_soon_threadsafe(self._publish, fresh)

    def _publish(self, fresh: dict[int, View]) -> None:
        self._views, self._news = fresh, {}
        self._changed.set()
        self._changed = asyncio.Event()

    async def follow_the_file(self) -> None:
        """Pick up what other programs write, the command line among them."""
        loop = asyncio.get_running_loop()

        def look() -> None:
            with self.game.store.transaction():
                version = self.game.store.one("PRAGMA data_version")
            if version != self._file_version:
                self.read_links()
                self._show(loop)
                self._file_version = version

        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self.seated:
                with suppress(SawbonesError):
                    await self.run(look)

    def in_a_hurry(self, role: int) -> bool:
        """Count a request. Too many from one player would keep the GM waiting, and flood the log."""
        if (minute := monotonic() // 60) != self._minute:
            self._minute, self._requests = minute, Counter[int]()
        self._requests[role] += 1
        return role != GM and self._requests[role] > MOST_REQUESTS_A_MINUTE

    def has_room(self, role: int) -> bool:
        """Players cannot crowd out the GM."""
        return self._watching[role] < MOST_STREAMS_A_LINK and (
            role == GM or self._watching.total() < MOST_STREAMS
        )

    async def watch(self, role: int, token: str, seen: str) -> AsyncIterator[bytes]:
        """The events for one page. A slow page skips to the newest view, so nothing piles up for it."""
        if not self.has_room(role):
            return
        self._watching[role] += 1
        try:
            await self.change(lambda: None)
            shown = self._views.get(role, {})
            shown = shown if views.digest(shown) == seen else {}
            yield b"event: alive\ndata:\n\n"
            while self.tokens.get(role) == token:
                changed, view = self._changed, self._views.get(role, shown)
                if view != shown:
                    yield self._difference(role, shown, view)
                shown = view
                await changed.wait()
        finally:
            self._watching[role] -= 1
            if not self._watching[role]:
                del self._watching[role]

    def _difference(self, role: int, shown: View, view: View) -> bytes:
        news = self._news.get(role)
        if news is None or news[0] is not shown:
            news = self._news[role] = shown, b"data: %b\n\n" % json.encode(views.difference(shown, view))
        return news[1]
