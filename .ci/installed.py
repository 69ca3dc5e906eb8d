"""Plays, asks the odds and serves under each ruleset, with the `sawbones` beside this Python."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import sawbones

PROGRAM = str(Path(sys.executable).with_name("sawbones"))
browser = build_opener(ProxyHandler({}))


def answer(*words):
    return json.loads(subprocess.check_output([PROGRAM, *words, "--json"]))


def fetch(address, values=None):
    with browser.open(address, values and json.dumps({"values": values}).encode(), 60) as response:
        return response.read().decode(errors="replace")


assert Path(sawbones.__file__).is_relative_to(sys.prefix)
assert Path(sawbones.__file__).with_name("py.typed").exists()
for rules, drawn in (("grit", 'class="body"'), ("boxes", 'class="boxes"')):
    answer("demo", rules, "--rules", rules)
    assert "Bo" in answer("hit", "Bo", "d4", "-c", rules)["story"]
    assert 0 < answer("odds", "fight", "-c", rules)["party_wins"] <= 1
    serve = [PROGRAM, "serve", "-c", rules, "--port", "0", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = json.loads("".join(iter(server.stdout.readline, "}\n")) + "}")["gm"]
            files = re.findall(r'"static/([^"]+)"', fetch(link))
            files += re.findall(r"url\(([^)]+)\)", fetch(f"{link}static/base.css"))
            assert f"{rules}.css" in files and all(fetch(f"{link}static/{name}") for name in files)
            assert drawn in fetch(f"{link}character?id=1")
            assert "Standing" in fetch(f"{link}odds/hit", {"name": ["Bo"], "damage": ["1"]})
        finally:
            server.terminate()
    print(f"{rules}: play, odds and the web table work on Python {sys.version.split()[0]}")
