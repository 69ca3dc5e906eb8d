"""Who gets in, and what each may do once in."""

import re
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from serving import BOXES, GRIT, PATH, ran, text
from support import cli

from sawbones import rulesets
from sawbones.web import app, server, table
from sawbones.words import slug

EVERYONE, GM = "everyone", "gm"
HIT = {"name": "Ada", "damage": "1"}
# Each route, a request that it accepts, and who may make it.
ROUTES = {
    "GET ": ("", None, EVERYONE),
    "GET static/{name}": ("static/base.css", None, EVERYONE),
    "GET events": ("events", None, EVERYONE),
    "GET form/{words}": ("form/hit", None, EVERYONE),
    "POST do/{words}": ("do/hit", HIT, EVERYONE),
    "POST odds/{words}": ("odds/hit", HIT, EVERYONE),
    "POST undo": ("undo", {"version": 4}, GM),
    "POST redo": ("redo", {"version": 5}, GM),
    "GET character": ("character?id=1", None, GM),
    "GET panel/{name}": ("panel/more", None, GM),
    "GET log": ("log", None, GM),
    "POST creatures": ("creatures", {}, GM),
    "GET invite": ("invite", None, GM),
    "GET rules": ("rules", None, GM),
    "GET rules.toml": ("rules.toml", None, GM),
    "POST settings": ("settings", {"dawn": "05:00"}, GM),
    "POST house-rules": ("house-rules", {"text": 'extends = "grit"'}, GM),
    "POST import": ("import", {"text": "Wolf: 6 HP, 12 STR"}, GM),
    "GET export/{format}": ("export/json", None, GM),
    "POST revoke": ("revoke", {"role": 2}, GM),
    "POST create": ("create", {"name": "other", "rules": "grit"}, GM),
}


def status(visitor, address, values):
    if values is not None:
        return visitor.send_form(address, values).status_code
    with visitor.stream("GET", address) as response:
        return response.status_code


def version():
    return cli("show --json").json["version"]


def test_every_route_for_every_role(serve):
    assert set(ROUTES) == {f"{door.method} {door.path}" for door in app.DOORS}
    served = serve("grit", *GRIT)
    revoked = served.player("Ada")
    served.gm.send_form("revoke", {"role": 1})
    ada, stranger = served.player("Ada"), served.visitor(re.sub(r"/[^/]+/$", "/guess/", served.gm.link))
    for route, (address, values, who) in ROUTES.items():
        before = version()
        assert (status(stranger, address, values), status(revoked, address, values)) == (404, 404), route
        assert version() == before
        assert status(ada, address, values) == (200 if who == EVERYONE else 403), route
        assert who == EVERYONE or version() == before
        # A table that has a campaign makes no second one.
        assert status(served.gm, address, values) == (422 if address == "create" else 200), route


@pytest.mark.parametrize(
    ("rules", "party", "theirs"),
    [
        ("grit", GRIT, {"hit", "attack", "check", "tend", "move"}),
        ("boxes", BOXES, {"hit", "attack", "describe", "suggest", "stakes"}),
    ],
)
def test_a_player_has_only_a_players_commands_and_the_gm_a_form_for_each(serve, rules, party, theirs):
    served = serve(rules, *party)
    ada = served.player("Ada")
    for command in rulesets.named(rules).commands:
        words = slug(command.words)
        assert served.gm.get(f"form/{words}?name=Ada").status_code == 200
        assert ada.get(f"form/{words}").status_code == (200 if words in theirs else 403)
        assert words in theirs or ada.send_form(f"do/{words}", {"name": "Ada"}).status_code == 403


def test_a_player_acts_only_as_their_own_character(serve):
    served = serve(
        "grit", *GRIT, "hit Bo 9 --rolls 20,2,1,1", "add Cy --grit 1 --brawn 9 --agility 9 --mind 9"
    )
    ada, before = served.player("Ada"), version()
    for address, values in [
        ("do/hit", {"name": "Bo", "damage": 1}),
        ("do/attack", {"name": "Cy", "target": "Ada"}),
        ("do/tend", {"name": "Bo", "by": "Cy"}),
        ("odds/hit", {"name": "Bo", "damage": 1}),
        ("odds/attack", {"target": "Cy"}),
    ]:
        assert ada.send_form(address, values).status_code == 403, address
    assert version() == before
    assert "Ada tends Bo" in ada.do("tend", name="Bo")


def test_nothing_shows_without_a_link(serve):
    served = serve("grit", *GRIT)
    for address in ("/", "/static/base.css", "/events", "/%00/", "/é/"):
        response = served.gm.get(f"http://127.0.0.1:{served.server.port}{address}", follow_redirects=True)
        assert (response.status_code, response.text) == (404, app.NO_LINK)


def test_links_are_long_and_survive_a_restart_with_the_clock(serve):
    served = serve("grit", *GRIT, "wait 95m")
    gm, ada, bo = served.gm.link, served.player("Ada"), served.player("Bo")
    assert len({gm, ada.link, bo.link}) == 3
    assert re.search(r"/[\w-]{22}/$", ada.link)
    served.stop()
    served.start(port=served.server.port)
    assert served.gm.link == gm
    assert "Day 1 09:35" in text(served.visitor(ada.link).get("").text)


def test_links_stay_out_of_logs_and_exports(serve, capfd):
    served = serve("grit", *GRIT)
    ada = served.player("Ada")
    ada.do("hit", damage=1)
    ada.post("do/hit", content=b"{")
    written = [
        served.gm.get(f"export/{name}").text for name in ("json", "csv", "markdown", "markdown-players")
    ]
    assert all("Ada" in each for each in written)
    everything = "".join([*written, cli("log --json").out, *capfd.readouterr()])
    assert ada.link.split("/")[-2] not in everything
    assert served.gm.link.split("/")[-2] not in everything


def test_a_revoked_link_is_sent_nothing_more(serve):
    served = serve("grit", *GRIT)
    with served.player("Ada").watching() as updates:
        next(updates)
        served.gm.send_form("revoke", {"role": 1})
        served.gm.do("hit", name="Ada", damage=1)
        assert list(updates) == []


def test_replacing_the_gms_link_replaces_them_all(serve):
    served = serve("grit", *GRIT)
    ada = served.player("Ada")
    fresh = served.gm.send_form("revoke", {"role": 0}).json()["go"]
    assert [visitor.get("").status_code for visitor in (served.gm, ada)] == [404, 404]
    assert served.gm.get(fresh).status_code == 200


def test_a_link_follows_its_character_and_never_passes_to_another(serve):
    served = serve("grit", *GRIT)
    bo = served.player("Bo")
    served.gm.do("remove", names="Bo")
    served.gm.do("add", name="Bo", grit=1, brawn=1, agility=1, mind=1)
    assert bo.get("").status_code == 404
    for seen in (4, 5):
        served.gm.send_form("undo", {"version": seen})
    served.gm.do("rename", name="Bo", new_name="Bo Quill")
    assert "<title>Bo Quill" in bo.get("").text


def test_other_hosts_and_other_sites_are_refused(serve):
    served = serve("grit", *GRIT)
    assert served.gm.get("", headers={"Host": "rebound.example"}).status_code == 400
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        sent = served.gm.post("do/fight-start", json={}, headers={"Origin": origin})
        assert sent.status_code == 403
    assert version() == 2
    own = {"Origin": f"http://127.0.0.1:{served.server.port}"}
    assert served.gm.post("do/fight-start", json={}, headers=own).status_code == 200


def test_pages_carry_a_policy_that_allows_only_their_own_files(serve):
    headers = serve("grit").gm.get("").headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert headers["cache-control"] == "no-store"


def test_requests_are_capped_in_size_whether_or_not_they_declare_it(serve):
    gm = serve("grit", *GRIT).gm
    assert gm.post("do/hit", content=b" " * (app.LARGEST_REQUEST + 1)).status_code == 413
    assert gm.post("do/hit", content=iter([b" " * app.LARGEST_REQUEST, b" "])).status_code == 413


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[" * 100_000, b'{"values": {"name": "Ada"}}', b'{"request": "a b"}', b'{"x": 1}']
)
def test_a_request_that_cannot_be_read_is_refused(serve, body):
    assert serve("grit", *GRIT).gm.post("do/hit", content=body).status_code == 400


def test_open_streams_are_capped_and_players_cannot_crowd_out_the_gm(serve, monkeypatch):
    monkeypatch.setattr(table, "MOST_STREAMS_A_LINK", 2)
    monkeypatch.setattr(table, "MOST_STREAMS", 3)
    served = serve("grit", *GRIT)
    ada, bo = served.player("Ada"), served.player("Bo")
    with ExitStack() as pages:
        for visitor in (ada, ada):
            next(pages.enter_context(visitor.watching()))
        assert status(ada, "events", None) == 429
        next(pages.enter_context(bo.watching()))
        assert [status(visitor, "events", None) for visitor in (bo, served.gm)] == [429, 200]


def test_a_players_requests_are_capped_each_minute(serve, monkeypatch):
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(table, "monotonic", lambda: now.seconds)
    monkeypatch.setattr(table, "MOST_REQUESTS_A_MINUTE", 3)
    served = serve("grit", *GRIT)
    ada = served.player("Ada")
    assert [ada.get("").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert {served.gm.get("").status_code for _ in range(4)} == {200}
    now.seconds = 60
    assert ada.get("").status_code == 200


def test_it_listens_on_loopback_unless_told_otherwise(monkeypatch):
    asked, really = [], server.listen
    monkeypatch.setattr(server, "listen", lambda host, port: asked.append(host) or really("127.0.0.1", port))
    monkeypatch.setattr(server.Server, "run", lambda self: self.table.close())
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True) for ip in addresses])
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [adapter])
    ran(f"new {PATH} --rules grit")
    assert "unencrypted" not in cli("serve --port 0").out
    shared = cli("serve --port 0 --lan").out
    assert asked == ["127.0.0.1", "0.0.0.0"]
    assert "unencrypted HTTP" in shared
    assert re.findall(r"http://([\d.]+)", shared) == ["127.0.0.1", "192.168.1.20", "172.17.0.1"]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = cli(f"serve --port {port}")
    assert refused.status == 1
    assert f"port {port}" in refused.err and "--port" in refused.err


@pytest.mark.parametrize("name", ["../outside", "/tmp/outside", ".hidden", ""])
def test_a_new_campaign_stays_in_its_folder(serve, name):
    served = serve(None)
    assert served.gm.send_form("create", {"name": name, "rules": "grit"}).status_code == 422
    assert not served.server.table.seated
