"""The page in the two engines that are not Chromium. Each is one test, so that it starts once."""

import asyncio
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from foighne.protocol.pages import PAGES
from foighne_server.web import static
from tests.browser.compatibility import drivers
from tests.browser.compatibility.steps import SEED, join_a_race, win_a_game
from tests.browser.compatibility.windows import SeleniumWindow

# Each is one long visit, which a busy machine can stretch past the usual limit.
pytestmark = pytest.mark.timeout(600)

BROKEN = "This page could not be loaded"


@pytest.fixture
async def app(start_app, monkeypatch):
    """Its page begins with watch_errors.js."""
    files = dict(static._read_client())
    files["watch_errors.js"] = Path(__file__).with_name("watch_errors.js").read_bytes()
    script = b'<script src="/static/watch_errors.js"></script>'
    files["index.html"] = files["index.html"].replace(b"<head>", b"<head>" + script)
    monkeypatch.setattr(static, "_read_client", files.items)
    return await start_app()


@pytest.fixture
def webdriver(app, tmp_path):
    """Takes a function of `drivers`, and gives its window."""
    with ExitStack() as stack:
        yield lambda start: SeleniumWindow(stack.enter_context(start(tmp_path)))


async def page_has_loaded(window):
    """Waits until the page shows something and has stopped fetching."""
    await window.shows("h1, [data-card]")
    await window.until(
        """() => performance.getEntriesByType("resource")
            .every((entry) => entry.responseEnd < performance.now() - 200)"""
    )
    assert BROKEN not in await window.run("() => document.body.innerText")


async def open_every_page(app, window, **values):
    for page in PAGES:
        await window.open(app.url + re.sub(r"\{(\w+).*?\}", lambda name: values[name[1]], page))
        await page_has_loaded(window)


async def double_tap_every_link(app, window):
    links = "[...document.querySelectorAll('nav a')]"

    async def open_menu():
        # A fresh load, since only a page whose code is still to be fetched can be raced.
        await window.open(f"{app.url}/admin")
        await window.click("button", "Menu")
        await window.shows("dialog nav a")

    await open_menu()
    paths = set(await window.run(f"() => {links}.map((link) => link.pathname)"))
    assert {"/", "/help", "/race"} <= paths
    for path in sorted(paths):
        # Both in one task: on loopback the page would arrive between two real taps.
        # The first tap closes the menu, so a link that is only there can take no second.
        await window.run(
            f"""(path) => {{
                const tap = () => {links}.find((link) => link.pathname === path)?.click();
                window.leaving = document.querySelector("main");
                tap();
                tap();
            }}""",
            path,
        )
        await window.until(
            "(path) => location.pathname === path && !window.leaving.isConnected", path
        )
        await page_has_loaded(window)
        await open_menu()


async def finish(window):
    """Checks the last page's console, and that an uncaught error would have been heard."""
    assert await window.errors() == []
    await window.run("() => throwOnPurpose()")
    await window.until("() => errorsSeen.length")


async def play_and_look_around(app, window):
    game = await win_a_game(app, window)
    race = await join_a_race(app, window)
    await open_every_page(app, window, seed=SEED, game=game, race=race, group="none", code="none")


async def test_in_firefox(app, webdriver):
    window = await asyncio.to_thread(webdriver, drivers.firefox)
    await play_and_look_around(app, window)
    await finish(window)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call
async def test_in_webkit(app, webdriver):
    window = await asyncio.to_thread(webdriver, drivers.webkit)
    await play_and_look_around(app, window)
    await double_tap_every_link(app, window)
    await finish(window)
