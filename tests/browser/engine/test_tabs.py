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


async def test_moves_that_another_tab_has_overtaken_are_rolled_back(app, wire, tab):
    wire.mute("up", "down")
    assert (await tab.play(["s", "s"]))["moves"] == 2
    bot = await app.bot({"id": None, "token": await tab.token()})
    await bot.play(["AS"])
    wire.cut()
    assert table_of(await tab.saved()) == table_of(bot.game)
    assert await tab.causes() == ["move", "move", "refused"]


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


async def test_a_tab_sends_the_moves_that_a_closed_tab_could_not(app, wire, tab, open_tab):
    other = await open_tab()
    wire.unplug()
    await tab.play(MOVES[:3])
    await other.until("Object.keys(localStorage).some((key) => key.includes('unsent.'))")
    await tab.page.close()
    wire.plug_in()
    await other.until("client.game.saved.seq === 3")
    assert table_of(await other.saved()) == table_of(await other.servers_view(app))
    assert "unsent." not in await other.run("JSON.stringify(localStorage)")


async def test_unsent_moves_of_a_daily_are_sent_from_any_page(app, wire, tab, open_tab):
    await app.stock_winnable("1", 3)
    await tab.run("async () => void (window.daily = await client.deal({ draw: 3, kind: 'daily' }))")
    wire.unplug()
    game = await tab.run("daily.move('s'), daily.view.id")
    await tab.page.close()
    wire.plug_in()
    other = await open_tab()
    await other.until("!JSON.stringify(localStorage).includes('unsent.')")
    assert (await other.servers_view(app, game))["moves"] == 1


async def test_late_news_of_a_sign_out_spares_the_next_players_games(app, tab):
    left = await tab.run("client.player.id")
    await tab.run(
        """async () => {
          const { save } = await import("/static/games/storage.js");
          save("heard", { player: { id: "next" }, open: [] });
          save("clock", { game: "theirs", ms: 1 });
        }"""
    )
    assert (await app.request("POST", "me/sign-out", await tab.token())).status == 204
    await tab.until(f"client.connection === 'online' && client.player.id !== '{left}'")
    assert "theirs" in await tab.run("JSON.stringify(localStorage)")
