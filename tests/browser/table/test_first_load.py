"""What the first move waits for."""

import re

import brotli
from playwright.async_api import expect

from tests.browser.support import card, pile, stat


async def test_three_files_and_forty_kilobytes_are_enough_to_move(app, page):
    index = await app.get("/?lang=ga")
    needed = re.findall(r'(?:href|src)="(/static/app/[^"]+)"', index.decode())
    bodies = [index, *[await app.get(url) for url in needed]]
    assert len(bodies) == 3
    # That leaves room, within 45 kB, for the pictures and the server's first replies.
    assert sum(len(brotli.compress(body)) for body in bodies) < 40_000

    # Every other file is left unanswered.
    await page.route(
        lambda url: "/static/" in url and not url.endswith(tuple(needed)), lambda _: None
    )
    # A card that waits to be dealt lies still on the stock, and would be sought there.
    await page.emulate_media(reduced_motion="reduce")
    await page.goto(f"{app.url}/deal/1?draw=3&lang=ga", wait_until="commit")
    await card(page, "AS").click()
    await card(page, "7D").drag_to(card(page, "8S"))
    await pile(page, "stock").click()
    await expect(stat(page, "moves")).to_have_text("3")
    await expect(card(page, "7D")).to_have_attribute("data-in", "4")
