"""One request from someone with a link."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.requests import Request

from sawbones import files
from sawbones.campaign import Campaign, Entry
from sawbones.engine.command import Command
from sawbones.engine.state import Character
from sawbones.errors import Forbidden, Invalid, UnknownName
from sawbones.web import filled
from sawbones.web.links import GM
from sawbones.web.table import Table
from sawbones.words import quoted

Reply = dict[str, Any]
"""For the page's script: `told`, `error`, `question` or `result` as HTML, or an address to `go` to."""


class Die(Struct):
    """A real die that was asked for, and its face. None asks for it to be rolled."""

    label: str
    sides: Annotated[int, Meta(ge=1, le=1_000_000)]
    face: int | None = None
    typed: bool = True


class Upload(Struct):
    name: Annotated[str, Meta(max_length=255)]
    data: bytes


class Submission(Struct, forbid_unknown_fields=True):
    values: dict[str, list[str]] = {}
    files: list[Upload] = []
    request: Annotated[str, Meta(pattern=r"\A[0-9a-zA-Z-]{0,64}\Z")] = ""
    """The same on every try at one action."""
    ask: bool = False
    dice: Annotated[list[Die], Meta(max_length=2000)] = []
    yes: list[str] = []
    """Those whom passing time may kill."""


class Visit(Struct):
    table: Table
    role: int
    request: Request
    sent: Submission

    @property
    def game(self) -> Campaign:
        return self.table.game

    @property
    def gm(self) -> bool:
        return self.role == GM

    @property
    def own(self) -> Character | None:
        if self.gm:
            return None
        if self.role not in self.table.views.party:
            raise Forbidden("Your character is no longer in the campaign.")
        return self.table.views.party[self.role].who

    @property
    def known(self) -> list[Character]:
        """Everyone whom the visitor knows of."""
        return [who for who in self.table.views.state.characters if self.gm or not who.hidden]

    @property
    def player(self) -> int | None:
        return None if self.gm else self.role

    @property
    def key(self) -> str | None:
        return f"web:{self.sent.request}" if self.sent.request else None

    def value(self, name: str) -> str:
        return next(reversed(self.sent.values.get(name, [])), "")

    def number(self, name: str) -> int:
        text = self.value(name)
        if not (text.isascii() and text.isdigit() and len(text) < 19):
            raise Invalid(f"{name} must be a whole number, not {quoted(text)}.")
        return int(text)

    def texts(self, largest: int) -> list[tuple[str, str]]:
        """The chosen files and the pasted text, each with a name for messages."""
        uploads = list(self.sent.files)
        if self.value("text").strip():
            uploads.append(Upload("the pasted text", self.value("text").encode()))
        if not uploads:
            raise Invalid("Paste some text, or choose a file.")
        return [(upload.name, files.decoded(upload.data, upload.name, largest)) for upload in uploads]

    @property
    def declared(self) -> type[Command]:
        """The command that the address names."""
        words = self.request.path_params["words"]
        command = self.table.pages.commands.get(words)
        if command is None:
            raise UnknownName(f"This campaign has no command {quoted(words)}.")
        if not (self.gm or command.player_is):
            raise Forbidden(f"Only the GM can use `{command.words}`.")
        return command

    def command(self) -> Command:
        return filled.command_from(self.declared, self.sent.values, self.own, self.known)

    def render(self, template: str | tuple[str, ...], /, **values: Any) -> str:
        return self.table.pages.render(template, gm=self.gm, **values)

    def tell(self, entry: Entry) -> Reply:
        events = entry.events if self.gm else entry.public(self.game.hidden([entry]))
        return {"told": self.render("replies/told", events=events)}
