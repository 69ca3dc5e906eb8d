"""`sawbones serve`: the live table."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from sawbones.cli import render
from sawbones.cli.session import Leaf, Session

UNENCRYPTED = (
    "This is unencrypted HTTP. Anyone who can listen on this network can read the game and copy the links, "
    "so use it only on a network that you trust."
)


@click.command("serve", cls=Leaf, example="serve\nserve --lan")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: the first free port from 7292."
)
@click.option("--lan", is_flag=True, help="Let phones on a trusted network in, over unencrypted HTTP.")
@click.option("--no-browser", is_flag=True, help="Print the GM's link without opening it.")
@click.pass_obj
def command(session: Session, port: int | None, lan: bool, no_browser: bool) -> None:
    """Run the game in a browser: a GM screen, and a sheet on each player's phone."""
    import webbrowser
    from threading import Thread

    from sawbones.web.server import Server

    path = session.locate()
    server = Server(path, port, lan)
    link, *elsewhere = server.links
    warning = UNENCRYPTED if lan else None
    session.answer(
        lambda: {"campaign": path, "port": server.port, "gm": link, "lan": elsewhere, "warning": warning},
        lambda: _welcome(path, link, elsewhere),
    )
    if session.interactive and sys.stdout.isatty() and not (no_browser or session.json):
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _welcome(path: str | None, link: str, elsewhere: list[str]) -> Iterator[str]:
    yield render.paint(
        f"Serving {path}." if path else "There is no campaign here yet. The page will make one."
    )
    yield "The GM's screen. Keep this link to yourself:"
    yield from (f"  {render.paint(each, 'strong')}" for each in (link, *elsewhere))
    if elsewhere:
        yield "Invite, on that screen, shows each player's QR code."
        yield render.paint(UNENCRYPTED, "harm")
    else:
        yield "Only this computer can reach it. For the players' phones, use `sawbones serve --lan`."
    yield render.paint("Ctrl-C stops it.", "hint")
