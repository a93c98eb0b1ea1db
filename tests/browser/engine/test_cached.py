"""The real page, served by the service worker."""

import pytest

from foighne_server.web import static
from tests.browser.engine.tab import Tab, table_of
from tests.support.data import win

MOVES = win()
MARKED = "inspect.js"
FILE = f"fetch('/static/{MARKED}').then((reply) => reply.text())"


@pytest.fixture
async def tab(page, wire):
    """The home table, once the site is cached."""
    tab = await Tab(page).visit(wire.url)
    await tab.until("Boolean(navigator.serviceWorker.controller && client.game)")
    return tab


async def test_a_game_won_offline_across_a_reload_counts_once_though_sent_twice(app, wire, tab):
    await tab.play(["s"])
    waiting = await tab.saved()
    wire.unplug()
    await tab.visit(wire.url)
    assert await tab.run("[client.connection, client.open[0].id]") == ["away", waiting["id"]]
    assert table_of(await tab.view()) == table_of(waiting)

    await tab.deal_offline(seed="1")
    halfway = await tab.play(MOVES[:50])
    await tab.visit(wire.url)
    assert table_of(await tab.view()) == table_of(halfway)
    assert (await tab.play(MOVES[50:]))["status"] == "won"

    # The server gets the first upload, but the page never hears so.
    sent = []

    async def lose_first_answer(route):
        answer = await route.fetch()
        sent.append(answer.status)
        await (route.fulfill(response=answer) if sent[1:] else route.abort())

    await tab.page.context.route("**/offline-games", lose_first_answer)
    wire.plug_in()
    async with tab.page.expect_event("requestfailed", lambda it: "offline-games" in it.url):
        await tab.run("dispatchEvent(new Event('online'))")
    await tab.visit(wire.url)
    await tab.until("client.uploads.length === 0")
    assert len(sent) == 2
    assert await tab.counted(app) == (1, 1)
    assert (await tab.view())["id"] == waiting["id"]


async def test_every_page_opens_with_no_network(wire, tab):
    wire.unplug()
    for route in static.PAGES:
        path = route.partition("{")[0] + ("1" if "{" in route else "")
        reply = await tab.page.goto(f"{wire.url}{path}?lang=ga", wait_until="commit")
        assert (reply.status, reply.from_service_worker) == (200, True), path


async def test_an_update_reaches_the_next_load_whole_and_loses_no_game(app, wire, tab, monkeypatch):
    await tab.deal_offline(seed="1")
    playing = await tab.play(MOVES[:20])
    old = await tab.run(FILE)
    await tab.run("navigator.serviceWorker.oncontrollerchange = () => { window.updated = true }; 0")

    files = dict(static._read_client())
    files[MARKED] += b"// newer\n"
    monkeypatch.setattr(static, "_read_client", files.items)
    await app.restart()
    await tab.until("window.updated")
    wire.unplug()
    newer = await Tab(await tab.page.context.new_page()).visit(wire.url)
    assert await newer.run(FILE) == old + "// newer\n"
    assert await tab.run(FILE) == old
    assert table_of(await newer.view()) == table_of(playing)

    async with tab.page.expect_event("load"):
        await tab.set_hidden(True)
    assert await tab.run(FILE) == old + "// newer\n"


async def test_a_cache_that_cannot_be_read_leaves_the_site_to_the_network(wire, tab):
    game = (await tab.view())["id"]
    (worker,) = tab.page.context.service_workers
    await worker.evaluate("void (caches.match = () => Promise.reject(new Error('damaged')))")
    await tab.visit(wire.url)
    assert (await tab.view())["id"] == game
