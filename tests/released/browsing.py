"""Leaves a browser with work that the server has not seen, using only what is public."""

import json

from playwright.async_api import expect

from foighne import rules
from tests.browser.support import button, play, shown
from tests.support.data import win
from tests.support.servers import eventually

SAVED, UNSENT = win()[:4], win()[4:8]


async def local_storage(page):
    return await page.evaluate("({ ...localStorage })")


async def stored(page, prefix):
    """The values of the keys that begin `foighne.games.{prefix}`."""
    items = (await local_storage(page)).items()
    found = [text for key, text in items if key.startswith(f"foighne.games.{prefix}")]
    return [json.loads(text)["value"] for text in found]


async def play_through_an_outage(page, server):
    """Stops the server on the way. Gives what must not be lost.

    That is a server game with unsent moves, a closed offline game that waits to be uploaded, and
    an open offline game.
    """
    await page.goto(f"{server.url}/deal/1?draw=3")
    await play(page, SAVED)

    async def is_saved_and_cached():
        cached = await page.evaluate("navigator.serviceWorker.controller !== null")
        return cached and not await stored(page, "unsent.")

    await eventually(is_saved_and_cached)
    await server.stop()
    await page.goto(server.url)
    await play(page, UNSENT)
    (heard,) = await stored(page, "heard")
    online = {"id": heard["game"]["id"], "moves": SAVED + UNSENT, "table": await shown(page)}
    await button(page, "Play offline").click()
    closed = await _play_offline(page, 3)
    await button(page, "New game").click()
    await button(page, "Start a new game").click()
    still_open = await _play_offline(page, 6)
    return {"player": heard["player"], "online": online, "closed": closed, "open": still_open}


async def _play_offline(page, count):
    await expect(page.locator('[data-stat="moves"]')).to_have_text("0")
    (game,) = await stored(page, "offline")
    line = rules.begin(rules.deal(game["seed"]), game["draw"])
    for _ in range(count):
        on_top = {
            *line.table.waste[-1:],
            *(column.up[-1] for column in line.table.columns if column.up),
        }
        moves = (move for move in rules.legal_moves(line.table) if move[:2] in on_top)
        line = rules.advance(line, next(moves, rules.TURN))
    await play(page, rules.moves_of(line))
    return {"id": game["id"], "moves": rules.moves_of(line), "table": await shown(page)}
