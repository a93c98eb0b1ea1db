"""The boards of bots and of groups."""

from tests.server.groups.steps import make_group
from tests.support.records import add_players, place_everywhere
from tests.support.servers import ADMIN_TOKEN

BOARDS = (
    "leaderboards/3?by=time",
    "leaderboards/3?by=wins&period=week",
    "leaderboards/3?by=rating",
    "leaderboards/3?from=2026-03-17&to=2026-03-18",
    "daily/2026-03-17/leaderboard/3?",
    "deals/7/leaderboard/3?",
)


async def test_each_board_ranks_its_own_audience(app):
    people = await add_players(app, "bot", "hidden", "shy", "stranger", "leader", "outside bot")
    bot, hidden, shy, stranger, leader, outside_bot = people
    group = (await make_group(app, leader, bot, hidden, shy))["id"]
    # Some change before they win, and some after.
    await app.request("PATCH", "me", shy["token"], json={"listed": False})
    await app.request("PATCH", "me", outside_bot["token"], json={"bot": True})
    for seconds, player in enumerate(people, 50):
        await place_everywhere(app, player, seconds)
    await app.request("PATCH", "me", bot["token"], json={"bot": True})
    await app.request("PATCH", f"admin/players/{hidden['id']}", ADMIN_TOKEN, json={"hidden": True})
    app.clock.advance_to("2026-03-19T12:00:00Z")

    for path in BOARDS:
        for query, names, own_rank, left_out in (
            ("", ["stranger", "leader"], None, "unlisted"),
            ("bots=true", ["bot", "outside bot"], None, "unlisted"),
            (f"group={group}", ["shy", "leader"], 1, None),
            (f"group={group}&bots=true", ["bot"], None, None),
        ):
            board = await app.get(f"{path}&{query}", shy["token"])
            rows = [(e["rank"], e["player"]["name"], e["player"]["bot"]) for e in board["entries"]]
            assert rows == [(n, name, "bot" in name) for n, name in enumerate(names, 1)], path
            assert (board["total"], board["me_left_out"]) == (len(names), left_out)
            assert (board["me"] and board["me"]["rank"]) == own_rank
        for token in (stranger["token"], None):
            assert (await app.request("GET", f"{path}&group={group}", token)).status == 404

    assert (await app.get(f"{BOARDS[0]}&group={group}", hidden["token"]))["me_left_out"] == "hidden"
    rated = (await app.get("leaderboards/3?by=rating", leader["token"]))["me"]
    assert [rated[name] for name in ("rating", "wins", "duels", "game")] == [1446, 9, 20, None]


async def test_a_groups_board_gives_away_neither_a_secret_seed_nor_a_name_to_outsiders(app):
    await app.stock_winnable("1")
    shy = await app.bot(name="shy")
    await app.request("PATCH", "me", shy.token, json={"listed": False})
    group = (await make_group(app, shy.player))["id"]
    await shy.new(kind="daily")
    await app.finish_game(shy)
    path = f"daily/2026-03-17/leaderboard/3?group={group}"
    assert (await app.get(path, shy.token))["me"]["game"] is None
    await app.advance(12 * 3600)
    game = (await app.get(path, shy.token))["me"]["game"]
    assert (await app.get(f"games/{game}"))["player"] is None
