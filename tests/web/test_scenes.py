"""A GM and two players play a month under each ruleset, in Chromium and with no terminal."""

from browsing import card, choose, damage, fill, sheet, submit, tap, throw
from playwright.sync_api import expect
from support import ROOT


def begin(serve, visit, rules):
    gm = visit(serve(None).gm.link)
    gm.get_by_label("Name of the campaign").fill("Dry Gulch")
    gm.get_by_role("radio", name=rules).check()
    tap(gm, "Begin")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Dry Gulch")
    return gm


def invite(gm, visit, name):
    tap(gm, f"{name}'s sheet")
    tap(gm.locator("#panel"), "Invite")
    expect(gm.get_by_role("heading", name=f"Invite: {name}")).to_be_visible()
    expect(gm.locator(".code svg")).to_be_visible()
    link = gm.locator(".code a").get_attribute("href")
    gm.keyboard.press("Escape")
    return visit(link, phone=True)


def rest(gm, kind, ticks=(), **fields):
    tap(gm, "Rest")
    choose(gm, kind)
    submit(gm, kind, ticks, **fields)


def test_a_month_of_grit(serve, visit):
    gm = begin(serve, visit, "Grit")
    tap(gm, "Add a character")
    submit(
        gm, "Add", Name="Ada", Grit=6, Brawn=12, Agility=11, Mind=10, Weapon="carbine (d8, bulky)\nknife (d6)"
    )
    tap(gm, "More")
    choose(gm, "Import")
    party = "name,grit,brawn,agility,mind\nBo,5,13,9,12\nCy,4,10,14,11\nDot,3,8,10,10"
    fill(gm, "Import", Or_paste=party)
    expect(gm.locator(".report")).to_contain_text("Bo, Cy and Dot")
    fill(gm, "Import", Or_paste="Bandit: 4 HP, 11 STR, 13 DEX, 8 WIL, sabre (d6)")
    expect(gm.locator(".report")).to_contain_text("Bandit")
    gm.keyboard.press("Escape")
    ada, bo = invite(gm, visit, "Ada"), invite(gm, visit, "Bo")
    expect(ada.locator("main")).not_to_contain_text("Bandit")

    tap(gm, "Bestiary")
    gm.get_by_label("How many of Bandit").fill("2")
    tap(gm, "Bring in Bandit", "Start a fight")
    expect(gm.locator("#panel .odds")).to_contain_text("Party wins")
    submit(gm, "Start a fight")
    expect(bo.locator("#round")).to_contain_text("Round 1")

    ada.get_by_label("Real dice").check()
    tap(ada, "Attack")
    fill(ada, "Attack: Ada")
    throw(ada, ("Damage, d8", 7))
    expect(card(gm, "Bandit-1")).to_contain_text("Dead")
    expect(bo.locator("#strangers")).to_contain_text("Bandit-1 (down)")

    damage(gm, "Bo", 4)
    expect(sheet(bo)).to_contain_text("1/5")
    tap(gm, "Undo")
    expect(sheet(bo)).to_contain_text("5/5")

    gm.get_by_label("Real dice").check()
    damage(gm, "Ada", 9)
    days = ("Days to heal, d10", 5)
    throw(gm, ("Brawn check, d20", 15), ("Location, d6", 2), ("Severity, d6", 4), days, days)
    expect(gm.locator("#alarms")).to_contain_text("Ada dies in 60 minutes at 09:00")
    expect(ada.locator("#alarms")).to_contain_text("You die in 60 minutes")
    expect(ada.get_by_role("img", name="Body: left arm serious")).to_be_visible()
    expect(ada.locator(".body .left-arm.grade-2")).to_have_text("!!")
    expect(sheet(ada)).to_contain_text("30 days left")
    expect(gm.locator("#timeline")).to_contain_text("Day 31")
    tap(bo, "Tend Ada")
    expect(gm.locator("#alarms")).to_be_empty()
    expect(sheet(ada)).to_contain_text("Can move but not act")

    tap(gm, "Next round")
    damage(gm, "Dot", 5)
    throw(gm, ("Brawn check, d20", 20), ("Location, d6", 1), ("Severity, d6", 1), ("Days to heal, d10", 3))
    gm.get_by_label("Real dice").uncheck()
    damage(gm, "Bandit-2", 4)
    tap(gm, "End the fight", "Clear away the fallen", "Wait")
    fill(gm, "Wait", Duration="2h")
    expect(gm.get_by_role("heading", name="Let Dot die?")).to_be_visible()
    tap(gm, "No, go back")
    expect(gm.locator("#clock")).to_have_text("Day 1 08:00")
    fill(gm, "Wait")
    tap(gm, "Yes, pass the time")
    expect(card(bo, "Dot")).to_contain_text("Dead")

    rest(gm, "Rest: siesta", ["Fed"])
    expect(sheet(ada)).to_contain_text("Can move and act")
    tap(ada, "Check")
    fill(ada, "Check: Ada", ["Ability/Agility"])
    throw(ada, ("Agility check, d20", 11))
    expect(ada.get_by_role("status")).to_contain_text("11 against 11, passes")

    tap(gm, "More")
    choose(gm, "Rules")
    gm.get_by_label("A TOML file").set_input_files(ROOT / "examples/deadly.toml")
    tap(gm, "Use these rules", "Add foes")
    submit(gm, "Add", Name="Wolf", Grit=3, Weapon="bite (d10)")
    gm.get_by_label("Real dice").check()
    tap(gm, "Attack as Wolf")
    fill(gm, "Attack: Wolf", ["Target/Bo"])
    place = ("Location, d6", 4)
    throw(gm, ("Damage, d10", 8), ("Brawn check, d20", 10), place, place, ("Severity, d8", 8))
    expect(bo.locator("#alarms")).to_contain_text("You die in 10 minutes")
    expect(sheet(bo)).to_contain_text("Lung Pierced")
    expect(bo.locator(".body .torso.grade-3")).to_be_visible()
    gm.get_by_label("Real dice").uncheck()
    tap(gm, "Tend Bo")
    submit(gm, "Tend: Bo", ["By/Cy"])

    tap(gm, "Rest", "Restock the party")
    submit(gm, "Rations: party", Rations="d8")
    expect(sheet(ada).locator(".rations")).to_contain_text("d8")
    rest(gm, "Rest: week", ["Comfortable"])
    expect(sheet(ada)).to_contain_text("12/12")
    rest(gm, "Travel", ["Fed"], Days=24)
    expect(ada.get_by_role("img", name="Body: unhurt")).to_be_visible()
    expect(sheet(ada).locator(".cool-scars")).to_contain_text("Left arm Broken")
    expect(ada.locator("#clock")).to_have_text("Day 32 06:00")

    tap(gm, "More")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="The players' chronicle").click()
    assert "Day 31" in download.value.path().read_text("utf-8")


def test_a_month_of_boxes(serve, visit):
    gm = begin(serve, visit, "Boxes")
    for name in ("Ada", "Bo", "Cy", "Dot"):
        tap(gm, "Add a character")
        submit(gm, "Add", Name=name, Brawn=2, Will=1, Weapon="mace (2d6)")
    ada, bo = invite(gm, visit, "Ada"), invite(gm, visit, "Bo")
    tap(gm, "More")
    choose(gm, "Stakes")
    submit(gm, "Stakes: the table", ["Forbid/maimed"])
    expect(bo.locator("#round")).to_contain_text('rule out "maimed"')
    tap(ada, "Stakes")
    submit(ada, "Stakes: Ada", ["Allow/captured"])
    tap(bo, "Stakes")
    submit(bo, "Stakes: Bo", ["Allow/dead"])

    tap(bo, "Stakes")
    expect(bo.get_by_role("group", name="Allow").get_by_label("dead")).to_be_checked()
    submit(bo, "Stakes: Bo", ["Allow/robbed"])
    expect(sheet(bo)).to_contain_text('allow only "robbed" and "dead"')

    tap(gm, "Add foes")
    submit(gm, "Add", Name="Rat", Health=6, Boxes=1)
    tap(gm, "Start a fight")
    submit(gm, "Start a fight", ["Surprised"])
    damage(ada, "Ada", 15)
    tap(bo, "Suggest for Ada's box 1")
    submit(bo, "Suggest: Ada, box 1", Text="cracked wrist")
    tap(ada, "Take it: cracked wrist")
    expect(card(gm, "Ada").locator(".marked")).to_contain_text("cracked wrist")

    bo.get_by_label("Real dice").check()
    tap(bo, "Attack")
    fill(bo, "Attack: Bo")
    throw(bo, ("Damage, d6", 3), ("Damage, d6", 3))
    expect(card(gm, "Rat").locator(".badge")).to_have_text("Defeated")

    damage(gm, "Ada", 20)
    ada.get_by_label("Describe box 2").fill("ringing ears")
    tap(ada, "Write")
    expect(sheet(ada)).to_contain_text("The next injury is a defeat")
    damage(gm, "Ada", 15)
    tap(card(gm, "Ada"), "Outcome")
    fill(gm, "Outcome: Ada", Outcome="dead")
    expect(gm.locator("#panel .trouble")).to_contain_text('allow only "captured"')
    submit(gm, "Outcome: Ada", Outcome="captured")
    tap(gm, "Scene end")
    expect(sheet(ada)).to_contain_text("Can move and act")

    tap(gm, "More")
    choose(gm, "Rules")
    submit(gm, "Rules", ["Treatment needs/Supplies"])
    tap(gm, "Ada's sheet", "Treat in a rest: box 1")
    fill(gm, "Rest: short")
    expect(gm.locator("#panel .trouble")).to_contain_text("Treatment needs supplies")
    submit(gm, "Rest: short", ["Supplies"])
    tap(ada, "Rewrite box 1")
    submit(ada, "Describe: Ada, box 1", Text="stiff wrist")
    rest(gm, "Rest: downtime")
    tap(ada, "Keep box 2")
    expect(card(bo, "Ada").locator(".line")).to_have_text(["stiff wrist", "ringing ears", "Defeated"])
    expect(card(bo, "Ada").locator(".marked")).to_have_count(0)

    tap(gm, "Wait")
    submit(gm, "Wait", Duration="30d")
    for marked in (1, 2, 3):
        damage(gm, "Bo", 15)
        expect(card(gm, "Bo").locator(".marked")).to_have_count(marked)
        expect(gm.get_by_label("Damage to Bo")).to_have_value("")
    tap(card(gm, "Bo"), "Outcome")
    submit(gm, "Outcome: Bo", Outcome="dead")
    expect(sheet(bo).locator(".badge")).to_have_text("Dead")
    tap(gm, "Undo")
    expect(sheet(bo).locator(".badge")).to_have_text("Defeated")
    tap(gm, "Redo")
    expect(card(ada, "Bo").locator(".badge")).to_have_text("Dead")
    expect(ada.locator("#clock")).to_have_text("Day 31 12:30")
