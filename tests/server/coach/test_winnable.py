"""The pool of graded deals, and where a deal's level shows."""

import asyncio
from datetime import date, timedelta

import pytest

from foighne import coach, rules
from foighne.protocol.views import LEVELS
from foighne_server.play.coach import SIZES, Part, daily_level, is_low, lacking
from foighne_server.workers.deals import find_deals
from tests.support.servers import ADMIN_TOKEN
from tests.support.workers import WorkersInThreads, compiled_workers


async def refused(bot, command="new", **fields):
    error = await bot.send(command, **fields)
    return error["code"], error.get("reason")


async def test_a_level_is_dealt_once_and_shows_wherever_the_game_does(app):
    await app.stock_winnable("2", level="easy")
    await app.stock_winnable("1", level="hard")
    bot = await app.bot()
    view = await bot.new(kind="winnable", level="hard")
    assert (view["level"], view["seed"], view["ranked"]) == ("hard", None, True)
    await app.restart()
    bot = await app.bot(bot.player)
    won = await app.finish_game(bot)
    rows = [
        won,
        await app.get(f"games/{won['id']}"),
        (await app.get("leaderboards/3"))["entries"][0],
        (await app.get("me/games", bot.token))["games"][0],
        (await app.get("me/export", bot.token))["games"][0],
        (await app.get("admin/results", ADMIN_TOKEN))["results"][0],
    ]
    assert [row["level"] for row in rows] == ["hard"] * len(rows)
    assert await refused(bot, draw=3, kind="winnable", level="hard") == ("unavailable", "no_deal")
    assert (await bot.new(kind="winnable"))["level"] == "easy"
    assert (await bot.new())["level"] is None


async def test_statistics_break_down_by_level_and_follow_a_voided_win(app):
    async def figures():
        mine = (await app.get("me/stats", bot.token))["levels"]
        admins = (await app.get("admin/stats", ADMIN_TOKEN))["levels"]
        found = [
            [(each[level]["draw3"]["played"], each[level]["draw3"]["won"]) for level in LEVELS]
            for each in (mine, admins)
        ]
        assert found[0] == found[1]
        return found[0], mine["hard"]["draw3"]["best_ms"]

    bot = await app.bot()
    await app.stock_winnable("1", level="hard")
    await bot.new(kind="winnable", level="hard")
    won = await app.finish_game(bot)
    for seed, level in ("2", "hard"), ("3", None), ("4", "easy"):
        await app.stock_winnable(seed, level=level)
        await bot.new(kind="winnable")
        await bot.play(["s"])
    assert await figures() == ([(1, 0), (0, 0), (2, 1), (0, 0)], 100_000)
    await app.services.admin.mark(won["id"], "voided", on=True)
    assert await figures() == ([(1, 0), (0, 0), (2, 0), (0, 0)], None)


@pytest.mark.parametrize(
    "fields", [{}, {"kind": "daily"}, {"seed": "1"}, {"kind": "winnable", "level": "tricky"}]
)
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_a_level_is_only_for_a_winnable_deal(app, fields):
    code, _ = await refused(await app.bot(), draw=3, **{"level": "easy"} | fields)
    assert code == "bad_request"


async def test_deals_kept_back_go_only_to_the_daily_deal_and_to_races(start_app):
    app = await start_app(solver=WorkersInThreads())
    bot = await app.bot()
    level = (await app.get("daily"))["draw3"]["level"]
    await app.stock_winnable("1", level=level, kept_for="daily")
    await app.stock_winnable("2", level=level, kept_for="contest")
    preparing = "unavailable", "preparing"
    assert await refused(bot, draw=3, kind="winnable", wait=False) == preparing

    race = await bot.race("create", draw=3)
    assert (race["level"], (await bot.race("start", race=race["id"]))["level"]) == (None, level)
    await app.advance(3)
    game = (await bot.race("join", race=race["id"]))["game"]
    assert (await bot.send("open", game=game))["game"]["level"] == level
    await bot.race("end", race=race["id"])
    rematch = await bot.race("rematch", race=race["id"])
    assert rematch["level"] is None
    assert await refused(bot, "race_start", race=rematch["id"], wait=False) == preparing

    assert (await bot.new(kind="daily"))["level"] == level
    assert (await app.get("daily"))["draw3"]["days"][0]["level"] == level


async def test_a_race_gets_the_level_that_its_host_chose(app):
    for seed, level in enumerate(LEVELS, 1):
        await app.stock_winnable(str(seed), level=level)
    bot = await app.bot()
    race = (await bot.race("create", draw=3, level="hard"))["id"]
    await bot.race("start", race=race)
    assert (await bot.race("end", race=race))["seed"] == "3"
    assert (await bot.race("rematch", race=race))["level"] == "hard"


def test_the_daily_deal_gets_harder_from_monday_to_sunday():
    week = [daily_level(date(2026, 3, 16) + timedelta(days)) for days in range(7)]
    assert week == sorted(week, key=LEVELS.index)
    assert set(week) == set(LEVELS)


def test_refilling_begins_with_what_someone_awaits_and_then_with_what_is_kept_back():
    awaited = Part(3, "easy", None)
    parts = lacking({}, {awaited})
    least = SIZES[awaited].least
    assert parts[:least] == [awaited] * least
    assert parts[least].kept_for == "daily"
    full = {part: size.most for part, size in SIZES.items()}
    assert (lacking(full, {awaited}), is_low(full), is_low({})) == ([], False, True)


async def test_the_search_finds_each_deal_at_its_level():
    await compiled_workers()
    seeds = map(str, range(1, 1_000_000))
    wanted = [(draw, level) for draw in (1, 3) for level in LEVELS]
    found = find_deals(seeds.__next__, wanted, budget=50_000, seconds=100)
    graded = [coach.grade(rules.deal(found[n]), draw) for n, (draw, _) in enumerate(wanted)]
    assert graded == [level for _, level in wanted]


async def test_players_who_wait_for_an_empty_pool_each_get_a_deal_of_their_own(start_app):
    app = await start_app(solver=await compiled_workers())
    bots = [await app.bot() for _ in range(5)]
    dealing = asyncio.gather(*(bot.new(1, kind="winnable", level="easy") for bot in bots))
    while not dealing.done():
        await app.services.winnable.top_up()
    assert len({view["seed_sha256"] for view in await dealing}) == len(bots)
    seed = (await bots[0].act("resign"))["seed"]
    assert coach.grade(rules.deal(seed), 1) == "easy"
