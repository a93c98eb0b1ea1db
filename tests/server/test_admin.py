"""The host's figures, lists and sheets, and their say over results and players."""

import csv
import io
from zoneinfo import ZoneInfo

import pytest

from foighne.protocol.errors import Refusal
from foighne_server.db.reports import Reports
from foighne_server.service import admin
from foighne_server.store.admin import totals
from tests.support.records import add_players, add_result, names_on
from tests.support.servers import ADMIN_TOKEN, eventually

UNPLAYED = {"played": 0, "won": 0, "win_rate": None, "best_ms": None, "median_ms": None}
NO_CONTESTS = {"duels": 0, "challenges": {"sent": 0, "taken": 0}}
NO_VARIANTS = {
    name: {"draw1": UNPLAYED, "draw3": UNPLAYED} for name in ("three_passes", "one_pass", "vegas")
}
NO_LEVELS = {
    level: {mode: {"played": 0, "won": 0, "win_rate": None} for mode in ("draw1", "draw3")}
    for level in ("easy", "medium", "hard", "expert")
}
NO_GAMES = {"played": 0, "won": 0, "win_rate": None, "best_ms": None, "median_ms": None}


async def look(app, path):
    return await app.get(f"admin/{path}", ADMIN_TOKEN)


async def order(app, method, path, **body):
    return await app.request(method, f"admin/{path}", ADMIN_TOKEN, json=body)


async def names(app, query=""):
    return [row["name"] for row in (await look(app, f"players?{query}"))["players"]]


async def sheet(app, path, delimiter=","):
    reply = await app.request("GET", f"admin/{path}", ADMIN_TOKEN)
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert reply.body.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(reply.body.decode("utf-8-sig")), delimiter=delimiter))


def tally(played=0, won=0, best_ms=None):
    return {"played": played, "won": won, "best_ms": best_ms}


@pytest.fixture
async def term(start_app):
    """Three days in Dublin round the change to summer time, and a player who never played."""
    app = await start_app(timezone=ZoneInfo("Europe/Dublin"))
    aoife, brian, _ = await add_players(app, "Aoife", "brian", "Éabha")
    app.clock.advance_to("2026-03-28T23:59:00Z")
    await add_result(app, aoife, 100)
    await add_result(app, aoife, won=False)
    app.clock.advance_to("2026-03-29T22:59:00Z")
    await add_result(app, brian, 200)
    await add_result(app, brian, 50, assisted=True)
    await add_result(app, brian, kind="offline")
    await add_result(app, brian, 10, voided=True)
    await add_result(app, aoife, 70, draw=1)
    app.clock.advance_to("2026-03-29T23:00:00Z")
    bot = await app.bot(name="Ciara")
    await bot.new(draw=1)
    await bot.play(["s"])
    return app


async def test_an_empty_server_has_null_figures(app):
    nothing = {"players": 0, "online": 0, "held": 0, "draw1": NO_GAMES, "draw3": NO_GAMES}
    nothing |= {"levels": NO_LEVELS, "variants": NO_VARIANTS, **NO_CONTESTS}
    assert await look(app, "stats") == nothing
    today = {"day": "2026-03-17", "players": 0, "draw1": tally(), "draw3": tally()}
    assert (await look(app, "days"))["days"] == [today]


@pytest.mark.parametrize("few_games", [0, 100])
async def test_statistics_keep_the_modes_apart_and_take_dates(term, monkeypatch, few_games):
    monkeypatch.setattr(totals, "FEW_GAMES", few_games)
    assert await look(term, "stats") == {
        "levels": NO_LEVELS,
        "variants": NO_VARIANTS,
        **NO_CONTESTS,
        "players": 4,
        "online": 1,
        "held": 0,
        "draw1": {"played": 2, "won": 1, "win_rate": 0.5, "best_ms": 70_000, "median_ms": 70_000},
        "draw3": {
            "played": 6,
            "won": 4,
            "win_rate": 4 / 6,
            "best_ms": 100_000,
            "median_ms": 100_000,
        },
    }
    sunday = await look(term, "stats?from=2026-03-29&to=2026-03-29")
    assert (sunday["players"], sunday["draw1"]["played"]) == (2, 1)
    assert list(sunday["draw3"].values()) == [4, 3, 0.75, 200_000, 125_000]
    monday = await look(term, "stats?from=2026-03-30")
    assert (monday["players"], monday["draw3"]) == (1, NO_GAMES)
    assert monday["draw1"] == NO_GAMES | {"played": 1, "win_rate": 0}
    assert (await look(term, "stats?from=0001-01-01&to=9999-12-31"))["players"] == 3


async def test_the_series_has_every_day_as_json_and_as_a_sheet(term, monkeypatch):
    monkeypatch.setattr(admin, "DAYS_PER_QUERY", 2)
    series = await look(term, "days")
    assert (series["from"], series["to"]) == ("2026-03-28", "2026-03-30")
    assert [list(day.values()) for day in series["days"]] == [
        ["2026-03-28", 1, tally(), tally(2, 1, 100_000)],
        ["2026-03-29", 2, tally(1, 1, 70_000), tally(4, 3, 200_000)],
        ["2026-03-30", 1, tally(1), tally()],
    ]
    headings, *rows = await sheet(term, "days.csv?from=2026-03-27&to=2026-03-28")
    assert headings[:5] == ["day", "players", "draw1_played", "draw1_won", "draw1_best_ms"]
    assert rows == [
        ["2026-03-27", "0", "0", "0", "", "0", "0", ""],
        ["2026-03-28", "1", "0", "0", "", "2", "1", "100000"],
    ]
    assert (await order(term, "GET", "days?from=1900-01-01")).body["reason"] == "dates"


async def test_players_are_found_sorted_paged_and_tallied_for_the_dates(term, monkeypatch):
    assert await names(term) == ["Aoife", "brian", "Ciara", "Éabha"]
    assert await names(term, "sort=played") == ["brian", "Aoife", "Ciara", "Éabha"]
    assert await names(term, "sort=won&to=2026-03-28") == ["Aoife"]
    assert await names(term, "sort=won&limit=2&offset=1") == ["Aoife", "Ciara"]
    assert (await names(term, "sort=newest"))[0] == "Ciara"
    assert await names(term, "q=+EAB") == await names(term, "q=éabha") == ["Éabha"]
    assert await names(term, "q=%25") == await names(term, "q=_") == []
    page = await look(term, "players?from=2026-03-29&limit=2")
    aoife, brian = page["players"]
    assert page["total"] == 3
    assert (aoife["draw1"], aoife["draw3"]) == (tally(1, 1, 70_000), tally())
    assert (brian["draw3"], brian["last_played"]) == (tally(4, 3, 200_000), "2026-03-29T22:59:00Z")
    assert await names(term, f"q={brian['id']}") == ["brian"]

    monkeypatch.setattr(admin, "PLAYERS_PER_BATCH", 1)
    headings, *rows = await sheet(term, "players.csv?from=2026-03-29")
    rows = [dict(zip(headings, row, strict=True)) for row in rows]
    assert [(row["name"], row["draw1_played"], row["last_played"]) for row in rows] == [
        ("Aoife", "1", "2026-03-29 23:59:00"),
        ("brian", "0", "2026-03-29 23:59:00"),
        ("Ciara", "1", "2026-03-30 00:00:00"),
    ]


async def test_names_stay_text_in_a_sheet(app):
    plain = ["<b>Seán</b>", 'Ó Sé, "Dara"', "Mary-Jane", "[red]Rón[/red]"]
    guarded = ["=1+1", "+353", "-1", "@SUM(A1)", "＝1+1", "007", "3/4", "1e5", "TRUE"]
    await add_players(app, *plain, *guarded, "a;=1+1")
    cells = {row[1] for row in (await sheet(app, "players.csv"))[1:]}
    assert cells == {*plain, *(f"'{name}" for name in guarded), "a;'=1+1"}
    as_some_locales_read_it = await sheet(app, "players.csv", delimiter=";")
    assert not any(cell.startswith("=") for row in as_some_locales_read_it for cell in row)


async def test_online_counts_players_and_not_their_tabs(app):
    first, second = await app.bot(name="first"), await app.bot(name="second")
    await app.bot(first.player)
    assert (await look(app, "stats"))["online"] == 2
    assert (await look(app, "online?limit=1"))["total"] == 2
    await second.close()

    async def one_left():
        return await look(app, "online") == {
            "players": [{"id": first.id, "name": "first", "bot": False}],
            "total": 1,
        }

    await eventually(one_left)


async def test_a_win_that_is_too_fast_waits_for_its_release(app):
    bot = await app.bot(name="quick")
    game = await app.win_ranked(bot, seconds=2)
    assert await names_on(app) == []
    assert (await look(app, "stats"))["held"] == 1
    (row,) = (await look(app, "results?show=held"))["results"]
    assert (row["game"], row["unranked_because"], row["ranked_ms"]) == (game["id"], "held", 2000)
    for _ in range(2):
        released = await order(app, "POST", f"results/{game['id']}/release")
        assert released.body == row | {"held": False, "unranked_because": None, "may_hold": True}
    assert (await app.get("leaderboards/3?period=day", bot.token))["me"]["wins"] == 1
    assert (await look(app, "stats"))["held"] == 0
    assert (await bot.send("open", game=game["id"]))["game"]["ranked"] is True


async def test_a_release_can_be_undone_but_a_slow_win_cannot_be_held(app):
    fast = await app.win_ranked(await app.bot(name="quick"), seconds=2)
    slow = await app.win_ranked(await app.bot(name="steady"), seconds=100)
    before = await look(app, "results")
    await order(app, "POST", f"results/{fast['id']}/release")
    assert await names_on(app) == ["quick", "steady"]
    for _ in range(2):
        assert (await order(app, "POST", f"results/{fast['id']}/hold")).status == 200
    assert (await order(app, "POST", f"results/{slow['id']}/hold")).status == 403
    assert await names_on(app) == ["steady"]
    assert await look(app, "results") == before


async def test_voiding_a_best_time_brings_up_the_next_best_and_can_be_undone(app):
    cheat, honest = await add_players(app, "cheat", "honest")
    next_best, best, _ = [await add_result(app, cheat, seconds) for seconds in (120, 30, 150)]
    await add_result(app, honest, 100)

    async def everything():
        mine = [await app.get(path, cheat["token"]) for path in ("leaderboards/3", "me/stats")]
        return mine[0]["me"], mine[1]["draw3"], (await look(app, "stats"))["draw3"]

    before = await everything()
    assert (await order(app, "POST", f"results/{best}/void")).body["voided"] is True
    me, own, total = await everything()
    assert (me["rank"], me["wins"], me["time_ms"], me["game"]) == (2, 2, 120_000, next_best)
    assert (own["played"], own["won"], own["best_ms"], own["best_streak"]) == (3, 2, 120_000, 1)
    assert (total["played"], total["won"], total["best_ms"]) == (4, 3, 100_000)
    assert await names_on(app, "leaderboards/3?period=week") == ["honest", "cheat"]
    assert (await app.get("me/games", cheat["token"]))["games"][1]["unranked_because"] == "voided"
    await order(app, "POST", f"results/{best}/restore")
    assert await everything() == before

    lost = await add_result(app, cheat, won=False)
    assert (await order(app, "POST", f"results/{lost}/void")).status == 403
    assert (await order(app, "POST", "results/nothing/void")).status == 404


async def test_results_are_filtered_and_paged_newest_first_across_both_modes(term):
    async def times(query):
        found, cursor = [], ""
        while cursor is not None:
            page = await look(term, f"results?{query}&limit=2&cursor={cursor}")
            found += [row["elapsed_ms"] and row["elapsed_ms"] // 1000 for row in page["results"]]
            cursor = page["next"]
        return found

    aoife = (await look(term, "players?q=aoife"))["players"][0]["id"]
    assert await times("") == [70, 10, None, 50, 200, 100, 100]
    assert await times("show=won&draw=3") == [None, 50, 200, 100]
    assert await times("show=voided") == [10]
    assert await times(f"player={aoife}&from=2026-03-29") == [70]


async def test_a_hidden_player_stays_off_the_boards_whatever_they_choose(app):
    rude = await app.player("rude")
    await add_result(app, rude)
    path = f"players/{rude['id']}"
    row = (await order(app, "PATCH", path, name=" Iora 1 ", hidden=True)).body
    assert (row["name"], row["hidden"], row["draw3"]) == ("Iora 1", True, tally(1, 1, 100_000))
    for listed in (False, True):
        await app.request("PATCH", "me", rude["token"], json={"listed": listed, "hidden": False})
    await add_result(app, rude)
    assert await names_on(app) == []
    assert await names(app, "q=iora") == ["Iora 1"]
    await order(app, "PATCH", path, hidden=False)
    assert (await app.get("leaderboards/3"))["entries"][0]["wins"] == 2
    for method in ("PATCH", "DELETE"):
        assert (await order(app, method, "players/nobody", hidden=True)).status == 404


async def test_past_races_come_with_their_standings(app):
    await app.stock_winnable("1")
    winner, other = await app.bot(name="winner"), await app.bot(name="other")
    race = await winner.race("create", draw=3, minutes=5)
    await other.race("join", race=race["id"])
    await winner.race("start", race=race["id"])
    await app.advance(3)
    winner.game = await winner.pushed("state")
    await app.finish_game(winner)
    assert await look(app, "races") == {"races": [], "more": False}
    await app.advance(300)
    (past,) = (await look(app, "races"))["races"]
    assert past["started_at"] == "2026-03-17T12:00:03Z"
    standings = {racer["name"]: racer["place"] for racer in past["race"]["players"]}
    assert standings == {"winner": 1, "other": 2}
    assert await names_on(app) == []


async def test_a_failed_statistics_query_keeps_its_turn_until_the_others_end(app):
    reports = Reports(app.services.db)
    ended = []

    async def fail(db):
        raise Refusal("unavailable", "No.")

    async def linger(db):
        for _ in range(20):
            await db.exec_driver_sql("SELECT 1")
        ended.append(True)

    with pytest.raises(Refusal):
        await reports.in_parallel(fail, linger, linger)
    assert ended == [True, True]
