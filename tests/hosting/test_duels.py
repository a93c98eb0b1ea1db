"""A duel's outcome and rating are written once, whatever happens to the processes."""

import asyncio

from sqlalchemy import select

from foighne_server.store.tables import duels
from tests.hosting.crowd import run_sql
from tests.hosting.hosts import stock_winnable
from tests.server.duels.steps import duel_of, rating_of
from tests.support.data import win
from tests.support.servers import eventually


async def test_a_win_that_was_saved_but_never_answered_is_rated_once(server):
    await stock_winnable(server.database)
    bot = await server.bot()
    await bot.new(kind="duel")
    game = await bot.play(win()[:-1])
    last = {"id": "once", "game": game["id"], "seq": game["seq"], "move": win()[-1]}
    bot.socket.transport.pause_reading()
    await bot.post("move", **last)
    await eventually(lambda: run_sql(server.database, select(duels).where(duels.c.number == 1)))
    await server.kill()
    await server.start()
    again = await server.bot(bot.player)
    assert (await again.send("move", **last))["code"] == "stale"
    duel = await duel_of(server, again)
    assert (duel["outcome"], duel["rating"]["duels"]) == ("won", 1)
    assert duel["rating"]["value"] == 1500 + duel["rating_change"]


async def test_two_processes_start_one_duel_and_rate_it_once(postgres, redis, start_app):
    one, two = [await start_app(database=postgres, redis_url=redis.url) for _ in "ab"]
    here = await one.bot()
    tabs = here, await two.bot(here.player)
    value = 1500
    for number, ending in enumerate(("resign", "time"), 1):
        for seed in "ab":
            await one.stock_winnable(f"{seed}{number}")
        asked = [(tab, await tab.post("new", draw=3, kind="duel")) for tab in tabs]
        (game,) = {(await tab.answer(command))["game"]["id"] for tab, command in asked}
        if ending == "resign":
            sent = [(tab, await tab.post("resign", game=game, seq=0)) for tab in tabs]
            answers = {(await tab.answer(command)).get("code") for tab, command in sent}
            assert answers == {None, "stale"}
        else:
            await asyncio.gather(one.advance(1800), two.advance())
        value += (await duel_of(two, here))["rating_change"]
        assert await rating_of(one, here) == {"value": value, "provisional": True, "duels": number}
