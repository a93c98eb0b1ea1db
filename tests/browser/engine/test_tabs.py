import asyncio

from tests.browser.conftest import INSECURE_HOST
from tests.browser.engine.tab import BARE, Tab, table_of
from tests.support.data import win

MOVES = win()


async def test_tabs_opened_together_on_plain_http_are_one_player_with_one_game(wire, new_context):
    profile = await new_context()
    made = []
    profile.on("request", lambda request: request.url.endswith("/players") and made.append(request))
    tabs = [Tab(await profile.new_page()) for _ in range(3)]
    wire.round_trip = 0.1
    await asyncio.gather(*(tab.visit(f"http://{INSECURE_HOST}:{wire.port}{BARE}") for tab in tabs))
    wire.round_trip = 0
    assert await tabs[0].run("[isSecureContext, 'locks' in navigator]") == [False, False]
    assert len(made) == len({await tab.run("client.player.id") for tab in tabs}) == 1

    await tabs[0].deal(seed="1")
    await tabs[0].rules_loaded()
    assert (await tabs[0].play(MOVES[:10]))["moves"] == 10
    for tab in tabs:
        await tab.until("client.game?.view.seq === 10")

    # There is no service worker here, but a page that is open can still play with no network.
    wire.unplug()
    await tabs[0].deal_offline()
    assert (await tabs[0].play(["s"]))["moves"] == 1


async def test_tabs_follow_each_others_moves_and_new_games(tab, open_tab):
    other = await open_tab()
    await tab.play(["AS"])
    await other.until("client.game.view.seq === 1")
    change = await other.run("changes.find((it) => it.cause === 'move')")
    assert (change["move"], change["elsewhere"]) == ("AS>f", True)
    await other.run("client.game.undo()")
    await tab.until("client.game.view.seq === 2")
    assert table_of(await tab.view()) == table_of(await other.saved())

    await other.deal(draw=1)
    await tab.until("client.game.view.draw === 1")
    game = (await other.view())["id"]
    assert await tab.run("client.open.map(({ id }) => id)") == [game] == [(await tab.view())["id"]]


async def test_an_erased_player_is_forgotten_in_every_tab(app, tab, open_tab):
    other = await open_tab()
    erased = await tab.run("client.player.id")
    await tab.deal_offline()
    await tab.play(["s"])
    assert (await app.request("DELETE", "me", await tab.token())).status == 204
    for each in (tab, other):
        await each.until(f"client.connection === 'online' && client.player.id !== '{erased}'")
        assert await each.run("[client.game, client.open, client.uploads]") == [None, [], []]
    assert await tab.run("client.player.id") == await other.run("client.player.id")
    assert erased not in await tab.run("JSON.stringify(localStorage)")
