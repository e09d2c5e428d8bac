import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from app.osc.endpoint import Endpoint
from app.staff.console_options import ConsoleOptions
from app.staff.console_process import ConsoleProcess
from tests.rig.console import PHONE, Console, chromium

_NAMELESS = r"^ *- (?:button|link|slider|switch|checkbox|textbox|combobox|spinbutton)(?! [\"/]).*"


@pytest.fixture
def serve():
    """Starts the real server with no picture behind it, as it is while an exhibit starts."""
    with ExitStack() as stack:

        def start(show=None, tls=None, **files):
            console = Console(tls)
            options = ConsoleOptions(Endpoint("127.0.0.1", console.port), **files)
            stack.enter_context(closing(ConsoleProcess(options, show=show, preset=None, settings=None, exhibit=True)))
            console.wait()
            return console

        yield start


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens a page of a console. It must fit the screen, name every control, and fetch nothing from elsewhere.

    A screenshot of how it ends is left in the test's temporary folder.
    """
    pages, faults = [], []

    def start(console, name, screen=PHONE):
        pages.append(page := browser.new_context(**screen).new_page())
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        own = (console.url, f"blob:{console.url}", "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(f"{console.url}/#{name}")
        return page

    expect.set_options(timeout=90_000)
    yield start
    for number, page in enumerate(pages):
        with closing(page.context):
            page.screenshot(path=tmp_path / f"page-{number}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
            assert re.findall(_NAMELESS, page.locator("body").aria_snapshot(), re.MULTILINE) == []
    assert faults == []
