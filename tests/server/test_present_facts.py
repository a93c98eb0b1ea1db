"""Replies carry the facts that the page's sentences rest on, as they stand now."""

from tests.support.data import win
from tests.support.records import add_result
from tests.support.servers import ADMIN_TOKEN


async def admin(app, method, path, **body):
    reply = await app.request(method, f"admin/{path}", ADMIN_TOKEN, json=body or None)
    assert reply.status == 200, reply.body
    return reply.body


async def daily_of(app, bot):
    mode = (await app.get("daily", bot.token))["draw3"]
    return mode, mode["days"][0]


async def test_every_board_says_why_a_player_can_have_no_place(app):
    player = await app.player()
    await add_result(app, player)
    app.clock.advance(3 * 86_400)
    paths = [
        "leaderboards/3",
        "leaderboards/3?from=2026-03-18&to=2026-03-19",
        "deals/1/leaderboard/3",
        "daily/2026-03-17/leaderboard/3",
    ]

    async def reasons():
        return {(await app.get(path, player["token"]))["me_left_out"] for path in paths}

    assert await reasons() == {None}
    await app.request("PATCH", "me", player["token"], json={"listed": False})
    assert await reasons() == {"unlisted"}
    await admin(app, "PATCH", f"players/{player['id']}", hidden=True)
    assert await reasons() == {"hidden"}


async def test_a_record_says_that_its_win_was_voided(app):
    game = (await app.win_ranked(await app.bot()))["id"]
    assert (await app.get(f"games/{game}"))["off_boards_because"] is None
    await admin(app, "POST", f"results/{game}/void")
    assert (await app.get(f"games/{game}"))["off_boards_because"] == "voided"


async def test_a_view_says_that_a_faster_win_on_the_same_deal_set_no_best_time(app):
    bot = await app.bot()
    repeats = []
    for seconds in (100, 50):
        await bot.new(seed="1")
        repeats.append((await app.finish_game(bot, seconds=seconds))["repeat"])
    assert repeats == [False, True]
    assert (await app.get("me/stats", bot.token))["draw3"]["best_ms"] == 100_000


async def test_a_daily_won_at_the_second_attempt_is_a_win(app):
    await app.stock_winnable("1")
    bot = await app.bot()
    await bot.new(kind="daily")
    await bot.play(["s"])
    await bot.act("resign")
    wins = []
    for seconds in (100, 90):
        await bot.new(kind="daily")
        wins.append((await app.finish_game(bot, seconds=seconds))["id"])
    mode, day = await daily_of(app, bot)
    assert (mode["winners_today"], day["winners"], day["mine"]["status"]) == (1, 0, "abandoned")
    assert day["streak_win"] == {
        "game": wins[0],
        "status": "won",
        "ranked": False,
        "time_ms": 100_000,
        "moves": len(win()),
        "off_boards_because": "repeat",
    }


async def test_a_daily_won_after_midnight_is_late_and_its_seed_is_shown_at_once(app):
    await app.stock_winnable("1")
    bot = await app.bot()
    await bot.new(kind="daily")
    await app.finish_game(bot, seconds=12 * 3600)
    _, day = await daily_of(app, bot)
    assert day["seed"] == "1"
    assert (day["mine"]["off_boards_because"], day["streak_win"]) == ("late", None)


async def test_a_held_win_is_no_best_time_on_the_dashboard_until_it_is_released(app):
    player = await app.player()
    await add_result(app, player, 100)
    held = (await app.win_ranked(await app.bot(player), seconds=2))["id"]

    async def best_times():
        (day,) = (await admin(app, "GET", "days"))["days"]
        (row,) = (await admin(app, "GET", "players"))["players"]
        return {each["draw3"]["best_ms"] for each in (await admin(app, "GET", "stats"), day, row)}

    assert await best_times() == {100_000}
    await admin(app, "POST", f"results/{held}/release")
    assert await best_times() == {2000}


async def test_last_played_is_not_cut_off_by_the_dates_shown(app):
    player = await app.player()
    await add_result(app, player)
    app.clock.advance_to("2026-03-25T09:00:00Z")
    await add_result(app, player)
    (row,) = (await admin(app, "GET", "players?from=2026-03-17&to=2026-03-17"))["players"]
    assert (row["draw3"]["played"], row["last_played"]) == (1, "2026-03-25T09:00:00Z")
