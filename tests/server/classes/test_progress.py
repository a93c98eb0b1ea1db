"""The leader's table of progress."""

import csv
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from foighne import rules
from tests.server.classes.steps import Class
from tests.support.data import win
from tests.support.records import add_result

OPENING = win()[:60]


def cards_home(moves):
    line = rules.begin(rules.deal("1"), 3)
    for move in moves:
        line = rules.advance(line, move)
    return rules.cards_home(line.table)


async def figures(class_, query=""):
    rows = (await class_.request("GET", f"progress{query}")).body["members"]
    return {row["name"]: (row["games"], row["wins"], row["mean_home"]) for row in rows}


async def test_won_left_and_open_games_each_count_their_cards_home(app):
    class_ = await Class.make(app)
    ann, tom = [await app.bot(pupil) for pupil in await class_.pupils("Ann", "Tom")]
    home = cards_home(OPENING)
    assert home > 0
    await app.win_ranked(ann)
    for bot in (ann, tom):
        await bot.new(seed="1")
        await bot.play(OPENING)
    await ann.new()
    await add_result(app, await app.player("Stranger"))
    assert await figures(class_) == {
        "Ann": (2, 1, (52 + home) / 2),
        "Tom": (1, 0, home),
        "Múinteoir": (0, 0, None),
    }


async def test_a_bot_is_marked(app):
    bot = await app.player("Róbat")
    await app.request("PATCH", "me", bot["token"], json={"bot": True})
    class_ = await Class.make(app, bot)
    [ann] = await class_.add("Ann")
    rows = (await class_.request("GET", "progress")).body["members"]
    assert [row["name"] for row in (ann, *rows) if row["bot"]] == ["Róbat"]


async def test_days_and_weeks_are_those_of_the_hosts_time_zone(start_app):
    app = await start_app(timezone=ZoneInfo("Asia/Kathmandu"))
    class_ = await Class.make(app)
    [ann] = await class_.add("Ann")
    # Monday 2 March begins there at 18:15 UTC on Sunday.
    for day, minute, fields in [
        (1, 14, {"won": False, "home": 10}),
        (1, 15, {}),
        (17, 0, {"voided": True}),
    ]:
        app.clock.wall = int(datetime(2026, 3, day, 18, minute, tzinfo=UTC).timestamp()) * 1000
        await add_result(app, ann, **fields)
    weeks = (await class_.request("GET", "progress")).body["weeks"]
    assert [tuple(week.values()) for week in weeks] == [
        ("2026-02-23", 1, 0, 10),
        ("2026-03-02", 1, 1, 52),
        ("2026-03-09", 0, 0, None),
        ("2026-03-16", 1, 0, 52),
    ]
    assert (await figures(class_, "?to=2026-03-01"))["Ann"] == (1, 0, 10)
    assert (await figures(class_, "?from=2026-03-02&to=2026-03-02"))["Ann"] == (1, 1, 52)


async def test_race_places_reach_the_table_and_the_spreadsheet(app):
    class_ = await Class.make(app)
    first, second = [await app.bot(pupil) for pupil in await class_.pupils("=Seán", "3-1")]
    await app.stock_winnable("1")
    race = (await second.race("create", draw=3, minutes=5))["id"]
    await first.race("join", race=race)
    await second.race("start", race=race)
    await app.advance(3)
    first.game = await first.pushed("state")
    await app.finish_game(first)
    places = [row["places"] for row in (await class_.request("GET", "progress")).body["members"]]
    assert places == [[], [], []]

    await app.advance(300)
    sheet = (await class_.request("GET", "progress.csv")).body
    assert sheet.startswith("\ufeff".encode())
    assert [row[1:] for row in csv.reader(sheet.decode("utf-8-sig").splitlines())] == [
        ["name", "games", "wins", "mean_home", "races", "best_place", "places", "bot"],
        ["'3-1", "0", "0", "", "1", "2", "2 of 2", "False"],
        ["'=Seán", "1", "1", "52.0", "1", "1", "1 of 2", "False"],
        ["Múinteoir", "0", "0", "", "0", "", "", "False"],
    ]
    assert b" of " not in (await class_.request("GET", "progress.csv?to=2001-01-01")).body
