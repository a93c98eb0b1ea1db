"""A browser that last saw a release loses nothing, and the page keeps its public hooks."""

import io
import json
import runpy
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.support import PILES, button, card, pile, play, shown, stat
from tests.released.browsing import local_storage, play_through_an_outage
from tests.released.compare import value_losses
from tests.released.recordings import RELEASES, Release
from tests.support.servers import eventually

ROOT = Path(__file__).parents[2]
BUTTONS = {
    "en": ["New game", "Undo", "Auto-finish"],
    "ga": ["Cluiche nua", "Cealaigh", "Críochnaigh go huathoibríoch"],
}
NOTE_UPDATE = (
    "navigator.serviceWorker?.addEventListener('controllerchange', () => (window.updated = true))"
)


@pytest.fixture
def released_command(tmp_path):
    """The command that runs 1.0.0's server, from git's history, on the present dependencies."""
    commit = Release("1.0.0").read("release.json")["commit"]
    folders = ["shared", "server", "client", "migrations"]
    try:
        archive = subprocess.check_output(
            ["git", "archive", commit, "hatch_build.py", *folders],
            cwd=ROOT,
            stderr=subprocess.DEVNULL,
        )
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("the released page needs a full git clone")
    source = tmp_path / "released"
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for file in files:
            if file.isfile():
                (source / file.name).parent.mkdir(parents=True, exist_ok=True)
                (source / file.name).write_bytes(files.extractfile(file).read())
    # Its build hook would fetch these with npm. They are in node_modules already.
    for folder, (package, names) in runpy.run_path(source / "hatch_build.py")["VENDORED"].items():
        vendor = source / "client/foighne_client/web/vendor" / folder
        vendor.mkdir(parents=True)
        for name in names:
            shutil.copy(ROOT / "client/node_modules" / package / name, vendor)
    path = ":".join(str(source / folder) for folder in folders)
    return ("env", f"PYTHONPATH={path}", sys.executable, "-m", "foighne_server")


async def server_has_everything(server, token, games):
    """Waits for the unsent moves and the closed offline game."""
    expected = sorted([games["online"]["moves"], games["closed"]["moves"]])

    async def has_both():
        export = await server.get("me/export", token)
        return sorted(game["line"] for game in export["games"]) == expected

    await eventually(has_both)
    assert (await server.get("me", token))["id"] == games["player"]["id"]


async def offline_game_carries_on(page, game):
    moves = stat(page, "moves")
    await expect(moves).to_have_text(str(len(game["moves"])))
    assert await shown(page) == game["table"]
    await play(page, ["s"])
    await button(page, "Undo").click()
    await expect(moves).to_have_text(str(len(game["moves"])))
    assert await shown(page) == game["table"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.version)
async def test_what_a_browser_stored_opens(
    release, start_app, clock, database, tmp_path, new_context
):
    app = await release.start(start_app, clock, database, tmp_path)
    browser = release.read("browser.json")
    items = [{"name": name, "value": value} for name, value in browser["localStorage"].items()]
    state = {
        "cookies": [browser["cookie"] | {"expires": -1}],
        "origins": [{"origin": app.url, "localStorage": items}],
    }
    context = await new_context(storage_state=state, locale="ga-IE", service_workers="block")
    page = await context.new_page()
    await page.goto(app.url)
    await server_has_everything(app, browser["cookie"]["value"], browser["games"])
    await offline_game_carries_on(page, browser["games"]["open"])

    # The settings are kept, and obeyed: English in an Irish browser, dark, left-handed, no clock.
    old, new = browser["localStorage"], await local_storage(page)
    settings = [json.loads(storage["foighne.settings"]) for storage in (old, new)]
    assert list(value_losses(*settings)) == []
    await expect(page.locator("html")).to_have_attribute("lang", "en")
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    stock, clubs = [await pile(page, name).bounding_box() for name in ("stock", "fC")]
    # For the left hand the stock is on the right, unless it lies at the foot, under that thumb.
    assert (stock["x"] > clubs["x"]) != settings[0].get("stockAtFoot", False)
    await expect(stat(page, "time")).to_be_hidden()


async def test_a_page_cached_by_the_release_comes_up_to_date(
    released_command, start_server, new_context
):
    server = await start_server(command=released_command)
    old_html = (await server.request("GET", "/")).body
    context = await new_context()
    await context.add_init_script(NOTE_UPDATE)
    page = await context.new_page()
    games = await play_through_an_outage(page, server)
    (cookie,) = await context.cookies()
    await page.close()

    # The host upgrades: the same port and database, and the present code.
    server.command = (sys.executable, "-m", "foighne_server")
    await server.start()
    new_html = (await server.request("GET", "/")).body
    assert new_html != old_html

    page = await context.new_page()
    assert await (await page.goto(server.url)).body() == old_html
    await server_has_everything(server, cookie["value"], games)
    await eventually(lambda: page.evaluate("window.updated"))
    # The old page still works, though the new service worker now gives it its files.
    await offline_game_carries_on(page, games["open"])

    await server.stop()
    assert await (await page.goto(server.url)).body() == new_html
    await offline_game_carries_on(page, games["open"])


async def test_the_page_keeps_its_hooks(app, new_context):
    page = await (await new_context(service_workers="block")).new_page()
    for language, spoken in [("en", "Ace, spades"), ("ga", "Ás, spéireataí")]:
        await page.goto(f"{app.url}/deal/1?draw=3&lang={language}")
        await expect(card(page, "AS")).to_have_attribute("data-in", "2")
        assert (await card(page, "AS").get_attribute("aria-label")).startswith(spoken)
        for name in PILES:
            await expect(pile(page, name)).to_have_count(1)
        for name in ("moves", "time", "best", "won"):
            await expect(stat(page, name)).to_have_count(1)
        for name in BUTTONS[language]:
            # Auto-finish shows only when it can be used.
            named = page.get_by_role("button", name=name, exact=True, include_hidden=True)
            await expect(named).to_have_count(1)
