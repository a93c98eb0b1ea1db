"""The daily deal."""

import asyncio
from datetime import date
from zoneinfo import ZoneInfo

import pytest

from foighne_server.service.daily import streaks
from tests.support.data import win
from tests.support.secrecy import SECRET, assert_hidden, dealt_face_up


@pytest.fixture
async def app(start_app, clock):
    """Ten minutes to midnight in Dublin, in summer time."""
    clock.advance_to("2026-07-01T22:50:00Z")
    return await start_app(timezone=ZoneInfo("Europe/Dublin"))


async def test_first_visitors_at_once_get_one_deal_beside_their_casual_games(app):
    for seed in "123":
        await app.stock_winnable(seed)
    await app.stock_winnable("4", draw=1)
    bots = [await app.bot() for _ in range(3)]
    casual = await bots[0].new()
    views = await asyncio.gather(*(bot.new(kind="daily") for bot in bots))
    assert len({view["seed_sha256"] for view in views}) == 1
    assert (views[0]["day"], views[0]["seed"], views[0]["ranked"]) == ("2026-07-01", None, True)
    await bots[0].play(["s"])
    assert (await bots[0].new(kind="daily"))["id"] == views[0]["id"]
    assert (await bots[0].new(1, kind="daily"))["seed_sha256"] != views[0]["seed_sha256"]
    hello = (await app.bot(bots[0].player)).hello
    assert hello["game"]["id"] == casual["id"]
    assert sorted(game["kind"] for game in hello["open"]) == ["daily", "daily", "random"]


async def test_only_the_first_attempt_ranks(app):
    await app.stock_winnable("1")
    bot = await app.bot()
    await bot.new(kind="daily")
    await bot.act("resign")
    assert (await bot.new(kind="daily"))["ranked"], "an untouched deal counts for nothing"
    first = await bot.play(["s"])
    await bot.act("resign")
    assert (await bot.new(kind="daily"))["unranked_because"] == "repeat"
    assert (await app.finish_game(bot))["unranked_because"] == "repeat"
    [today] = (await app.get("daily", bot.token))["draw3"]["days"]
    assert (today["winners"], today["mine"]["game"]) == (0, first["id"])


async def test_midnight_shows_the_seed_and_makes_an_open_game_late(app):
    await app.stock_winnable("1")
    early, slow, slower = [await app.bot() for _ in range(3)]
    for bot in (early, slow, slower):
        await bot.new(kind="daily")
    won = await app.finish_game(early)
    assert (won["ranked"], won["seed"]) == (True, None)
    await slower.play(win()[:1])
    assert (await app.get("daily"))["ends_in_ms"] == 500_000

    # Past midnight but before the reveal: late already, and still secret.
    won = await app.finish_game(slow, seconds=500)
    assert (won["unranked_because"], won["seed"]) == ("late", None)
    await app.advance()
    pushed = await slower.pushed("state")
    assert (pushed["seed"], pushed["unranked_because"], pushed["can_hint"]) == ("1", "late", True)
    assert (await early.act("open"))["seed"] == "1"

    # No clock can make a revealed deal rank again.
    app.clock.wall -= 3_600_000
    assert (await slower.play(win()[1:]))["unranked_because"] == "late"
    app.clock.wall += 3_600_000
    calendar = await app.get("daily", early.token)
    [day] = calendar["draw3"]["days"]
    assert (calendar["today"], calendar["draw3"]["streak"]) == ("2026-07-02", 1)
    assert (day["seed"], day["winners"], day["mine"]["time_ms"]) == ("1", 1, 100_000)


async def test_a_new_days_deal_takes_the_place_of_yesterdays(app):
    await app.stock_winnable("1")
    bot = await app.bot()
    yesterday = await bot.new(kind="daily")
    await app.stock_winnable("2")
    await app.advance(600)
    today = await bot.new(kind="daily")
    assert (today["day"], today["ranked"], today["seed"]) == ("2026-07-02", True, None)
    assert (await bot.act("open", game=yesterday["id"]))["status"] == "abandoned"


async def test_todays_deal_stays_secret_from_someone_who_has_resigned(app):
    await app.stock_winnable(SECRET)
    bot = await app.bot()
    await bot.new(kind="daily")
    assert (await bot.attempt("hint"))["code"] == "forbidden"
    shown = dealt_face_up(SECRET) | set((await bot.play(["s"]))["waste"])
    await bot.act("resign")
    await bot.act("open")
    game = f"games/{bot.game['id']}"
    paths = ("daily", "me/games", "me/export", game, f"{game}/tables", f"{game}/analysis")
    replies = [await app.request("GET", path, bot.token) for path in paths]
    assert [reply.status for reply in replies[3:]] == [404] * 3
    assert_hidden([bot.frames, [reply.body for reply in replies]], SECRET, shown)


@pytest.mark.parametrize(
    ("won", "expected"),
    [([], (0, 0)), ([10], (1, 1)), ([8, 9], (2, 2)), ([7, 8], (0, 2)), ([1, 2, 3, 9, 10], (2, 3))],
)
def test_streaks(won, expected):
    assert streaks([date(2026, 5, day) for day in won], date(2026, 5, 10)) == expected
