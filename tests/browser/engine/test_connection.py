"""The queue against the real server and real storage. client/tests has its finer cases."""

import asyncio
import random
import signal
from hashlib import sha256

from foighne.protocol.errors import Refusal
from tests.browser.engine.tab import BARE, Tab, table_of
from tests.support.data import win
from tests.support.servers import eventually

MOVES = win()


async def assert_saved(tab, server, moves):
    view = await tab.saved()
    assert (view["seq"], view["moves"]) == (moves, moves)
    assert table_of(view) == table_of(await tab.servers_view(server))
    assert "refused" not in await tab.causes()


async def test_moves_in_flight_when_the_link_drops_are_saved_once(app, wire, tab):
    async def reached(seq):
        return (await tab.servers_view(app))["seq"] == seq

    # Three are saved but not answered, three never arrive, and three are made with no link.
    wire.mute("down")
    await tab.play(MOVES[:3])
    await eventually(lambda: reached(3))
    wire.mute("up")
    await tab.play(MOVES[3:6])
    wire.unplug()
    await tab.until("client.connection === 'away'")
    await tab.play(MOVES[6:9])
    wire.plug_in()
    await tab.run("dispatchEvent(new Event('online'))")
    await assert_saved(tab, app, 9)


async def test_a_game_played_through_a_killed_server_is_won_once(server, profile):
    tab = await Tab(await profile.new_page()).visit(server.url + BARE)
    await tab.deal(seed="1")
    await tab.play(MOVES[:-1])
    await tab.until("client.game.saved.seq > 0")
    await server.restart(signal.SIGKILL)
    await tab.play(MOVES[-1:])
    await assert_saved(tab, server, len(MOVES))
    assert await tab.counted(server) == (1, 1)


async def test_a_move_answered_unavailable_is_saved_once_either_way(app, tab, monkeypatch):
    writer = app.services.db.writer
    append, calls = writer.append, []

    async def failing(save, row):
        action, _ = row
        # The second move is lost the first time. The fourth is saved, but said not to be.
        first_try = action.seq not in calls
        calls.append(action.seq)
        if not (first_try and action.seq == 2):
            await append(save, row)
        if first_try and action.seq in (2, 4):
            raise Refusal("unavailable", "The disk is busy.")

    monkeypatch.setattr(writer, "append", failing)
    await tab.play(MOVES[:6])
    await assert_saved(tab, app, 6)
    assert (calls.count(2), calls.count(4)) == (2, 1)


async def test_moves_made_with_no_link_outlast_a_reload(app, wire, tab):
    wire.mute("up")
    await tab.play(MOVES[:5])
    await tab.page.goto("about:blank")
    wire.cut()
    await tab.visit(wire.url + BARE)
    await assert_saved(tab, app, 5)


async def test_a_new_game_whose_answer_is_lost_is_dealt_once(app, wire, tab):
    app.seeds += ["2", "3"]
    wire.mute("down")
    dealing = asyncio.create_task(tab.deal(draw=1))
    await eventually(lambda: app.seeds == ["3"])
    wire.cut()
    await dealing
    # The server may draw a seed for the second copy before it finds that to be stale.
    for view in (await tab.view(), await tab.servers_view(app)):
        assert (view["draw"], view["status"]) == (1, "playing")
        assert view["seed_sha256"] == sha256(b"2").hexdigest()


async def test_the_clock_runs_only_while_the_game_is_in_sight_and_not_paused(app, tab):
    async def wait(seconds):
        # Commands take effect in order, so this answer comes after the effect of those before.
        await tab.run(
            "new Promise((go) => setTimeout(go)).then(() => client.send({ type: 'ping' }))"
        )
        app.clock.advance(seconds)

    await tab.play(MOVES[:1])
    await wait(1)
    await tab.set_hidden(True)
    await wait(10)
    await tab.set_hidden(False)
    await wait(2)
    await tab.run("client.show(null)")
    await wait(20)
    await tab.run("client.show(client.game)")
    assert await tab.run("client.game.pause(), client.game.view.paused")
    await wait(40)
    await tab.play(MOVES[1:2])
    view = await tab.saved()
    assert (view["elapsed_ms"], view["paused"]) == (3000, False)


async def test_a_game_played_over_a_link_that_keeps_failing_has_every_action_once(app, wire, tab):
    chooser = random.Random(0)
    wire.round_trip = 0.02
    actions = 0
    for start in range(0, len(MOVES) - 1, 8):
        wire.mute(*chooser.choice([(), ("up",), ("down",)]))
        moves = MOVES[start : min(start + 8, len(MOVES) - 1)]
        await tab.play(moves)
        await tab.run("client.game.undo(), client.game.redo()")
        actions += len(moves) + 2
        wire.cut()
        await tab.run("dispatchEvent(new Event('online'))")
        if chooser.random() < 0.5:
            await tab.until("dispatchEvent(new Event('online')) && client.connection === 'online'")
    await tab.play(MOVES[-1:])
    await tab.until("dispatchEvent(new Event('online')) && !client.game.unsaved")
    view = await tab.servers_view(app)
    assert (view["status"], view["seq"], view["moves"]) == ("won", actions + 1, len(MOVES))
    assert table_of(await tab.view()) == table_of(view)
    assert "refused" not in await tab.causes()
