"""What the first move waits for."""

import posixpath
import re

import brotli
from playwright.async_api import expect

from tests.browser.support import card, pile, stat
from tests.browser.table.test_texts import WEB

PAGE = (WEB / "index.html").read_text(encoding="utf-8")
LINKED = set(re.findall(r'(?:href|src)="/static/([^"]+\.(?:js|css|svg))"', PAGE))


def imported_by(name):
    source = (WEB / name).read_text(encoding="utf-8")
    found = re.findall(r'^(?:import|export)[^;]*?"(\.[^"]+)";', source, re.MULTILINE)
    paths = {posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in found}
    return {name}.union(*map(imported_by, paths))


def test_the_page_preloads_just_the_modules_of_the_table():
    preloaded = {name for name in LINKED if name.endswith(".js")}
    assert preloaded == imported_by("main.js") | imported_by("pages/home.js")


async def test_sixty_kilobytes_are_enough_to_move(app, page):
    texts = {f"text/ga/{topic}.js" for topic in ("shell", "table", "play")}
    needed = LINKED | texts | {"art/back.svg", "art/knot.svg", "art/nap.png"}
    assert (
        sum(len(brotli.compress((WEB / name).read_bytes())) for name in {*needed, "index.html"})
        < 60_000
    )

    # Everything else stays on its way for ever.
    await page.route(
        lambda url: "/static/" in url and url.split("/static/")[1] not in needed, lambda _: None
    )
    await page.goto(f"{app.url}/deal/1?draw=3&lang=ga", wait_until="commit")
    await card(page, "AS").click()
    await card(page, "7D").drag_to(card(page, "8S"))
    await pile(page, "stock").click()
    await expect(stat(page, "moves")).to_have_text("3")
    await expect(card(page, "7D")).to_have_attribute("data-in", "4")
