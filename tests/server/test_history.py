"""Deals, records, and a player's games and progress."""

from urllib.parse import quote
from zoneinfo import ZoneInfo

from foighne import rules, seeds
from tests.support.data import win
from tests.support.records import add_result

TYPED = {
    **dict.fromkeys((" #1,234 ", "1 234", "1\u00a0234", "1.234", "001234", "１２３４"), "1234"),
    "000": "0",
    "12 34": "12-34",
    "Oíche Nollag": "oiche-nollag",
    "St Patrick's Day": "st-patricks-day",
    "PySol:24": "pysol:24",
}


async def test_every_way_of_typing_a_seed_gives_one_deal_over_rest_and_on_the_socket(app):
    bot = await app.bot()
    for typed, seed in TYPED.items():
        deal = await app.get(f"deals/{quote(typed, safe='')}")
        table = seeds.deal(seed)
        assert (deal["seed"], deal["stock"]) == (seed, list(table.stock))
        assert deal["columns"] == [[*down, *up] for down, up in table.columns]
        game = await bot.new(seed=typed)
        assert game["seed"] == seed
        assert [column["up"] for column in game["columns"]] == [c[-1:] for c in deal["columns"]]


async def test_what_is_no_seed_is_refused_with_the_reason(app):
    for typed in ("1.5", "1,23", "a/b", " ", "x" * 65):
        for path in ("deals/{}", "deals/{}/leaderboard/3"):
            reply = await app.request("GET", path.format(quote(typed, safe="")))
            assert reply.status == 400, typed
            assert reply.body["reason"].startswith("seed_")


async def test_a_closed_game_gives_its_final_line_and_a_table_for_each_move(app):
    bot = await app.bot(name="Aoife")
    views = [await bot.new(seed="1")]
    await bot.play(["s"])
    await bot.act("undo")
    moves = win()[:8]
    views += [await bot.play([move]) for move in moves]
    path = f"games/{bot.game['id']}"
    assert (await app.request("GET", path, bot.token)).status == 404
    app.clock.advance(5)
    await bot.act("resign")
    assert await app.get(path) == {
        "id": bot.game["id"],
        "draw": 3,
        "seed": "1",
        "status": "abandoned",
        "level": None,
        "race_ms": None,
        "off_boards_because": None,
        "variant": "standard",
        "moves": moves,
        "kind": "seeded",
        "seed_sha256": views[0]["seed_sha256"],
        "player": {"id": bot.id, "name": "Aoife", "bot": False},
        "elapsed_ms": 5000,
        "ranked_ms": 5000,
        "undos": 1,
        "score": bot.game["score"],
        "closed_at": "2026-03-17T12:00:05Z",
    }
    piles = ("stock", "waste", "foundations", "columns")
    tables = [{pile: view[pile] for pile in piles} for view in views]
    assert await app.get(f"{path}/tables") == {"tables": tables}


async def test_an_offline_game_has_a_replay_and_no_times(app):
    player = await app.player()
    game = {"id": "played-on-the-bus", "draw": 3, "seed": "1", "moves": win()}
    await app.request("POST", "me/offline-games", player["token"], json=game)
    record = await app.get(f"games/{game['id']}")
    assert (record["moves"], record["status"], record["elapsed_ms"]) == (win(), "won", None)
    last = (await app.get(f"games/{game['id']}/tables"))["tables"][-1]
    assert last["foundations"] == dict.fromkeys(rules.SUITS, 13)
    (row,) = (await app.get("me/games", player["token"]))["games"]
    assert (row["unranked_because"], row["ranked_ms"]) == ("offline", None)


async def test_history_pages_through_played_games_newest_first_and_misses_none(app):
    bot = await app.bot()
    await add_result(app, await app.player())
    # Several at one instant, so that a page ends in the middle of a tie.
    instant = app.clock.wall
    ids = [await add_result(app, bot.player, draw=d, closed_at=instant) for d in (1, 3, 3, 1, 3)]
    await bot.new()
    ids.append((await bot.new())["id"])
    await bot.play(["s", "s"])

    async def walk(query):
        rows, cursor = [], ""
        while cursor is not None:
            page = await app.get(f"me/games?{query}&cursor={cursor}", bot.token)
            assert page["games"]
            rows, cursor = rows + page["games"], page["next"]
        return rows

    rows = await walk("limit=2")
    assert [row["id"] for row in rows] == ids[::-1]
    assert [(row["status"], row["moves"]) for row in rows[:2]] == [("playing", 2), ("won", 120)]
    assert [row["id"] for row in await walk("limit=1&draw=1")] == [ids[3], ids[0]]
    reply = await app.request("GET", "me/games?cursor=yesterday", bot.token)
    assert (reply.status, reply.body["reason"]) == (400, "cursor")


async def test_progress_gives_days_in_the_hosts_zone_and_the_wins_that_could_be_a_best(start_app):
    app = await start_app(timezone=ZoneInfo("Pacific/Auckland"))
    player = await app.player()
    first = await add_result(app, player, 90)
    await add_result(app, player, won=False)
    await add_result(app, player, draw=1)
    app.clock.advance(48 * 3600)
    for fields in ({"assisted": True}, {"kind": "offline"}, {"voided": True}, {"repeat": True}):
        await add_result(app, player, 10, **fields)
    second = await add_result(app, player, 80)
    progress = await app.get("me/progress/3", player["token"])
    assert progress["days"] == [
        {"day": "2026-03-18", "played": 2, "won": 1},
        {"day": "2026-03-20", "played": 5, "won": 4},
    ]
    wins = [(win["game"], win["elapsed_ms"]) for win in progress["wins"]]
    assert wins == [(first, 90_000), (second, 80_000)]
