"""What a person does on a page, by the names that they would read or hear."""

from playwright.sync_api import expect


def tap(scope, *names):
    for name in names:
        scope.get_by_role("button", name=name, exact=True).last.click()


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def sheet(page):
    return card(page, "Your sheet")


def choose(page, heading):
    """One of a panel's large buttons, which begin with their heading."""
    page.locator("#panel .choices").get_by_text(heading, exact=True).first.click()


def fill(page, title, ticks=(), **fields):
    """Fill in the form with this title, once it is open, and send it."""
    panel = page.locator("#panel")
    expect(panel.get_by_role("heading", level=2)).to_have_text(title)
    for label, value in fields.items():
        panel.get_by_label(label.replace("_", " "), exact=True).fill(str(value))
    for tick in ticks:
        group, _, name = tick.rpartition("/")
        scope = panel.get_by_role("group", name=group) if group else panel
        scope.locator("label").filter(has=page.get_by_text(name, exact=True)).first.click()
    panel.locator(".send .primary").first.click()


def submit(page, title, ticks=(), **fields):
    fill(page, title, ticks, **fields)
    expect(page.locator("#panel")).to_be_hidden()


def damage(page, name, amount):
    """A tap, a number and Enter."""
    page.get_by_label(f"Damage to {name}", exact=True).click()
    page.keyboard.type(str(amount))
    page.keyboard.press("Enter")


def throw(page, *dice):
    """Give each die, as (its name, its face), when the page asks for it."""
    question = page.locator("#question")
    for number, (name, face) in enumerate(dice):
        expect(question.get_by_role("heading")).to_have_text(name)
        if number:
            expect(question.locator("p", has_text="So far").locator("b")).to_have_count(number)
        tap(question, str(face))
    expect(question).to_be_hidden()
