import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import Served

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def serve():
    """Serves a new campaign under these rules, after these commands."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Served(*arguments, **options))


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("SAWBONES_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        why = "No browser was found: install Chromium, or name one in SAWBONES_BROWSER."
        (pytest.fail if os.environ.get("SAWBONES_REQUIRE_BROWSER") else pytest.skip)(why)
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. A script error, or a breach of the security policy, fails."""
    contexts, errors = [], []

    def opened(link, phone=False, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
        contexts.append(browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors
