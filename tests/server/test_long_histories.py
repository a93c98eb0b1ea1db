"""Exports and replays that are long: they stream, take turns, and hold no connection."""

import asyncio

import aiohttp
import pytest

from foighne_server import pacing
from foighne_server.cluster import limits
from foighne_server.db import faults
from foighne_server.service import export
from foighne_server.store import games
from foighne_server.web import streaming
from tests.support.servers import eventually

LONG = pacing.SHORT_STEPS + 100


async def upload(app, player, number, moves):
    body = {"id": f"offline-game-{number:04}", "draw": 3, "seed": "1", "moves": ["s"] * moves}
    reply = await app.request("POST", "me/offline-games", player["token"], json=body)
    assert reply.status == 200, reply
    return body["id"]


@pytest.fixture
async def veteran(app, monkeypatch):
    """A player whose export takes several reads and several chunks."""
    monkeypatch.setattr(export, "GAMES_PER_READ", 2)
    monkeypatch.setattr(streaming, "CHUNK_BYTES", 1024)
    player = await app.player()
    player["games"] = [await upload(app, player, number, 3) for number in range(9)]
    return player


def exporting(app, player):
    headers = {"Authorization": f"Bearer {player['token']}"}
    return aiohttp.request("GET", f"{app.url}/api/v1/me/export", headers=headers)


def before_each_read(monkeypatch, hook):
    """Awaits `hook(number)` before each batch of games is read. Gives the list of batches."""
    read_many, batches = games.read_many, []

    async def read(db, ids):
        batches.append(ids)
        await hook(len(batches))
        return await read_many(db, ids)

    monkeypatch.setattr(games, "read_many", read)
    return batches


async def test_an_export_in_many_chunks_is_whole(app, veteran):
    reply = await app.request("GET", "me/export", veteran["token"])
    assert reply.headers["Transfer-Encoding"] == "chunked"
    assert "foighne-export.json" in reply.headers["Content-Disposition"]
    assert [game["id"] for game in reply.body["games"]] == veteran["games"][::-1]


async def test_an_export_pages_through_races(app, monkeypatch):
    monkeypatch.setattr(export, "ROWS_PER_BATCH", 2)
    bot = await app.bot()
    made = [(await bot.race("create", draw=3))["id"] for _ in range(5)]
    exported = (await app.get("me/export", bot.token))["races"]
    assert sorted(race["id"] for race in exported) == sorted(made)


async def test_an_export_begins_at_once_and_stops_when_the_client_leaves(app, veteran, monkeypatch):
    left = asyncio.Event()

    async def hold_back(number):
        if number == 2:
            await left.wait()

    def is_exporting():
        return any(
            task.get_stack() and "_handle_request" in repr(task) for task in asyncio.all_tasks()
        )

    batches = before_each_read(monkeypatch, hold_back)
    async with exporting(app, veteran) as reply:
        assert (await reply.content.readany()).startswith(b'{"format":1')
        assert is_exporting()
        reply.close()
    left.set()
    await eventually(lambda: not is_exporting())
    assert len(batches) <= 3


async def test_an_export_that_fails_part_way_is_cut_off_not_ended(app, veteran, monkeypatch):
    async def fail(number):
        if number == 3:
            raise faults.unavailable()

    before_each_read(monkeypatch, fail)
    async with exporting(app, veteran) as reply:
        with pytest.raises(aiohttp.ClientPayloadError):
            await reply.read()


async def test_long_games_are_replayed_in_turns_with_no_connection_held(app, monkeypatch):
    bot = await app.bot()
    closed = (await bot.new(seed="1", moves=["s"] * LONG))["id"]
    await bot.new(seed="1", moves=["s"] * LONG)
    await bot.close()
    await eventually(lambda: not app.services.sessions.by_player)
    db, queue, held = app.services.db, pacing._queue, []

    def noted_turn(loop):
        held.append(db.readers.pool.checkedout() + db.reporters.pool.checkedout())
        return queue(loop)

    monkeypatch.setattr(pacing, "_queue", noted_turn)
    for path in (
        f"games/{closed}",
        f"games/{closed}/tables",
        f"games/{closed}/progress",
        "me/games",
        "me/export",
    ):
        await app.get(path, bot.token)
        assert set(held) == {0}, path
        held.clear()
    assert (await app.bot(bot.player)).game["moves"] == LONG
    assert set(held) == {0}


async def test_a_crowd_shares_one_replay_of_a_long_game(app, monkeypatch):
    player = await app.player()
    game, replay, replays = await upload(app, player, 0, LONG), games.replay, []
    monkeypatch.setattr(games, "replay", lambda *given: replays.append(1) or replay(*given))
    viewers = [await app.player() for _ in range(4)]
    records = await asyncio.gather(*(app.get(f"games/{game}", v["token"]) for v in viewers))
    assert [len(record["moves"]) for record in records] == [LONG] * 4
    assert len(replays) == 1

    await app.request("DELETE", "me", player["token"])
    assert (await app.request("GET", f"games/{game}")).status == 404
    await upload(app, viewers[0], 0, 2)
    assert (await app.get(f"games/{game}"))["moves"] == ["s", "s"]


@pytest.mark.parametrize(
    ("limit", "new"),
    [
        (limits.LONG_HEAD_STARTS, {"seed": "1", "moves": ["s"] * LONG}),
        (limits.WINNABLE_DEALS, {"kind": "winnable"}),
    ],
)
async def test_costly_deals_have_limits_that_leave_other_deals_alone(start_app, limit, new):
    app = await start_app(rate_limits=True)
    bot = await app.bot()
    for _ in range(limit.burst):
        await app.services.limits.take(limit, bot.id)
    assert (await bot.send("new", draw=3, **new))["code"] == "rate_limited"
    assert (await bot.new(seed="1", moves=["s"]))["moves"] == 1


async def test_asking_again_while_there_is_no_deal_is_counted_once(start_app):
    app = await start_app(rate_limits=True)
    bot = await app.bot()
    for _ in range(limits.WINNABLE_DEALS.burst - 1):
        await app.services.limits.take(limits.WINNABLE_DEALS, bot.id)
    for _ in range(3):
        assert (await bot.send("new", draw=3, kind="winnable"))["reason"] == "no_deal"
    await app.stock_winnable("1")
    await bot.new(kind="winnable")
    assert (await bot.send("new", draw=3, kind="winnable"))["code"] == "rate_limited"


@pytest.mark.parametrize(("length", "gives_way"), [(pacing.SHORT_STEPS, False), (LONG, True)])
async def test_only_a_long_log_gives_way_while_it_is_listed(length, gives_way):
    other_work = asyncio.create_task(asyncio.sleep(0))
    assert await pacing.collect(iter(range(length))) == list(range(length))
    assert other_work.done() == gives_way
    await other_work
