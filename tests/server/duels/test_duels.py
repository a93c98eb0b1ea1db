"""Starting a duel, how it ends, and what it counts for."""

import pytest

from foighne import rules, seeds
from foighne_server.play.duels.house import HOUSE_BOTS, obvious_moves
from foighne_server.store import ratings
from tests.server.duels.steps import duel_of, give_up, rating_of, recorded, start, until_home
from tests.support.secrecy import SECRET, assert_hidden, dealt_face_up
from tests.support.servers import ADMIN_TOKEN
from tests.support.workers import compiled_workers


async def test_a_duel_stands_beside_the_casual_game_and_asking_again_gives_it(app):
    bot = await app.bot()
    casual = await bot.new()
    assert await rating_of(app, bot) is None
    duel = await start(app, bot, "1")
    game = bot.game
    assert (game["kind"], game["seed"], game["can_hint"]) == ("duel", None, False)
    assert (duel["outcome"], duel["rating_change"], duel["opponent"]["bot"]) == (None, None, True)
    assert (await bot.attempt("hint"))["reason"] == "no_hints"
    await bot.play(["s"])
    await bot.act("undo")
    assert (await bot.new(kind="duel"))["id"] == game["id"]
    await start(app, bot, "2", draw=1)
    hello = (await app.bot(bot.player)).hello
    assert {open_["id"] for open_ in hello["open"]} == {casual["id"], game["id"], bot.game["id"]}
    for extra in ({"seed": "1"}, {"level": "easy"}, {"variant": "vegas"}):
        assert (await bot.send("new", draw=3, kind="duel", **extra))["code"] == "bad_request"
    other = await app.player()
    for game_id, token in ((game["id"], other["token"]), (casual["id"], bot.token)):
        assert (await app.request("GET", f"duels/{game_id}", token)).status == 404


async def test_the_faster_win_takes_it_and_only_the_live_rating_moves(app):
    aoife = await recorded(app, seconds=100)
    hers = await rating_of(app, aoife)
    progress = (await app.get(f"games/{aoife.game['id']}/progress"))["progress"]
    bot = await app.bot()
    duel = await start(app, bot)
    assert duel["opponent"] == {"name": "Aoife", "rating": hers["value"], "bot": False}
    assert duel["progress"] == progress
    won = await app.finish_game(bot, seconds=99)
    duel = await duel_of(app, bot)
    assert (duel["outcome"], duel["score"]["time_ms"]) == ("won", 99_000)
    assert duel["rating_change"] > 0
    rating = {"value": 1500 + duel["rating_change"], "provisional": True, "duels": 1}
    assert await rating_of(app, bot) == duel["rating"] == rating
    assert await rating_of(app, aoife) == hers
    assert await rating_of(app, bot, draw=1) is None

    assert (won["seed"], won["boards"], won["unranked_because"]) == ("1", [], "duel")
    for board in ("leaderboards/3", "leaderboards/3?by=wins", "deals/1/leaderboard/3"):
        assert (await app.get(board))["entries"] == []
    (point,) = (await app.get("me/progress/3", bot.token))["ratings"]
    (exported,) = (await app.get("me/export", bot.token))["duels"]
    assert (point["value"], exported["opponent"]) == (rating["value"], duel["opponent"])
    assert (await app.get("admin/stats", ADMIN_TOKEN))["duels"] == 2
    assert (await app.get("admin/stats?from=2027-01-01", ADMIN_TOKEN))["duels"] == 0


async def test_leaving_without_a_move_is_a_loss_even_against_no_cards_home(app):
    first, second = await app.bot(), await app.bot()
    await start(app, first, "1")
    await give_up(app, first)
    assert (await start(app, second))["opponent_score"]["home"] == 0
    duel = await give_up(app, second, moves=())
    assert (duel["outcome"], duel["score"]) == ("lost", None)
    assert duel["rating_change"] < 0


async def test_thirty_minutes_from_the_first_move_it_is_scored_as_it_stands(app):
    first, bot, idle = await app.bot(), await app.bot(), await app.bot()
    await start(app, first, "1")
    await give_up(app, first, until_home(1))
    await start(app, bot)
    await start(app, idle)
    await app.advance(600)
    await bot.play(until_home(2))
    await bot.act("pause")
    await app.advance(1799)
    assert (await duel_of(app, idle))["outcome"] == "lost"
    assert (await duel_of(app, bot))["ends_in_ms"] == 1000
    app.clock.advance(500)
    assert (await bot.attempt("move", move="s"))["reason"] == "time"
    await app.advance()
    assert (await bot.pushed("state"))["seed"] == "1"
    duel = await duel_of(app, bot)
    assert duel["score"] == {"won": False, "home": 2, "time_ms": 1_800_000}
    assert (duel["outcome"], duel["ends_in_ms"]) == ("won", None)


async def test_nothing_leads_to_the_opponents_game_or_the_seed_until_the_close(app):
    first, bot = await app.bot(), await app.bot()
    await start(app, first, SECRET)
    await first.play(["s"])
    await first.act("restart")
    await first.act("resign")
    assert not (await start(app, bot))["opponent"]["bot"]
    assert bot.game["seed_sha256"] == seeds.seed_sha256(SECRET)
    await bot.play(["s"])
    for kind in ("hint", "open", "pause", "finish"):
        await bot.attempt(kind)
    game = f"games/{bot.game['id']}"
    closed_only = [game, *(f"{game}/{part}" for part in ("tables", "progress", "review"))]
    for path in closed_only:
        assert (await app.request("GET", path, bot.token)).status == 404
    paths = ["me/stats", "me/games", "me/export", "me/progress/3", f"duels/{bot.game['id']}"]
    replies = [await app.get(path, bot.token) for path in [*paths, "leaderboards/3"]]
    sent = [bot.frames, (await app.bot(bot.player)).frames, replies]
    turned = rules.play(rules.deal(SECRET), "s", 3).waste
    assert_hidden(sent, SECRET, dealt_face_up(SECRET).union(turned))
    assert first.game["id"] not in str(sent)
    assert first.id not in str(sent)
    assert (await bot.act("resign"))["seed"] == (await app.get(game))["seed"] == SECRET


async def test_a_close_that_fails_writes_nothing_and_two_tabs_write_it_once(app, monkeypatch):
    async def fail(*_):
        raise OSError("the disk has gone")

    bot = await app.bot()
    tab = await app.bot(bot.player)
    await app.stock_winnable("1")
    asked = [await each.post("new", draw=3, kind="duel") for each in (bot, tab)]
    await bot.answer(asked[0])
    assert (await tab.answer(asked[1]))["game"]["id"] == bot.game["id"]
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "add", fail)
        assert (await bot.attempt("resign"))["code"] == "unavailable"
    assert (await duel_of(app, bot))["outcome"] is None
    assert (await bot.act("open"))["status"] == "playing"
    resign = {"game": bot.game["id"], "seq": 0}
    sent = [(each, await each.post("resign", **resign)) for each in (bot, tab, bot)]
    answers = [(await each.answer(command)).get("code") for each, command in sent]
    assert answers.count("stale") == 2
    assert (await rating_of(app, bot))["duels"] == 1


async def test_voiding_takes_a_duel_out_of_the_rating_and_restoring_puts_it_back(app):
    bot = await app.bot()
    await start(app, bot, "2")
    before = (await give_up(app, bot))["rating"]
    await start(app, bot, "1")
    await app.finish_game(bot)
    after = await rating_of(app, bot)
    assert after["value"] > before["value"]
    path = f"admin/results/{bot.game['id']}"
    for _ in range(2):
        assert (await app.request("POST", f"{path}/void", ADMIN_TOKEN)).status == 200
        assert await rating_of(app, bot) == before
    duel = await duel_of(app, bot)
    assert (duel["voided"], duel["rating_change"]) == (True, 0)
    points = (await app.get("me/progress/3", bot.token))["ratings"]
    assert [point["value"] for point in points] == [before["value"]]
    assert (await app.request("POST", f"{path}/restore", ADMIN_TOKEN)).status == 200
    assert await rating_of(app, bot) == after


async def test_erasing_an_opponent_removes_their_name_and_nothing_else(app):
    aoife = await recorded(app)
    closed, playing = await app.bot(), await app.bot()
    open_before = await start(app, playing)
    await start(app, closed)
    before = await give_up(app, closed)
    assert (await app.request("DELETE", "me", aoife.token)).status < 300
    for bot, duel in ((closed, before), (playing, open_before)):
        assert duel["opponent"]["name"] == "Aoife"
        assert await duel_of(app, bot) == duel | {"opponent": duel["opponent"] | {"name": None}}
    assert "Aoife" not in str(await app.get("me/export", closed.token))
    await app.finish_game(playing, seconds=50)
    assert (await duel_of(app, playing))["outcome"] == "won"


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_a_house_bot_is_ready_with_the_coach_busy_or_the_pool_empty(start_app):
    app = await start_app(solver=await compiled_workers())
    bot = await app.bot()
    # The coach wins this deal, and obvious moves alone do not.
    assert not obvious_moves("2", 3)[0]
    duel = await start(app, bot, "2")
    assert duel["opponent"]["name"] in {house.name for house in HOUSE_BOTS}
    assert duel["opponent_score"]["home"] == duel["progress"][-1][1] > 0
    assert duel["progress"] == sorted(duel["progress"], key=lambda point: point[0])
    assert 60_000 < duel["opponent_score"]["time_ms"] == duel["progress"][-1][0]
    await give_up(app, bot)

    app.solver.busy = True
    assert (await start(app, bot, "1"))["opponent"]["name"] == HOUSE_BOTS[0].name
    await give_up(app, bot)

    app.seeds += ["3", "15"]
    assert (await start(app, bot))["opponent_score"]["won"]
    assert (await bot.act("resign"))["seed"] == "15"
    assert (await app.get("admin/stats", ADMIN_TOKEN))["players"] == 1
