"""Who is on a board, in what order, and in which days."""

from zoneinfo import ZoneInfo

import pytest

from tests.server.races.steps import run
from tests.support.records import add_players, add_result, names_on
from tests.support.secrecy import assert_hidden

DUBLIN = ZoneInfo("Europe/Dublin")


async def test_a_win_that_is_played_reaches_its_own_modes_boards_and_opens_its_replay(app):
    bot = await app.bot(name="Aoife")
    game = await app.win_ranked(bot, seconds=100)
    entry = {
        "rank": 1,
        "player": {"id": bot.id, "name": "Aoife", "bot": False},
        "wins": 1,
        "time_ms": 100_000,
        "moves": game["moves"],
        "kind": "random",
        "game": game["id"],
        "level": None,
        "rating": None,
        "duels": None,
    }
    for query in ("", "by=wins", "period=week", "period=day", "from=2026-03-17&to=2026-03-17"):
        board = await app.get(f"leaderboards/3?{query}", bot.token)
        assert board == {
            "entries": [entry],
            "me": entry,
            "total": 1,
            "practice": False,
            "me_left_out": None,
        }
        other = await app.get(f"leaderboards/1?{query}", bot.token)
        assert (other["entries"], other["me"], other["total"]) == ([], None, 0)
    assert (await app.get(f"games/{game['id']}"))["status"] == "won"
    assert (await app.get("deals/1/leaderboard/3", bot.token))["entries"] == [entry]


async def test_only_clean_wins_on_secret_deals_reach_a_modes_boards(app):
    cases = {
        "random": {},
        "winnable": {"kind": "winnable"},
        "lost": {"won": False},
        "seeded": {"kind": "seeded", "seed": "7"},
        "seeded again": {"kind": "seeded", "seed": "7", "repeat": True},
        "daily": {"kind": "daily", "daily": "2026-03-17"},
        "daily again": {"kind": "daily", "daily": "2026-03-17", "repeat": True},
        "daily late": {"kind": "daily", "daily": "2026-03-17", "late": True},
        "race": {"kind": "race"},
        "offline": {"kind": "offline", "seed": "7"},
    }
    for flag in ("assisted", "held", "voided"):
        cases |= {
            f"{flag} {name}": cases[name] | {flag: True} for name in ("random", "seeded", "daily")
        }
    for name, fields in cases.items():
        await add_result(app, await app.player(name), **fields)
    for query in ("by=time", "by=wins", "period=week", "period=day"):
        assert await names_on(app, f"leaderboards/3?{query}") == ["random", "winnable"]
    assert await names_on(app, "deals/007/leaderboard/3") == ["seeded", "seeded again"]
    assert (await app.get("deals/7/leaderboard/3"))["practice"] is True
    assert await names_on(app, "deals/7/leaderboard/1") == []
    assert await names_on(app, "daily/2026-03-17/leaderboard/3") == ["daily"]
    assert await names_on(app, "daily/2026-03-17/leaderboard/1") == []


async def test_ties_go_to_fewer_moves_and_then_to_whoever_got_there_first(app):
    a, b, c, d = await add_players(app, *"abcd")
    first = await add_result(app, c, 90)
    await add_result(app, b, 90)
    await add_result(app, a, 90, moves=119)
    await add_result(app, d, 95, moves=80)
    await add_result(app, b, 200)
    await add_result(app, c, 90)
    assert await names_on(app) == list("acbd")
    assert await names_on(app, "leaderboards/3?by=wins") == list("bcad")
    me = (await app.get("leaderboards/3", c["token"]))["me"]
    assert (me["wins"], me["game"]) == (2, first)


@pytest.mark.parametrize("dates", ["", "from=2026-03-11&to=2026-03-16"])
async def test_a_players_own_place_is_right_from_first_to_last_whatever_the_page(app, dates):
    people = await add_players(app, *"abcdef")
    app.clock.advance_to("2026-03-12T12:00:00Z")
    # Some are alike in everything, even the millisecond.
    for player, seconds in zip(people, (50, 60, 60, 60, 70, 70), strict=True):
        await add_result(app, player, seconds, closed_at=app.clock.wall // 1000 * 1000)
    app.clock.advance_to("2026-03-16T12:00:00Z")
    await add_result(app, people[-1], 65)
    app.clock.advance_to("2026-03-17T12:00:00Z")
    tokens = {player["id"]: player["token"] for player in people}
    for by in ("time", "wins"):
        path = f"leaderboards/3?by={by}&{dates}"
        entries = (await app.get(path))["entries"]
        assert [entry["rank"] for entry in entries] == [1, 2, 3, 4, 5, 6]
        assert {entry["player"]["name"]: entry["wins"] for entry in entries}["f"] == 2
        for entry in entries:
            page = await app.get(f"{path}&limit=2&offset=2", tokens[entry["player"]["id"]])
            assert (page["me"], page["entries"], page["total"]) == (entry, entries[2:4], 6)
        for query in ("limit=0", "offset=6"):
            page = await app.get(f"{path}&{query}")
            assert (page["me"], page["entries"], page["total"]) == (None, [], 6)


async def test_days_and_weeks_turn_in_the_hosts_zone_across_the_change_to_summer_time(start_app):
    app = await start_app(timezone=DUBLIN)
    # Sunday 29 March has 23 hours in Dublin: it ends at 23:00 UTC.
    moments = {
        "saturday": "2026-03-28T23:59:59Z",
        "sunday first": "2026-03-29T00:00:00Z",
        "sunday last": "2026-03-29T22:59:59Z",
    }
    for name, moment in moments.items():
        app.clock.advance_to(moment)
        await add_result(app, await app.player(name))
    sunday = ["sunday first", "sunday last"]
    assert await names_on(app, "leaderboards/3?period=day") == sunday
    assert await names_on(app, "leaderboards/3?period=week") == list(moments)
    app.clock.advance_to("2026-03-29T23:00:00Z")
    await add_result(app, await app.player("monday"))
    for query, names in {
        "period=day": ["monday"],
        "period=week": ["monday"],
        "period=all": [*moments, "monday"],
        "from=2026-03-29&to=2026-03-29": sunday,
        "from=2026-03-29": [*sunday, "monday"],
        "to=2026-03-29": list(moments),
        "to=2026-03-28": ["saturday"],
        "from=0001-01-01&to=9999-12-31": [*moments, "monday"],
        "to=0001-01-01": [],
        "from=9999-12-31": [],
    }.items():
        assert await names_on(app, f"leaderboards/3?{query}") == names, query


async def test_days_and_weeks_follow_when_the_host_changes_time_zone(start_app):
    before = await start_app()
    before.clock.advance_to("2026-06-07T23:30:00Z")
    await add_result(before, await before.player("Aoife"))
    await before.stop()
    before.clock.advance_to("2026-06-08T12:00:00Z")
    for zone, names in ((DUBLIN, ["Aoife"]), (ZoneInfo("UTC"), [])):
        app = await start_app(timezone=zone)
        assert await names_on(app, "leaderboards/3?period=day") == names
        assert await names_on(app, "leaderboards/3?period=week") == names
        assert await names_on(app) == ["Aoife"]
        await app.stop()


async def test_a_daily_board_names_no_game_until_the_day_is_over(app):
    await app.stock_winnable("1")
    bot = await app.bot()
    await bot.new(kind="daily")
    game = await app.finish_game(bot)
    path = "daily/2026-03-17/leaderboard/3"
    board = await app.get(path, bot.token)
    assert [(e["rank"], e["game"]) for e in (*board["entries"], board["me"])] == [(1, None)] * 2
    assert_hidden(board, game["id"], set())
    assert await names_on(app) == await names_on(app, "deals/1/leaderboard/3") == []
    await app.advance(12 * 3600)
    assert (await app.get("deals/1/leaderboard/3", bot.token))["me"]["game"] == game["id"]
    board = await app.get(path, bot.token)
    assert board["entries"][0]["game"] == board["me"]["game"] == game["id"]


async def test_a_deals_board_joins_clean_secret_wins_to_those_of_practice(app):
    first, friend, bot, shy, other = await add_players(app, "first", "friend", "bot", "shy", "x")
    secret = await add_result(app, first, 90, seed="7", kind="winnable")
    for player, seconds in ((first, 95), (friend, 80), (bot, 10), (shy, 20)):
        await add_result(app, player, seconds, seed="7", kind="seeded")
    await add_result(app, shy, 5, seed="7")
    await app.request("PATCH", "me", bot["token"], json={"bot": True})
    await app.request("PATCH", "me", shy["token"], json={"listed": False})
    flags = [{flag: True} for flag in ("assisted", "held", "voided", "repeat", "late")]
    for fields in (*flags, {"won": False}, {"kind": "duel"}, {"variant": "vegas"}, {"draw": 1}):
        await add_result(app, other, seed="7", **fields)
    board = await app.get("deals/7/leaderboard/3", first["token"])
    assert [entry["player"]["name"] for entry in board["entries"]] == ["friend", "first"]
    assert [board["me"][name] for name in ("rank", "wins", "game")] == [2, 2, secret]
    assert await names_on(app, "deals/7/leaderboard/3?by=wins") == ["first", "friend"]
    assert await names_on(app, "deals/7/leaderboard/3?bots=true") == ["bot"]


async def test_a_races_win_joins_its_deals_board_when_the_race_is_over(app):
    _, (winner, _) = await run(app, 2)
    await app.finish_game(winner)
    assert await names_on(app, "deals/1/leaderboard/3") == []
    await app.advance(600)
    assert await names_on(app, "deals/1/leaderboard/3") == ["Racer 0"]


async def test_a_board_that_cannot_be_read_says_why(app):
    for path, cause in {
        "leaderboards/2": "draw",
        "leaderboards/3?by=score": "by",
        "leaderboards/3?limit=201": "limit",
        "leaderboards/3?offset=-1": "offset",
        "leaderboards/3?from=17/03/2026": "from",
        "leaderboards/3?from=2026-03-18&to=2026-03-17": "later than",
        "daily/2026-02-30/leaderboard/3": "day",
    }.items():
        reply = await app.request("GET", path)
        assert (reply.status, reply.body["code"]) == (400, "bad_request"), path
        assert cause in reply.body["message"], path
