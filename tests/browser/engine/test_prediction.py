"""Moves are shown without waiting for the server, wherever the page can know the result."""

from tests.browser.engine.tab import table_of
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
