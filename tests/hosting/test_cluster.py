"""Two server processes on PostgreSQL and Redis."""

import asyncio
import signal
from contextlib import AsyncExitStack
from itertools import product

import pytest
from redis.asyncio import Redis
from sqlalchemy import text
from websockets.exceptions import InvalidStatus

from foighne.protocol.errors import Refusal
from foighne_server.cluster import redis as redis_bus
from foighne_server.cluster.limits import CONNECTIONS_PER_PLAYER, NEW_RACES
from foighne_server.db import engines
from tests.hosting.crowd import Crowd, run_sql
from tests.hosting.daemons import free_port
from tests.hosting.hosts import log_of, metrics_of, start_race, stock_winnable
from tests.server.classes.steps import Class, sign_in
from tests.support.bot import Bot
from tests.support.data import win
from tests.support.servers import ADMIN_TOKEN, eventually


@pytest.fixture
async def pair(postgres, redis, wall_clock, start_server):
    """Started together on an empty database, which one of them must migrate first."""
    settings = {"database": postgres, "redis_url": redis.url, "rate_limits": "on"}
    return await asyncio.gather(
        *(
            start_server(command=wall_clock.command, max_moves_per_second=0, **settings)
            for _ in "ab"
        )
    )


async def count_online(servers, count):
    async def agree():
        counts = [(await server.get("admin/stats", ADMIN_TOKEN))["online"] for server in servers]
        return set(counts) == {count}

    await eventually(agree)


async def test_who_is_at_a_race_is_known_to_both_and_lapses_with_a_process(pair):
    one, two = pair
    host, guest = await one.bot(), await two.bot()
    race = (await host.race("create", draw=3))["id"]
    await guest.race("join", race=race)
    await host.race("end", race=race)
    again = (await host.race("rematch", race=race))["id"]
    await guest.pushed("race", lambda race: race["rematch"])

    def shows(*here):
        return lambda race: (
            race["id"] == again and tuple(r["here"] for r in race["players"]) == here
        )

    await host.race("away", race=again)
    await guest.pushed("race", shows(False, True))
    await host.race("here", race=again)
    await two.kill()
    await host.pushed("race", shows(True, False))


async def test_two_processes_are_one_site(pair, postgres, wall_clock):
    one, two = pair
    here = await one.bot()
    there = await two.bot(here.player)
    rival = await two.bot()
    await count_online(pair, 2)

    # A player's tabs stay in step, and of two moves made at once, one is stale.
    game = await here.new()
    there.game = await there.pushed("state", lambda pushed: pushed["id"] == game["id"])
    for seq in range(1, 11):
        answers = await asyncio.gather(*(tab.attempt("move", move="s") for tab in (here, there)))
        assert sorted(answer.get("code", "saved") for answer in answers) == ["saved", "stale"]
        assert here.game["seq"] == there.game["seq"] == seq
    await there.act("undo")
    await here.pushed("state", lambda pushed: pushed["seq"] == 11)

    # There is one daily deal, whichever of them chooses it, and one board.
    for seed in ("1", "2"):
        await stock_winnable(postgres, seed)
    dailies = await asyncio.gather(here.new(kind="daily"), rival.new(kind="daily"))
    ((seed,),) = await run_sql(postgres, text("SELECT seed FROM dailies"))
    assert dailies[0]["seed_sha256"] == dailies[1]["seed_sha256"]
    assert (await there.new(kind="daily"))["id"] == dailies[0]["id"]
    await here.play(win(seed))
    board = await two.get(f"daily/{dailies[0]['day']}/leaderboard/3")
    assert [entry["player"]["id"] for entry in board["entries"]] == [here.id]
    await run_sql(postgres, text("DELETE FROM winnable_seeds"))
    await stock_winnable(postgres, "1")
    await rival.new(kind="winnable")
    await rival.play(win())
    board = await one.get("leaderboards/3")
    assert [entry["player"]["id"] for entry in board["entries"]] == [rival.id]

    # Rate limits are shared.
    for tab in [here, there] * (NEW_RACES.burst // 2):
        await tab.race("create", draw=1)
    answers = [await there.send("race_create", draw=1) for _ in range(3)]
    assert answers[-1]["code"] == "rate_limited"
    for _ in range(CONNECTIONS_PER_PLAYER - 1):
        await two.bot(rival.player)

    async def is_refused():
        try:
            await (await one.bot(rival.player)).close()
        except InvalidStatus as refusal:
            return b"Close some tabs" in refusal.response.body

    await eventually(is_refused)

    # A class made at one counts at the other, where a new login code signs its pupil out.
    leader = await one.player()
    made = await one.request("POST", "groups", leader["token"], json={"name": "Rang"})
    cards = await Class(one, leader, made.body).add(*["Dalta"] * 200)
    pupil = await one.bot((await sign_in(one, cards[0]["login_code"])).body)
    at_two = Class(two, leader, made.body)
    assert (await at_two.request("POST", f"members/{pupil.id}/login-code")).status == 200
    await eventually(lambda: pupil.socket.close_code)
    made = await two.request("POST", "groups", leader["token"], json={"name": "Rang"})
    refused = await Class(two, leader, made.body).request("POST", "members", names=["Dalta"] * 200)
    assert refused.status == 429

    # Erasure at one signs the player out at the other.
    assert (await one.request("DELETE", "me", here.token)).status == 204
    await eventually(lambda: there.socket.close_code)
    await count_online(pair, 1)


async def test_either_can_be_killed_under_load_and_in_a_race(
    pair, postgres, wall_clock, start_nginx
):
    one, two = pair
    nginx = await start_nginx(free_port(), *pair)
    await stock_winnable(postgres)
    first, second = await one.bot(), await two.bot()
    race = await start_race(wall_clock, first, second)
    moves = win()
    await first.play(moves[:9])
    await second.pushed("race", lambda race: race["players"][0]["moves"] == 9)

    async with await Crowd.at(*pair) as crowd:
        await one.kill()
        await crowd.plays_on()
        carried = await Bot.connect(nginx.url, first.player, ssl=nginx.tls)
        await carried.send("open", game=first.game["id"])
        await carried.play(moves[9:])
        await second.pushed("race", lambda race: race["players"][0]["place"] == 1)
        await second.play(moves[:5])

        await one.start()
        await two.kill()
        await crowd.plays_on()
        carried = await one.bot(second.player)
        await carried.send("open", game=second.game["id"])
        await carried.play(moves[5:])
        await count_online([one], len(crowd.turners) + 1)
    over = await one.get(f"races/{race}")
    assert (over["status"], [racer["place"] for racer in over["players"]]) == ("over", [1, 2])


async def test_redis_and_postgres_can_be_restarted(pair, redis, postgres_server):
    one, two = pair
    here = await one.bot()
    there = await two.bot(here.player)
    await here.new()

    async def sees_redis(connected):
        return all([(await metrics_of(s))["foighne_redis_connected"] == connected for s in pair])

    async with await Crowd.at(*pair, size=6) as crowd:
        redis.stop()
        await eventually(lambda: sees_redis(False))
        await crowd.plays_on()
        await here.play(["s"])
        await redis.start()
        await there.pushed("state", lambda game: game["seq"] == 1)
        await count_online(pair, 7)
        assert not any(turner.refusals for turner in crowd.turners)

        postgres_server.stop()
        await crowd.is_refused(times=3)
        assert (await one.request("GET", "/healthz")).status == 503
        await postgres_server.start()
        await crowd.plays_on()
        await here.play(["s"])
        await there.pushed("state", lambda game: game["seq"] == 2)
    for server in pair:
        await server.get("/healthz")
        assert "Redis is back" in [line["message"] for line in log_of(server)]
        assert len(log_of(server)) < 15
    assert not any(turner.close_codes for turner in crowd.turners)


async def test_a_running_clock_carries_over_to_a_second_process(postgres, redis, start_app, clock):
    one, two = [await start_app(database=postgres, redis_url=redis.url) for _ in "ab"]
    here = await one.bot()
    await here.new()
    await here.play(["s"])
    # No action saves these seconds, so only the first process knows of them.
    clock.advance(40)

    there = await two.bot(here.player)
    shown = await there.pushed("state", lambda game: game["elapsed_ms"])
    assert (shown["elapsed_ms"], shown["clock_running"]) == (40_000, True)
    clock.advance(5)
    assert (await there.act("move", move="s"))["elapsed_ms"] == 45_000
    assert (await here.pushed("state", lambda game: game["seq"] == 2))["elapsed_ms"] == 45_000


async def test_a_process_that_freezes_in_a_transaction_loses_its_locks(
    postgres, start_app, monkeypatch
):
    healthy = await start_app(database=postgres)
    bot = await healthy.bot()
    await bot.new()
    monkeypatch.setattr(engines, "IDLE_TRANSACTION_SECONDS", 1)
    frozen = await start_app(database=postgres)
    locked, thawed = asyncio.Event(), asyncio.Event()

    async def freeze(db):
        await db.execute(text("SELECT FROM games FOR UPDATE"))
        locked.set()
        await thawed.wait()

    saving = frozen.services.db.writer.run(freeze)
    try:
        await locked.wait()
        assert (await bot.act("move", move="s"))["seq"] == 1
    finally:
        thawed.set()
    with pytest.raises(Refusal, match="cannot use its database"):
        await saving
    await frozen.player()


@pytest.fixture
def _quick_beats(monkeypatch):
    monkeypatch.setattr(redis_bus, "HEARTBEAT_SECONDS", 0.5)
    monkeypatch.setattr(redis_bus, "PRESENCE_SECONDS", 2)


async def test_a_process_hears_only_of_the_players_that_it_holds(redis):
    async with AsyncExitStack() as stack:
        sender, holder, bystander = buses = [
            await stack.enter_async_context(redis_bus.open_bus(redis.url)) for _ in range(3)
        ]
        heard = {bus: [] for bus in buses}
        for bus, topic in product(buses, ("games", "race_elsewhere", "dailies")):
            bus.subscribe(topic, heard[bus].append)
        holder.set_connections("ann", 1)
        holder.set_connections("bob", 1)
        # It rereads each, in case of news from before Redis knew where they were.
        await eventually(lambda: sorted(heard[holder]) == ["ann", "bob"])
        heard[holder].clear()

        sender.publish("games", "ann", ["ann"])
        sender.publish("games", "cal", ["cal"])
        sender.publish("race_elsewhere", "theirs", ["ann", "bob", "cal"])
        sender.publish("race_elsewhere", "another", ["cal"])
        await eventually(lambda: heard[holder])
        sender.publish("dailies", "last")
        await eventually(lambda: "last" in heard[holder] and heard[bystander])
        assert sorted(heard[holder]) == ["ann", "last", "theirs"]
        assert (heard[bystander], heard[sender]) == (["last"], [])


async def test_a_redis_that_is_emptied_learns_again_who_is_where(redis):
    async with redis_bus.open_bus(redis.url) as bus, Redis.from_url(redis.url) as other:
        bus.set_connections("ann", 1)
        async with redis_bus.open_bus(redis.url) as sender:
            await eventually(sender.online)
            heard = []
            bus.subscribe("all", heard.append)
            await other.flushall()
            bus.publish("dailies", "")
            await eventually(lambda: heard)
            assert await eventually(sender.online) == {"ann"}


@pytest.mark.usefixtures("_quick_beats")
async def test_all_is_read_again_when_a_process_falls_silent(redis):
    """It may have saved something, and died before it could tell."""
    async with redis_bus.open_bus(redis.url) as bus, Redis.from_url(redis.url) as other:
        heard = []
        bus.subscribe("games", heard.append)
        bus.subscribe("all", heard.append)
        await other.publish(redis_bus.CHANNEL, "another process\ngames a-player")
        await eventually(lambda: heard[:2] == ["a-player", ""])


@pytest.mark.usefixtures("_quick_beats")
async def test_a_redis_that_hangs_is_given_up_and_found_again(redis):
    async with redis_bus.open_bus(redis.url) as bus:
        bus.set_connections("a-player", 1)
        redis.send_signal(signal.SIGSTOP)
        await eventually(lambda: not bus.connected)
        assert await bus.online() == {"a-player"}
        redis.send_signal(signal.SIGCONT)
        async with redis_bus.open_bus(redis.url) as other:
            assert await eventually(other.online) == {"a-player"}


async def test_the_bus_closes_at_any_point_of_a_send(redis):
    before = asyncio.all_tasks()
    for turns in range(16):
        async with redis_bus.open_bus(redis.url) as bus:
            bus.publish("games", "a-player")
            for _ in range(turns):
                await asyncio.sleep(0)
    assert asyncio.all_tasks() <= before
