"""A live table on loopback, and ways to visit it."""

import html
import json
import re
import threading
from contextlib import contextmanager
from itertools import count

import httpx
from support import cli

from sawbones.web.server import Server

PATH = "table.sawbones"
GRIT = (
    'add Ada --grit 6 --brawn 12 --agility 11 --mind 10 --weapon "carbine (d8, bulky)" --weapon "knife (d6)"',
    "add Bo --grit 5 --brawn 13 --agility 9 --mind 12",
)
BOXES = ('add Ada --brawn 2 --will 1 --weapon "mace (2d6)"', "add Bo --health 10")
_KEYS = count()


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def ran(*lines):
    for line in lines:
        result = cli(line)
        assert result.status == 0, result.err


class Visitor(httpx.Client):
    def __init__(self, link):
        super().__init__(base_url=link, trust_env=False, timeout=60)
        self.link = link

    def send_form(self, address, values=None, **more):
        texts = {k: v if isinstance(v, list) else [str(v)] for k, v in (values or {}).items()}
        return self.post(address, json={"values": texts, "request": f"key-{next(_KEYS)}"} | more)

    def do(self, words, /, **values):
        response = self.send_form(f"do/{words}", values)
        assert response.status_code == 200, response.text
        return text(response.json()["told"])

    @contextmanager
    def watching(self):
        """The updates that an open page would get. The first is the whole view."""
        with self.stream("GET", "events") as response:
            assert response.status_code == 200
            lines = response.iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data: {"))


class Served:
    def __init__(self, rules, *lines, new=""):
        if rules:
            ran(f"new {PATH} --rules {rules} {new}", *lines)
        self._visitors = []
        self.start(PATH if rules else None)

    def start(self, path=PATH, port=0):
        self.server = Server(path, port)
        self._thread = threading.Thread(target=self.server.run)
        self._thread.start()
        self.gm = self.visitor(self.server.links[0])

    def stop(self):
        self.server.stop()
        self._thread.join()

    def visitor(self, link):
        self._visitors.append(Visitor(link))
        return self._visitors[-1]

    def player(self, name):
        """By the link that the GM's screen gives out."""
        number = re.search(rf'id="card-(\d+)"[^>]*aria-label="{name}"', self.gm.get("").text)[1]
        return self.visitor(re.search(r'href="(http[^"]+)"', self.gm.get(f"invite?id={number}").text)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for visitor in self._visitors:
            visitor.close()
        self.stop()
