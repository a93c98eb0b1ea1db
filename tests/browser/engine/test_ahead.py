"""Moves are shown without waiting for the server, wherever the page can know the result."""

from pathlib import Path

import brotli

import foighne_client
from foighne.protocol import commands
from tests.browser.engine.tab import BARE, table_of
from tests.support.data import win

MOVES = win()

# Makes each move as soon as its card has been shown, as a very quick player would.
AT_SPEED = """async (moves) => {
  let most = 0;
  for (const move of moves) {
    while (move !== "s" && !client.game.targets(move.slice(0, 2)).length) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    client.game.move(move);
    most = Math.max(most, client.game.unsaved);
  }
  return most;
}"""


async def test_over_a_slow_link_a_whole_game_at_speed_ends_equal_to_the_servers(app, wire, tab):
    wire.round_trip = 0.8
    view = await tab.play(["AS"])
    assert (view["foundations"]["S"], view["columns"][1]) == (1, {"down": 0, "up": ["??"]})
    assert (await tab.saved())["columns"][1] == {"down": 0, "up": ["4H"]}
    assert await tab.causes() == ["move", "face"]

    await tab.run("client.game.undo()")
    assert await tab.run(AT_SPEED, MOVES) > 5
    assert (await tab.view())["status"] == "playing"
    view = await tab.saved()
    assert (view["status"], view["moves"]) == ("won", len(MOVES))
    assert table_of(view) == table_of(await tab.servers_view(app))
    causes = await tab.causes()
    assert (causes.count("move"), causes.count("refused")) == (len(MOVES), 0)


async def test_faces_once_seen_need_no_server(app, wire, tab):
    await tab.play(["AS", *"s" * 9])
    await tab.saved()
    wire.mute("down")
    assert (await tab.play(["s"]))["waste"] == ["5H", "6S", "6D"]
    await tab.run("client.game.restart()")
    assert (await tab.view())["columns"][1] == {"down": 1, "up": ["AS"]}
    view = await tab.run("client.game.redo(), client.game.view")
    assert (view["columns"][1], view["can_redo"]) == ({"down": 0, "up": ["4H"]}, True)
    wire.cut()
    assert table_of(await tab.saved()) == table_of(await tab.servers_view(app))


async def test_an_illegal_move_is_refused_in_the_page(wire, tab):
    wire.mute("up", "down")
    targets = await tab.run("['AS', '9S', '2C', 'KH'].map((card) => client.game.targets(card))")
    assert targets == [["fS"], ["6"], [], []]
    await tab.play(["9S>1", "nonsense"])
    refusals = await tab.run("changes.flatMap((it) => it.refusal ?? [])")
    assert [(it["code"], it.get("reason")) for it in refusals] == [
        ("illegal_move", "no_fit"),
        ("bad_request", None),
    ]
    assert await tab.run("client.game.unsaved") == 0


async def test_a_move_that_the_server_refuses_is_rolled_back_with_those_after(
    app, tab, monkeypatch
):
    monkeypatch.setattr(commands, "MAX_ACTIONS", 1)
    assert (await tab.play(["AS", "s", "s"]))["moves"] == 3
    view = await tab.saved()
    assert (view["moves"], view["waste"]) == (1, [])
    assert table_of(view) == table_of(await tab.servers_view(app))
    refusals = await tab.run("changes.flatMap((it) => it.refusal?.code ?? [])")
    assert refusals == ["limit_reached"]


async def test_input_after_auto_finish_changes_nothing(app, tab):
    for move in MOVES:
        if (await tab.play([move]))["can_finish"]:
            break
        await tab.saved()
    await tab.causes()
    await tab.run("client.game.finish(), client.game.undo(), client.game.finish()")
    view = await tab.saved()
    assert (view["status"], view["last"]["type"]) == ("won", "finish")
    assert await tab.causes() == ["finish", "refused", "refused"]
    assert await tab.counted(app) == (1, 1)


async def test_with_webassembly_off_the_server_judges_each_move(profile, open_tab):
    await profile.add_init_script("delete globalThis.WebAssembly")
    tab = await open_tab()
    await tab.deal(seed="1")
    assert await tab.refusal("client.dealOffline({ draw: 1 })") == ["needs_server", "rules"]
    assert await tab.run("client.game.targets('AS')") is None
    # An illegal move takes none of the later ones with it, and a double tap is one move.
    assert (await tab.play(["9S>1", "AS", "AS", "s"]))["moves"] == 0
    assert (await tab.saved())["moves"] == 2
    assert await tab.causes() == ["refused", "move", "move"]


async def test_the_engine_loads_at_most_11_kb_before_the_first_move(app, profile):
    page = await profile.new_page()
    await page.goto(app.url + BARE)
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    await page.evaluate("import('/static/games/client.js').then(() => {})")
    web = Path(foighne_client.__file__).parent / "web"
    files = [web / url.partition("/static/")[2] for url in urls if "/static/" in url]
    assert web / "net" / "connection.js" in files
    assert sum(len(brotli.compress(file.read_bytes())) for file in files) <= 11_000
