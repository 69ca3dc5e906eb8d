"""The live table on loopback: how soon an action reaches 50 open pages, and what each request costs."""

import json
import re
import selectors
import shlex
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from functools import partial
from itertools import count, cycle, islice
from urllib.parse import urlsplit

import httpx
from msgspec.structs import asdict

import sawbones
from bench import campaigns, play
from bench.timing import costs, figure, heading, medians, row, seconds
from sawbones import rulesets
from sawbones.cli import grammar
from sawbones.web import forms, links
from sawbones.web.markup import Pages
from sawbones.words import slug

PAGES = 50
ACTIONS = 400
_KEYS = count()


class Served:
    """A server, with a GM's page and 49 players' pages open. Raw sockets keep the client's own cost low."""

    def __init__(self, process, port, gm, players):
        self.process, self.port, self.gm, self.players = process, port, gm, players
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}/{gm}/", trust_env=False, timeout=120)
        self.line = self._connect()
        self.pages = selectors.DefaultSelector()
        for role in [gm, *islice(cycle(players), PAGES - 1)]:
            page = self._connect()
            page.sendall(f"GET /{role}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            self.pages.register(page, selectors.EVENT_READ, bytearray())
        self.arrival()

    def _connect(self):
        connection = socket.create_connection(("127.0.0.1", self.port), 60)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def arrival(self):
        """Wait until every page has one more whole update."""
        waiting, deadline = set(self.pages.get_map()), time.monotonic() + 60
        while waiting:
            assert time.monotonic() < deadline, "a page never got its update"
            for key, _ in self.pages.select(1):
                key.data.extend(key.fileobj.recv(2**20))
                if key.data.endswith(b"\n\r\n"):
                    if re.search(rb"data: \S", key.data):
                        waiting.discard(key.fd)
                    key.data.clear()

    def act(self, words, values):
        """The seconds from sending an action to its arrival on the last page."""
        body = json.dumps({"values": values, "request": f"{next(_KEYS):020}"})
        head = f"POST /{self.gm}/do/{words} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}"
        start = time.perf_counter()
        self.line.sendall(f"{head}\r\n\r\n{body}".encode())
        self.arrival()
        taken, reply = time.perf_counter() - start, b""
        while not reply.endswith((b"}", b"done")):
            reply += self.line.recv(2**16)
        assert reply.startswith(b"HTTP/1.1 200"), reply
        return taken

    def memory(self):
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024

    def close(self):
        for connection in [self.line, self.http, *(key.fileobj for key in self.pages.get_map().values())]:
            connection.close()


@contextmanager
def running(*arguments):
    with subprocess.Popen([sys.executable, "-m", *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def ours(path):
    with sawbones.open(path) as game:
        players = [links.grant(game, who.id) for who in game.state.characters if not who.npc]
    with running("sawbones", "serve", "-c", path, "--port", "0", "--json") as process:
        link = urlsplit(json.loads("".join(iter(process.stdout.readline, "}\n")) + "}")["gm"])
        with closing(Served(process, link.port, link.path.strip("/"), players)) as served:
            yield served


@contextmanager
def bare(path):
    with running("bench.bare_server", path) as process:
        port = int(process.stdout.readline())
        with closing(Served(process, port, "gm", ["player"])) as served:
            yield served


def evening():
    """Actions that can go on for ever."""
    for name in cycle(["Ada", "Hero-1", "Hero-2", "Hero-3"]):
        who = {"name": [name]}
        yield "hit", who | {"damage": ["d6"]}
        yield "check", who | {"ability": ["agility"]}
        yield "injure", who | {"location": ["right-leg"], "severity": ["minor"]}
        yield "heal", who
        yield "cure", who | {"location": ["right-leg"]}


def p95(samples):
    return statistics.quantiles(samples, n=20)[-1]


def arrivals(table, baseline, path):
    times = [(table.act(*action), baseline.act(*action)) for action in islice(evening(), ACTIONS + 20)]
    mine, theirs = zip(*times[20:], strict=True)
    costs(f"an action to all {PAGES} pages, p95, beside a bare server", p95(mine), p95(theirs), 3)
    costs("the same, median", statistics.median(mine), statistics.median(theirs))
    waits = [table.act("wait", {"duration": ["1m"]}) for _ in range(40)]
    figure("passing time, which may change every card, median", statistics.median(waits))
    with sawbones.open(path) as game:
        delays = []
        for number in range(40):
            time.sleep(number / 800)
            game.do(campaigns.command(game, "check Ada mind"))
            delays.append(seconds(table.arrival))
    figure("another program's commit to all pages, worst of 40 (goal 250 ms)", max(delays))


def requests(table):
    def get(address):
        return lambda: table.http.get(address).raise_for_status()

    def post(address, **values):
        body = {"values": {name: [value] for name, value in values.items()}}
        return lambda: table.http.post(address, json=body).raise_for_status()

    works = {
        "the GM's screen": get(""),
        "a player's sheet": get(f"../{table.players[0]}/"),
        "a character's panel": get("character?id=1"),
        "the attack form": get("form/attack?name=Ada"),
        "a page of the log": get("log"),
        "one character's log": get("log?name=Ada"),
        "a QR code": get("invite"),
        "the rules": get("rules"),
        "a search of the bestiary": post("creatures", search="beast-19"),
        "the odds of a hit": post("odds/hit", name="Ada", damage="2d6"),
        "a trial import of one stat line": post("import", text="Wolf: 6 HP, 12 STR", dry_run="true"),
        "the party as CSV": get("export/csv"),
    }
    for what, taken in zip(works, medians(*works.values(), rounds=9), strict=True):
        figure(what, taken)
    figure("the whole campaign as JSON", seconds(get("export/json")))
    post("do/add", name="Bandit", grit="5", npc="true", count="3")()
    table.arrival()
    figure("the party's chances against three foes", *medians(post("odds/fight-start"), rounds=3))
    for whose, page in (("the GM's", ""), ("a player's", f"../{table.players[0]}/")):
        assets = [f"static/{name}" for name in Pages(rulesets.named("grit")).assets]
        size = sum(table.http.get(each).num_bytes_downloaded for each in [page, *assets])
        figure(f"a first load of {whose} page, with all its files (goal 150 kB)", size / 1000, "kB")


def answered(table, game, line):
    """The seconds from sending a command to its answer, and those for an undo. The command is left done."""
    command, rolls, _ = grammar.parse(game.ruleset, shlex.split(line))
    # A page names each die that it sends, as it was asked for.
    asked = game.do(command, rolls=rolls, dry_run=True).rolls[: len(rolls)]
    dice = [{"label": die.label, "sides": die.sides, "face": die.face} for die in asked]
    values = {name: forms.texts(value) for name, value in asdict(command).items() if value}

    def send(address, **body):
        assert "told" in table.http.post(address, json=body).json()

    do = partial(send, f"do/{slug(command.words)}", values=values, dice=dice)
    times = medians(do, lambda: send("undo", values={"version": [str(game.version)]}))
    do()
    return times


def every_command(folder, ruleset):
    heading(f"Every command under {ruleset} on the web table, to its answer, with {PAGES} pages open")
    row("", "small", "its undo", "large", "its undo")
    lines = play.SCRIPTS[ruleset].format(scores=campaigns.SCORES[ruleset]).splitlines()
    times = defaultdict(list)
    for size in ("small", "large"):
        path = getattr(campaigns, size)(f"{folder}/{size}-{ruleset}.sawbones", ruleset)
        with ours(path) as table, sawbones.open(path) as game:
            for line in filter(None, lines):
                times[line] += answered(table, game, line)
    for line, cells in times.items():
        row(line.partition(" --")[0], *cells)


def memory(table):
    script = evening()
    sizes = []
    for actions in (500, 10_000):
        for action in islice(script, actions):
            table.act(*action)
        sizes.append(table.memory())
    costs("the server's memory after 10,000 more actions", *reversed(sizes), 1.05, "MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for size, what in (("small", "4 characters, 100 entries"), ("large", "60, 2,000 creatures, 100,000")):
            path = getattr(campaigns, size)(f"{folder}/{size}.sawbones")
            heading(f"The live table: {what}")
            with ours(path) as table, bare(f"{folder}/{size}.db") as baseline:
                arrivals(table, baseline, path)
                if size == "small":
                    memory(table)
                requests(table)
        for ruleset in rulesets.PACKAGES:
            every_command(folder, ruleset)
