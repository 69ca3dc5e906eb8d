"""Listening: on which addresses and port, and the server that runs there."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from sawbones.errors import Refused
from sawbones.web.app import application
from sawbones.web.links import GM
from sawbones.web.table import Table

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7292
PORTS_TRIED = 20


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its interfaces. Those of a home network come first."""
    found = {IPv4Address(str(ip.ip)) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    # Containers and virtual machines tend to take 172.16/12, which no phone can reach.
    rank = {192: 0, 10: 1}
    return [str(a) for a in sorted(usable, key=lambda a: (not a.is_private, rank.get(a.packed[0], 2), a))]


def listen(host: str, port: int | None) -> socket.socket:
    """With no port named, the first free one from the usual port up, so that links tend to stay the same."""
    for number in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, number))
        except OSError as error:
            reason = error.errno or 0
            if reason != errno.EADDRINUSE:
                break
        else:
            # Connections inherit this. Without it, an answer's last packet can wait 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refused(f"Cannot listen on port {number}: {os.strerror(reason)}. Choose another with --port.")


class Server:
    """Listens from the moment it is made, so its links can be shown and opened before `run`."""

    def __init__(self, path: str | None, port: int | None = None, lan: bool = False) -> None:
        addresses = lan_addresses() if lan else []
        if lan and not addresses:
            raise Refused("This machine is on no network. Join the players' Wi-Fi, or leave out --lan.")
        self._listener = listen("0.0.0.0" if lan else LOOPBACK, port)
        self.port: int = self._listener.getsockname()[1]
        try:
            self.table = Table(path, [f"http://{address}:{self.port}" for address in addresses])
        except BaseException:
            self._listener.close()
            raise
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                application(self.table),
                # Every address holds a link, so none may be logged.
                access_log=False,
                log_level="error",
                proxy_headers=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=2,
            )
        )

    @property
    def links(self) -> list[str]:
        """The GM's link: on this machine, then on each network."""
        origins = [f"http://{LOOPBACK}:{self.port}", *self.table.lan]
        return [f"{origin}/{self.table.tokens[GM]}/" for origin in origins]

    def run(self) -> None:
        self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True
