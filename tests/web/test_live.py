"""An open page in Chromium, through bad signal, stray taps and other people's changes."""

import re

import pytest
from browsing import card, damage, fill, sheet, submit, tap, throw
from playwright.sync_api import expect
from serving import BOXES, GRIT, ran
from support import cli


def ada():
    return cli("show Ada --json").json


def test_changes_from_the_command_line_arrive_and_never_wipe_what_is_being_typed(serve, visit):
    gm = visit(serve("grit", *GRIT).gm.link)
    left, typing = gm.get_by_label("Damage to Bo"), gm.get_by_label("Damage to Ada")
    left.fill("3")
    typing.fill("2d")
    ran("hit Ada 9 --rolls 20,2,1,1", "hit Bo 1", "add Cy --grit 1 --brawn 1 --agility 1 --mind 1", "undo")
    expect(gm.get_by_role("log")).to_contain_text("Undid")
    expect(card(gm, "Ada")).to_contain_text("Left arm Sprained")
    expect(card(gm, "Cy")).to_have_count(0)
    gm.keyboard.type("6")
    expect(typing).to_have_value("2d6")
    expect(left).to_have_value("3")


def test_a_line_being_written_survives_a_suggestion_for_it(serve, visit):
    page = visit(serve("boxes", *BOXES, "injure Ada").player("Ada").link, phone=True)
    page.get_by_label("Describe box 1").fill("split ")
    ran("suggest Ada 1 bruise --by Bo", "injure Ada")
    expect(page.get_by_label("Describe box 2")).to_be_visible()
    ran("describe Ada 1 graze")
    expect(sheet(page).locator(".line").first).to_have_text("graze")
    page.keyboard.type("lip\n")
    expect(sheet(page).locator(".line").first).to_have_text("split lip")


def test_the_odds_on_show_follow_the_campaign(serve, visit):
    gm = visit(serve("grit", *GRIT).gm.link)
    gm.get_by_label("Damage to Ada").fill("9")
    expect(gm.locator(".odds dl")).to_contain_text("Critical55.0%")
    ran("edit Ada --armor 1")
    expect(gm.locator(".odds dl")).to_contain_text("Critical50.0%")


def test_an_open_panel_follows_and_an_edit_sends_only_what_was_touched(serve, visit):
    gm = visit(serve("grit", *GRIT).gm.link)
    tap(gm, "Ada's sheet")
    expect(gm.locator("#panel")).to_contain_text("6/6")
    ran("hit Ada 2")
    expect(gm.locator("#panel")).to_contain_text("4/6")
    tap(gm, "Edit")
    expect(gm.get_by_label("Armor")).to_be_visible()
    ran("hit Ada 1", "edit Ada --weapon d12")
    submit(gm, "Edit: Ada", Armor=2)
    assert (ada()["armor"], ada()["grit"]["current"], ada()["weapons"][0]["damage"]) == (2, 3, "d12")


def test_an_edit_can_take_all_weapons_away_but_not_write_over_newer_notes(serve, visit):
    gm = visit(serve("grit", *GRIT).gm.link)
    tap(gm, "Ada's sheet", "Edit")
    submit(gm, "Edit: Ada", Weapon="")
    assert ada()["weapons"] == []
    tap(gm, "Ada's sheet", "Edit")
    expect(gm.get_by_label("Notes")).to_be_visible()
    ran("edit Ada --notes theirs")
    fill(gm, "Edit: Ada", Notes="mine")
    expect(gm.locator("#panel .trouble")).to_contain_text("changed meanwhile")
    assert ada()["notes"] == "theirs"


def test_an_open_form_means_whom_it_showed_whatever_they_are_called_now(serve, visit):
    served = serve("grit", *GRIT, "add Wolf --npc --grit 9 --count 2")
    gm, page = visit(served.gm.link), visit(served.player("Ada").link)
    tap(gm, "Wolf-1's sheet", "Hit")
    expect(gm.get_by_role("heading", name="Hit: Wolf-1")).to_be_visible()
    ran("rename Wolf-1 Fang", "rename Wolf-2 Wolf-1")
    submit(gm, "Hit: Wolf-1", Damage=2)
    expect(card(gm, "Fang")).to_contain_text("7/9")
    page.get_by_label("Real dice").check()
    damage(page, "Ada", "d4")
    expect(page.locator("#question")).to_be_visible()
    ran("rename Ada Quill")
    throw(page, ("Damage, d4", 1))
    expect(sheet(page)).to_contain_text("5/6")
    expect(page).to_have_title("Quill · Sawbones")


def test_a_double_tap_applies_once(serve, visit):
    gm = visit(serve("grit", *GRIT, "fight start", "hit Ada 1", "hit Ada 1").gm.link)
    gm.get_by_role("button", name="Undo").dblclick(delay=60)
    expect(card(gm, "Ada")).to_contain_text("5/6")
    gm.get_by_role("button", name="Next round").dblclick(delay=60)
    damage(gm, "Bo", 1)
    gm.keyboard.press("Enter")
    expect(card(gm, "Bo")).to_contain_text("4/5")
    assert cli("show --json").json["version"] == 8


def test_a_request_whose_answer_was_lost_applies_once(serve, visit):
    gm, tries = visit(serve("grit", *GRIT).gm.link), []

    def lose_the_first_answer(route):
        tries.append(route.fetch())
        route.abort() if len(tries) == 1 else route.fulfill(response=tries[-1])

    gm.route("**/do/hit", lose_the_first_answer)
    damage(gm, "Ada", 2)
    expect(gm.get_by_role("status")).to_contain_text("Ada loses 2 Grit")
    assert (len(tries), ada()["grit"]["current"]) == (2, 4)


def test_a_page_says_when_it_is_offline_and_catches_up(serve, visit):
    served = serve("grit", *GRIT)
    page = visit(served.player("Ada").link, phone=True)
    served.stop()
    expect(page.get_by_text("Offline.")).to_be_visible()
    ran("hit Ada 2", "wait 45m")
    served.start(port=served.server.port)
    expect(sheet(page)).to_contain_text("4/6")
    expect(page.get_by_text("Offline.")).to_be_hidden()
    ran("undo")
    expect(page.locator("#clock")).to_have_text("Day 1 08:00")


def test_a_phone_that_slept_catches_up(serve, visit):
    page = visit(serve("grit", *GRIT).player("Ada").link, phone=True)
    turn = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(turn, True)
    ran("hit Ada 2")
    expect(sheet(page)).to_contain_text("6/6")
    page.evaluate(turn, False)
    expect(sheet(page)).to_contain_text("4/6")


def test_a_page_whose_link_is_replaced_goes_blank(serve, visit):
    served = serve("grit", *GRIT)
    gm, page = visit(served.gm.link), visit(served.player("Ada").link, phone=True)
    tap(gm, "Invite")
    gm.get_by_text("Replace a link").click()
    tap(gm, "Replace Ada's link")
    expect(page.locator("body")).to_have_text(re.compile("^This link no longer opens the table"))
    expect(gm.locator(".code a")).not_to_have_attribute("href", page.url)
    gm.get_by_text("Replace a link").click()
    tap(gm, "Replace all links")
    expect(gm).not_to_have_url(served.gm.link)
    expect(card(gm, "Ada")).to_be_visible()


def test_a_refusal_is_shown_and_keeps_what_was_typed(serve, visit):
    gm = visit(serve("grit", *GRIT).gm.link)
    tap(gm, "Add a character")
    fill(gm, "Add", Name="ada", Grit=1, Brawn=1, Agility=1, Mind=1)
    expect(gm.locator("#panel").get_by_role("alert")).to_contain_text("already someone called Ada")
    submit(gm, "Add", Name="Cy")
    damage(gm, "Cy", "d6 fire")
    expect(gm.get_by_role("status")).to_contain_text("fire")
    expect(gm.get_by_label("Damage to Cy")).to_have_value("d6 fire")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(serve, visit):
    gm = visit(serve("grit").gm.link)
    tap(gm, "Bestiary", "Import")
    gm.get_by_label("Files").set_input_files(
        {"name": "a.md", "mimeType": "text/plain", "buffer": b" " * (2**22 + 1)}
    )
    fill(gm, "Import")
    expect(gm.locator("#panel .trouble")).to_have_text("That is too large: the limit is 4,096 KiB.")


def test_the_keyboard_alone_plays_a_check_and_gets_its_place_back(serve, visit):
    page = visit(serve("grit", *GRIT).player("Ada").link)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="Brawn")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Brawn check, d20")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("2 against 12, passes")
    expect(page.get_by_role("button", name="Check")).to_be_focused()


WRECKED = [
    f"injure Ada {place} {severity}"
    for place in ("head", "left-arm", "right-arm", "left-leg", "right-leg", "torso")
    for severity in ("minor", "serious", "severe")
]
FILLED = ["edit Ada --boxes 20", *[f"injure Ada '{'a long wound ' * 15}'"] * 20]


@pytest.mark.parametrize(("rules", "lines"), [("grit", [*GRIT, *WRECKED]), ("boxes", [*BOXES, *FILLED])])
def test_the_fullest_sheet_fits_a_phone_and_prints_on_one_page(serve, visit, rules, lines):
    served = serve(rules, *lines, f"rename Bo {'W' * 80}", new="--seed 1")
    for link in (served.gm.link, served.player("Ada").link):
        page = visit(link, phone=True)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        sizes = page.evaluate(
            "[...document.querySelectorAll('button:not(.link)')].map(b => b.offsetHeight).filter(Boolean)"
        )
        assert min(sizes) >= 44
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_first_load_is_under_150_kb_and_all_from_the_table(serve, visit):
    served = serve("grit", *GRIT)
    page = visit(served.gm.link)
    loads = page.evaluate(
        """document.fonts.ready.then(() => ["navigation", "resource"].flatMap(kind =>
            performance.getEntriesByType(kind).map(entry => [entry.name, entry.transferSize])))"""
    )
    assert all(name.startswith(served.gm.link) for name, _ in loads)
    assert any(name.endswith("woff2") and size for name, size in loads)
    assert sum(size for _, size in loads) < 150_000
