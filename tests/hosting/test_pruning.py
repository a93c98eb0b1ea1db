import re
from functools import partial

import asyncpg
import pytest
from sqlalchemy import select, update

from foighne_server.jobs import pruning as job
from foighne_server.jobs import schedule
from foighne_server.store import players as stored_players
from foighne_server.store import pruning
from foighne_server.store.tables import games, players
from tests.hosting.crowd import run_sql
from tests.support.servers import eventually

DAY = 24 * 3600


@pytest.fixture
async def app(start_app, either_database):
    return await start_app(database=either_database)


async def kept(app, table):
    async with app.services.db.read() as db:
        return set(await db.scalars(select(table.c.id)))


async def leave(app, *bots):
    for bot in bots:
        await bot.close()
    await eventually(lambda: not any(bot.id in app.services.sessions.by_player for bot in bots))


async def dealt(app):
    bot = await app.bot()
    await bot.new()
    return bot


async def test_only_what_nobody_will_miss_is_pruned(app, either_database, monkeypatch):
    monkeypatch.setattr(job, "BATCH", 2)
    bots = [await dealt(app) for _ in range(9)]
    player, undoer, online, returner, racer, coded, daily, *idlers = bots
    for _ in range(3):
        await player.new()
    played = (await player.play(["s"]))["id"]
    await player.new()
    await undoer.play(["s"])
    await undoer.act("undo")
    await racer.race("create", draw=3)
    await app.stock_winnable("1")
    await daily.new(kind="daily")
    await run_sql(either_database, update(players).filter_by(id=coded.id).values(recovery_hash="x"))
    await leave(app, *(bot for bot in bots if bot is not online))

    app.clock.advance(30 * DAY)
    assert await job.prune(app.services) == (0, 0)
    await app.get("me", returner.token)
    app.clock.advance(2 * DAY)
    told = {"games": set(), "tokens": set()}
    for topic, heard in told.items():
        app.services.bus.subscribe(topic, heard.add)
    assert await job.prune(app.services) == (9, 3)

    gone = {bot.id for bot in (daily, *idlers)}
    assert await kept(app, players) == {bot.id for bot in bots} - gone
    assert await kept(app, games) == {played, *(b.game["id"] for b in (undoer, online, returner))}
    assert told == {"games": {player.id, racer.id, coded.id, *gone}, "tokens": gone}
    assert (await app.request("GET", "me", daily.token)).status == 401
    assert (await app.get("me/stats", player.token))["draw3"]["played"] == 1
    await online.act("move", move="s")
    assert (await app.bot(player.player)).game is None


@pytest.mark.parametrize("erase", [pruning.erase_deals, pruning.erase_guests])
async def test_a_first_move_after_it_was_found_saves_it(app, erase):
    bot = await dealt(app)
    before = app.clock.wall + 1
    async with app.services.db.report() as db:
        found = [
            *await pruning.find(db, pruning.old_deals(before), "", 9),
            *await pruning.find(db, pruning.old_guests(before), "", 9),
        ]
    ids = [row.id for row in found]
    assert ids == [bot.game["id"], bot.id]
    await bot.act("move", move="s")
    assert await app.services.db.writer.run(partial(erase, ids=ids, before=before)) == []
    assert (await (await app.bot(bot.player)).act("move", move="s"))["seq"] == 2


async def test_a_first_move_that_another_process_is_saving_saves_it(start_app, postgres):
    app = await start_app(database=postgres)
    bot = await dealt(app)
    await leave(app, bot)
    app.clock.advance(99 * DAY)
    other = await asyncpg.connect(postgres)
    async with other.transaction():
        await other.execute(
            "INSERT INTO actions (game, seq, type, detail, at, elapsed_ms, ranked_ms, moves, home) "
            "VALUES ($1, 1, 'move', 's', 0, 0, 0, 1, 0)",
            bot.game["id"],
        )
        assert await job.prune(app.services) == (0, 0)
    await other.close()
    assert (await app.bot(bot.player)).game["seq"] == 1


async def test_sqlite_finds_its_batches_by_key(start_app):
    """Or each batch would read a whole table, and some of them in the writer."""
    app = await start_app()
    async with app.services.db.report() as db:
        for old in (pruning.old_deals(0), pruning.old_guests(0)):
            key = old.selected_columns.id
            for query in (old.where(key > "").order_by(key), old.where(key.in_(list("abcdef")))):
                sql = query.compile(db.sync_engine, compile_kwargs={"literal_binds": True})
                plan = await db.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}")
                assert re.search(r"SEARCH .*\(id[>=]", plan.first().detail)


async def test_it_runs_by_itself_unless_it_is_off_or_cannot_tell_who_is_online(
    start_app, monkeypatch
):
    off = await start_app(prune_days=0)
    await off.player()
    off.clock.advance(99 * DAY)
    assert await job.prune(off.services) == (0, 0)
    await off.stop()

    app = await start_app()
    app.services.bus.connected = False
    assert await job.prune(app.services) == (0, 0)
    app.services.bus.connected = True
    monkeypatch.setattr(schedule, "FIRST_PRUNE_SECONDS", 0)
    schedule.start_jobs(app.services)

    async def is_empty():
        return not await kept(app, players)

    await eventually(is_empty)


async def test_a_guest_who_is_pruned_as_they_return_is_not_known(app, monkeypatch):
    guest = await app.player()
    app.clock.advance(99 * DAY)
    by_token = stored_players.by_token

    async def found_and_then_pruned(db, token_hash):
        visitor = await by_token(db, token_hash)
        assert await job.prune(app.services) == (0, 1)
        return visitor

    monkeypatch.setattr(stored_players, "by_token", found_and_then_pruned)
    assert (await app.request("GET", "me", guest["token"])).status == 401
