"""Playing time and ranked time."""

import pytest

from tests.support.data import win
from tests.support.servers import eventually


@pytest.fixture
async def bot(app):
    """Ten seconds into a game."""
    bot = await app.bot()
    app.seeds.append("1")
    await bot.new()
    app.clock.advance(500)
    view = await bot.act("open")
    assert (view["elapsed_ms"], view["ranked_ms"], view["clock_running"]) == (0, 0, False)
    assert (await bot.play(win()[:1]))["clock_running"]
    app.clock.advance(10)
    return bot


def times(view):
    return view["elapsed_ms"] // 1000, view["ranked_ms"] // 1000


async def hang_up(app, bot):
    await bot.close()
    await eventually(lambda: bot.id not in app.services.sessions.by_player)


async def test_a_pause_stops_playing_time_but_not_ranked_time(app, bot):
    paused = await bot.act("pause")
    assert (paused["paused"], paused["clock_running"], paused["seq"]) == (True, False, 1)
    app.clock.advance(100)
    assert times(await bot.act("resume")) == (10, 110)
    app.clock.advance(30)
    won = await bot.play(win()[1:])
    assert times(won) == (40, 140)
    app.clock.advance(30)
    await app.restart()
    assert (await (await app.bot(bot.player)).send("open", game=won["id"]))["game"] == won


async def test_any_action_ends_a_pause_for_good(app, bot):
    await bot.act("pause")
    view = await bot.act("undo")
    assert (view["paused"], view["clock_running"]) == (False, True)
    await app.restart()
    assert not (await app.bot(bot.player)).game["paused"]


async def test_a_pause_outlives_the_server(app, bot):
    await bot.act("pause")
    await app.restart()
    app.clock.advance(5)
    view = (await app.bot(bot.player)).game
    assert (view["paused"], view["clock_running"], times(view)) == (True, False, (10, 15))


async def test_the_clock_runs_while_any_tab_shows_the_game(app, bot):
    other = await app.bot(bot.player)
    await bot.send("away")
    app.clock.advance(5)
    await other.send("away")
    app.clock.advance(100)
    view = await bot.act("move", move="s")
    assert (view["clock_running"], times(view)) == (True, (15, 115))


async def test_the_clock_stops_when_the_tab_closes(app, bot):
    await hang_up(app, bot)
    app.clock.advance(100)
    view = (await app.bot(bot.player)).game
    assert (view["clock_running"], times(view)) == (True, (10, 110))


async def test_showing_another_game_stops_the_clock(app, bot):
    casual = bot.game["id"]
    await app.stock_winnable("2")
    await bot.new(kind="daily")
    app.clock.advance(100)
    assert times(await bot.act("open", game=casual)) == (10, 110)


async def test_a_clean_stop_saves_the_time(app, bot):
    await app.restart()
    assert times((await app.bot(bot.player)).game) == (10, 10)


async def test_restart_resets_no_clock(app, bot):
    await bot.act("restart")
    app.clock.advance(5)
    assert times(await bot.act("open")) == (15, 15)


async def test_the_wall_clock_stepping_back_gains_nothing(app, bot):
    await bot.act("pause")
    app.clock.advance(100)
    app.clock.wall -= 3_600_000
    assert times(await bot.act("move", move="s")) == (10, 110)
    app.clock.wall -= 3_600_000
    await app.restart()
    assert times((await app.bot(bot.player)).game) == (10, 110)


async def test_a_slow_win_earns_its_time_bonus(app):
    bot = await app.bot()
    quick, slow = [await app.win_ranked(bot, seconds=seconds) for seconds in (30, 100.9)]
    assert slow["score"] - quick["score"] == 7_000


async def test_a_peer_that_has_gone_silent_is_dropped_and_its_clock_stopped(app, bot):
    [connection] = app.services.sessions.by_player[bot.id].connections
    for _ in range(2):
        connection.heartbeat()
    await eventually(lambda: connection.missed_heartbeats == 0)
    bot.socket.transport.pause_reading()
    for _ in range(3):
        connection.heartbeat()
    await eventually(lambda: bot.id not in app.services.sessions.by_player)
    app.clock.advance(100)
    assert times((await app.bot(bot.player)).game) == (10, 110)


async def test_play_during_an_outage_is_timed_by_the_clients_report(app, bot):
    await hang_up(app, bot)
    app.clock.advance(300)
    back = await app.bot(bot.player)
    await back.play(win()[1:-1])
    won = await back.act("move", move=win()[-1], elapsed_ms=117_000)
    assert times(won) == (117, 310)
    assert (await app.get("me/stats", bot.token))["draw3"]["best_ms"] == 117_000


async def test_a_report_never_shortens_ranked_time_or_turns_playing_time_back(app):
    bot = await app.bot()
    app.seeds.append("1")
    await bot.new()
    await bot.play(win()[:1])
    app.clock.advance(100)
    await bot.play(win()[1:-1])
    # The link hangs, and the server's clock runs on after the player has won.
    app.clock.advance(20)
    won = await bot.act("move", move=win()[-1], elapsed_ms=0)
    assert times(won) == (100, 120)
    assert (await app.get("leaderboards/3"))["entries"][0]["time_ms"] == 120_000
    await app.restart()
    assert (await (await app.bot(bot.player)).send("open", game=won["id"]))["game"] == won


async def test_a_report_cannot_exceed_the_age_of_the_deal(bot):
    assert times(await bot.act("undo", elapsed_ms=10**15)) == (510, 510)
