"""Nothing answered is lost, nothing unsaved is answered, and play goes on when the fault ends."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.hosting.crowd import Crowd, saved_commands
from tests.hosting.hosts import log_of, metrics_of, run, server_after, start_race, stock_winnable
from tests.support.data import win
from tests.support.servers import eventually


async def is_healthy(server):
    return (await server.request("GET", "/healthz")).status == 200


async def has_connections(server, count):
    return (await metrics_of(server))["foighne_connections"] == count


async def test_kill_9_again_and_again_under_load(server):
    async with await Crowd.at(server, size=16) as crowd:
        for moves in (3, 11, 5):
            await server.kill()
            await crowd.check_saved()
            await server.start()
            await crowd.plays_on(moves)


async def test_a_move_that_was_saved_but_never_answered_is_not_made_twice(server):
    bot = await server.bot()
    game = await bot.new()
    move = {"id": "once", "game": game["id"], "seq": 0, "move": "s"}
    bot.socket.transport.pause_reading()
    await bot.post("move", **move)
    await eventually(lambda: saved_commands(server.database, game["id"]))
    await server.restart(signal.SIGKILL)
    answer = await (await server.bot(bot.player)).send("move", **move)
    assert (answer["code"], answer["game"]["last"]["id"]) == ("stale", "once")
    assert (answer["game"]["seq"], answer["game"]["stock"]) == (1, 21)


async def test_sigterm_in_play(server):
    async with await Crowd.at(server) as crowd:
        assert await server.stop() == 0
        await crowd.check_saved()
        await server.start()
        await crowd.plays_on()
    assert [turner.close_codes for turner in crowd.turners] == [[1001]] * 8
    assert [line["message"] for line in log_of(server)] == ["started", "stopped", "started"]


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk(server):
    process = psutil.Process(server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    async with await Crowd.at(server) as crowd:
        size = await asyncio.to_thread(lambda: Path(server.database + "-wal").stat().st_size)
        # Part of the way through a page, as a disk fills.
        process.rlimit(psutil.RLIMIT_FSIZE, (size + 30_000, unlimited[1]))
        await crowd.is_refused()
        # Until now a smaller write might still have fitted.
        process.rlimit(psutil.RLIMIT_FSIZE, (size, unlimited[1]))
        await crowd.is_refused(times=10)
        await crowd.check_saved()
        assert (await server.request("POST", "players")).body["code"] == "unavailable"
        turner = crowd.turners[0]
        assert (await server.bot(turner.bot.player)).game["seq"] == len(turner.answered)
        metrics = await metrics_of(server)
        assert metrics["foighne_database_faults_total"] >= 10
        assert not await is_healthy(server)
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        await crowd.plays_on()
        assert await is_healthy(server)
    assert 1 <= sum(line["level"] == "error" for line in log_of(server)) <= 3


async def test_a_locked_database(server):
    async with await Crowd.at(server) as crowd:
        with closing(sqlite3.connect(server.database, timeout=60)) as other:
            other.execute("BEGIN EXCLUSIVE")
            await crowd.is_refused()
            await crowd.check_saved()
            assert (await server.get("me/stats", crowd.turners[0].bot.token))["draw3"][
                "played"
            ] == 1
        await crowd.plays_on()
        assert await is_healthy(server)
    assert any("database is locked" in line["message"] for line in log_of(server))


async def test_a_second_server_on_the_file_is_refused(server, tmp_path):
    (tmp_path / "alias.db").symlink_to(server.database)
    async with await Crowd.at(server, size=2) as crowd:
        ran = await run("serve", database=tmp_path / "alias.db")
        assert "Another Foighne server is using" in ran.complaint
        await crowd.plays_on()


async def test_a_client_that_stops_reading_is_cut_off_and_slows_nobody(start_server):
    # The system would otherwise hold megabytes for it first.
    small_buffer = server_after(
        "import socket\n"
        "create = socket.create_server\n"
        "def narrow(*where, **how):\n"
        "    listener = create(*where, **how)\n"
        "    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)\n"
        "    return listener\n"
        "socket.create_server = narrow"
    )
    server = await start_server(command=small_buffer)
    bot = await server.bot()
    await bot.new()
    deaf = await server.bot(bot.player)
    deaf.socket.transport.pause_reading()
    while await has_connections(server, 2):
        await bot.play(["s"] * 100)
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        deaf.socket.transport.resume_reading()
        await deaf.send("ping")
    again = await server.bot(bot.player)
    assert again.game["seq"] == bot.game["seq"]
    # Nor can one hold up a stop.
    again.socket.transport.pause_reading()
    await bot.play(["s"] * 300)
    assert await server.stop() == 0


async def test_everyone_reconnects_at_once(start_server):
    server = await start_server(rate_limits="on")

    async def begin():
        bot = await server.bot()
        await bot.new()
        await bot.play(["s", "s"])
        return bot

    async def come_back(bot):
        again = await server.bot(bot.player)
        assert (again.game["id"], again.game["waste"]) == (bot.game["id"], bot.game["waste"])
        assert (await again.act("move", move="s"))["seq"] == 3

    bots = await asyncio.gather(*(begin() for _ in range(150)))
    await server.restart(signal.SIGKILL)
    await asyncio.gather(*map(come_back, bots))


async def test_past_its_capacity_it_refuses_clearly_and_recovers(start_server):
    server = await start_server(max_connections=3)
    first, second, _ = [await server.bot() for _ in range(3)]
    with pytest.raises(InvalidStatus) as refused:
        await server.bot()
    reply = refused.value.response
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    assert json.loads(reply.body)["reason"] == "server_full"
    await first.new()
    await second.close()

    async def gets_in():
        with suppress(InvalidStatus):
            return await server.bot()

    assert (await (await eventually(gets_in)).new())["seq"] == 0


async def test_capacity_stays_within_the_limit_on_open_files(start_server):
    few_files = "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (64, 100))"
    server = await start_server(command=server_after(few_files))
    player = await server.player()
    for _ in range(50):
        await server.bot(player)
    with pytest.raises(InvalidStatus, match="503"):
        await server.bot(player)
    assert await is_healthy(server)


async def test_the_clock_stepping_back(start_server, wall_clock):
    server = await start_server(command=wall_clock.command, rate_limits="on")
    await stock_winnable(server.database)
    bot = await server.bot()
    await bot.new(kind="daily")
    moves = win()
    await bot.play(moves[:1])
    wall_clock.step(60)
    before = await bot.play(moves[1:2])
    wall_clock.step(-3600)
    after = await bot.play(moves[2:3])
    assert after["elapsed_ms"] >= before["elapsed_ms"]
    assert after["ranked_ms"] >= before["ranked_ms"] >= 60_000

    await server.kill()
    wall_clock.step(-3600)
    await server.start()
    bot = await server.bot(bot.player)
    await bot.send("open", game=after["id"])
    won = await bot.play(moves[3:])
    assert won["status"] == "won"
    assert won["ranked_ms"] >= after["ranked_ms"]
    assert after["elapsed_ms"] <= won["elapsed_ms"] < 3_600_000


async def test_a_race_survives_kill_9(start_server, wall_clock):
    server = await start_server(command=wall_clock.command)
    await stock_winnable(server.database)
    bots = winner, second, third = [await server.bot() for _ in range(3)]
    race = await start_race(wall_clock, *bots, minutes=20)
    await winner.play(win())
    await second.play(win()[:10])
    before = await server.get(f"races/{race}")

    await server.kill()
    wall_clock.step(120)
    await server.start()
    after = await server.get(f"races/{race}")
    assert (after["status"], after["players"]) == ("running", before["players"])
    assert 120_000 <= before["ends_in_ms"] - after["ends_in_ms"] < 360_000
    again = await server.bot(second.player)
    assert (await again.race("join", race=race))["game"] == second.game["id"]
    await again.send("open", game=second.game["id"])
    assert (await again.play(win()[10:]))["status"] == "won"

    wall_clock.step(18 * 60)
    over = await again.pushed("race", lambda race: race["status"] == "over")
    places = {racer["id"]: racer["place"] for racer in over["players"]}
    assert (over["ended_because"], places) == ("time", {winner.id: 1, second.id: 2, third.id: 3})
