"""Whatever happens to the socket, a call returns rightly and its command is applied once."""

import asyncio
import signal

import pytest
from aiohttp import web

from foighne_client import Refusal, Unreachable, connect, connection
from tests.support.bot import PATIENCE
from tests.support.data import win
from tests.support.servers import eventually

FAULTS = {
    "command lost": ["command"],
    "answer lost": ["answer"],
    "lost three times": ["command", "answer", "answer"],
    "saved but unavailable": [{"code": "unavailable"}],
    "a long outage": [{"code": "unavailable", "retry_after_ms": 1, "unsent": True}] * 6,
    "rate limited": [{"code": "rate_limited", "retry_after_ms": 1, "unsent": True}],
}


@pytest.mark.parametrize("faults", FAULTS.values(), ids=FAULTS)
async def test_every_command_is_applied_once(app, relay, relayed, faults):
    def faulty():
        assert not relay.faults
        relay.faults += faults
        return relayed

    app.seeds += ["2", "1", "3"]
    await faulty().new(1)
    game = await faulty().new(3)
    assert app.seeds == ["3"]
    game = await faulty().move(game, "s")
    game = await faulty().move(game, "s")
    game = await faulty().undo(game)
    assert (game.seq, game.moves, game.stock) == (3, 1, 21)
    hint = await faulty().hint(game)
    assert (hint.verdict, hint.game.assisted) == ("winnable", True)
    game = await faulty().move(hint.game, hint.move)
    game = await faulty().resign(game)
    assert (game.status, game.seed, game.moves) == ("abandoned", "1", 2)


async def test_a_lost_command_is_stale_if_someone_else_got_there_first(app, relay, relayed):
    game = await relayed.new(3, seed=1)
    relay.faults.append("command")
    relay.open.clear()
    moving = asyncio.create_task(relayed.move(game, "s"))
    async with connect(app.url, token=relayed.token) as other:
        await other.move(game, "AS")
    relay.open.set()
    with pytest.raises(Refusal) as refused:
        await moving
    assert (refused.value.code, refused.value.game.last.move) == ("stale", "AS>f")


async def test_a_resent_new_does_not_abandon_a_game_dealt_elsewhere(app, relay, relayed):
    relay.faults.append("command")
    relay.open.clear()
    dealing = asyncio.create_task(relayed.new(3, seed=1))
    async with connect(app.url, token=relayed.token) as other:
        theirs = await other.new(3, seed=2)
    relay.open.set()
    with pytest.raises(Refusal, match="not the game"):
        await dealing
    assert (await relayed.open(theirs.id)).status == "playing"


async def test_a_silent_socket_is_replaced(app, relay, monkeypatch):
    assert 2 * connection.PING + connection.CLOSE_TIMEOUT + connection.FIRST_DELAY < 10
    monkeypatch.setattr(connection, "PING", 0.2)
    monkeypatch.setattr(connection, "CLOSE_TIMEOUT", 0.01)
    async with connect(relay.url, token=(await app.player())["token"]) as client:
        game = await client.new(3, seed=1)
        relay.faults.append("silence")
        assert (await client.move(game, "s")).seq == 1
    assert relay.commands[-1] == relay.commands[-2]


async def test_a_game_is_won_across_a_killed_server(server):
    async with connect(server.url, patience=PATIENCE) as client:
        game = await client.new(3, seed=1)
        for number, move in enumerate(win()):
            moving = asyncio.create_task(client.move(game, move))
            if number == 40:
                await server.restart(signal.SIGKILL)
            game = await moving
        assert (game.status, game.seq) == ("won", len(win()))


async def test_the_daily_game_is_shown_again_so_that_its_clock_runs(app, relay, relayed):
    await app.stock_winnable("1")
    game = await relayed.move(await relayed.daily(3), "s")
    relay.cut()
    await eventually(lambda: relay.commands[-1]["type"] == "open")
    await relayed.create_race()  # answered after the open, and shows no game
    app.clock.advance(7)
    assert (await relayed.open(game.id)).elapsed_ms == 7000


@pytest.mark.parametrize("removed", [False, True])
async def test_a_racer_learns_what_happened_while_it_was_away(app, relay, relayed, removed):
    await app.stock_winnable("1")
    host = await app.bot()
    race = await relayed.join_race((await host.race("create", draw=3))["code"])
    waiting = asyncio.create_task(relayed.race_game(race))
    relay.open.clear()
    relay.cut()
    if removed:
        await host.race("remove", race=race.id, player=relayed.player.id)
    await host.race("start", race=race.id)
    await app.advance(3)
    relay.open.set()
    if removed:
        with pytest.raises(Refusal, match="no game"):
            await waiting
    else:
        assert (await waiting).race == race.id


async def test_patience_runs_out_and_the_client_recovers(app):
    async with connect(app.url) as client:
        game = await client.new(3, seed=1)
        race = await client.create_race()
        await app.stop()
        client._connection._timeout = 0.1
        with pytest.raises(Unreachable):
            await client.move(game, "s")
        with pytest.raises(Unreachable):
            await client.race_game(race)
        client._connection._timeout = PATIENCE
        await app.start()
        assert (await client.move(game, "s")).seq == 1
    with pytest.raises(Unreachable, match="closed"):
        await client.open(game.id)


async def test_a_refusal_that_lasts_is_raised(relay, relayed):
    relay.faults += [{"code": "rate_limited", "retry_after_ms": 10**7, "unsent": True}]
    relay.faults += [{"code": "unavailable", "reason": "no_solver", "unsent": True}]
    for code in ("rate_limited", "unavailable"):
        with pytest.raises(Refusal) as refused:
            await relayed.new()
        assert refused.value.code == code


async def test_a_player_that_the_server_has_lost_is_not_retried(app, start_app, client, tmp_path):
    await app.stop()
    other = await start_app(database=str(tmp_path / "other.db"))
    await other.stop()
    other.port = app.port
    await other.start()
    with pytest.raises(Refusal) as refused:
        await client.new()
    assert refused.value.code == "unauthorized"


@pytest.mark.parametrize("token", [None, "a-token"])
async def test_something_else_at_the_address_is_named(aiohttp_server, token):
    async def page(_request):
        return web.Response(status=502, text="<h1>Bad gateway</h1>")

    site = web.Application()
    site.router.add_route("*", "/{path:.*}", page)
    with pytest.raises(Unreachable, match="HTTP 502"):
        await connect(str((await aiohttp_server(site)).make_url("/")), token=token).__aenter__()
