"""Whole games, and what they count for."""

import asyncio

import pytest

from foighne import seeds
from tests.support.data import DEALS, WINS, win
from tests.support.servers import eventually

NOTHING = {
    "played": 0,
    "won": 0,
    "best_ms": None,
    "fewest_moves": None,
    "streak": 0,
    "best_streak": 0,
    "rating": None,
}


async def stats(app, bot, draw=3):
    return (await app.get("me/stats", bot.token))[f"draw{draw}"]


async def test_every_recorded_game_wins_and_counts_once_in_its_mode(app):
    async def play(games):
        bot = await app.bot()
        for game in games:
            await bot.new(game["draw"], seed=game["seed"])
            view = await bot.play(game["moves"])
            assert (view["status"], view["moves"]) == ("won", len(game["moves"]))
        for draw in (1, 3):
            lengths = [len(game["moves"]) for game in games if game["draw"] == draw]
            counted = await stats(app, bot, draw)
            assert (counted["played"], counted["won"]) == (len(lengths), len(lengths))

    assert len(WINS) == 40
    await asyncio.gather(*(play(WINS[first::10]) for first in range(10)))


async def test_the_view_of_each_recorded_deal(app):
    bot = await app.bot()
    assert (bot.hello["game"], bot.hello["open"]) == (None, [])
    for deal in DEALS:
        view = await bot.new(1, seed=deal["seed"])
        assert view["columns"] == [{"down": len(c) - 1, "up": c[-1:]} for c in deal["columns"]]
        assert (view["seq"], view["last"], view["stock"], view["waste"]) == (0, None, 24, [])
        assert (view["seed"], view["seed_sha256"]) == (
            deal["seed"],
            seeds.seed_sha256(deal["seed"]),
        )
        assert (view["ranked"], view["unranked_because"]) == (False, "practice")
        assert (await bot.act("move", move="s"))["waste"] == deal["stock"][:1]


async def test_typed_seeds_are_tidied(app):
    bot = await app.bot()
    for typed, seed in [(" #1,234 ", "1234"), (1234, "1234"), ("Oíche Nollag", "oiche-nollag")]:
        assert (await bot.new(seed=typed))["seed"] == seed


async def test_undo_redo_and_restart(app):
    bot = await app.bot()
    dealt = await bot.new(seed="1")
    view = await bot.act("move", move="as")
    assert view["last"]["move"] == "AS>f"
    assert (view["score"], view["columns"][1]) == (15, {"down": 0, "up": ["4H"]})
    view = await bot.act("undo")
    assert view["columns"] == dealt["columns"]
    assert (view["seq"], view["moves"], view["undos"], view["can_redo"]) == (2, 0, 1, True)
    assert (await bot.act("redo"))["last"]["move"] == "AS>f"
    await bot.play(["s", "s", "s"])
    assert (await bot.act("undo", to=2))["moves"] == 2
    view = await bot.act("restart")
    assert (view["columns"], view["stock"], view["can_undo"]) == (dealt["columns"], 24, False)
    assert (await stats(app, bot))["played"] == 1


@pytest.mark.parametrize("draw", [1, 3])
async def test_auto_finish_wins_once_whatever_is_sent_behind_it(app, draw):
    bot = await app.bot()
    await bot.new(draw, seed="2")
    assert (await bot.attempt("finish"))["code"] == "illegal_move"
    for move in win("2", draw):
        before = await bot.act("move", move=move)
        if before["can_finish"]:
            break
    game = {"game": before["id"], "seq": before["seq"]}
    sent = [await bot.post(kind, **game) for kind in ("finish", "finish", "undo")]
    finished, *others = [await bot.answer(command) for command in sent]
    assert finished["game"]["status"] == "won"
    assert finished["game"]["seq"] == before["seq"] + 1
    assert finished["game"]["moves"] == before["moves"] + len(finished["played"])
    assert [other["code"] for other in others] == ["stale", "stale"]
    assert (await bot.attempt("undo"))["code"] == "game_over"
    assert (await stats(app, bot, draw))["won"] == 1


async def test_an_untouched_deal_is_not_a_game(app):
    bot = await app.bot()
    await app.win_ranked(bot)
    await bot.new()
    await bot.new()
    await bot.act("resign")
    counted = await stats(app, bot)
    assert (counted["played"], counted["streak"]) == (1, 1)
    assert await stats(app, bot, 1) == NOTHING


async def test_leaving_a_game_ends_a_streak_even_after_undoing_it_all(app):
    bot = await app.bot()
    await app.win_ranked(bot, "1", seconds=100)
    await app.win_ranked(bot, "2", seconds=90)
    left = await bot.new()
    await bot.play(["s"])
    await bot.act("undo")
    await bot.new()
    assert await stats(app, bot) == {
        "played": 3,
        "won": 2,
        "best_ms": 90_000,
        "fewest_moves": len(win("1")),
        "streak": 0,
        "best_streak": 2,
        "rating": None,
    }
    view = await bot.act("open", game=left["id"])
    assert (view["status"], view["seq"], view["last"]["type"]) == ("abandoned", 3, "abandon")
    assert seeds.seed_sha256(view["seed"]) == left["seed_sha256"]


async def test_a_deal_played_before_sets_no_record(app):
    bot = await app.bot()
    for seconds in (100, 50):
        await bot.new(seed="1")
        await app.finish_game(bot, seconds=seconds)
    counted = await stats(app, bot)
    assert (counted["won"], counted["best_ms"]) == (2, 100_000)
    await bot.new(1, seed="1")
    await app.finish_game(bot, draw=1)
    assert (await stats(app, bot, 1))["best_ms"] is None


async def test_a_win_counts_though_new_game_is_sent_right_behind_it(app):
    bot = await app.bot()
    for seed in "12":
        await bot.new(seed=seed)
        *moves, last = win(seed)
        view = await bot.play(moves)
        await bot.post("move", game=view["id"], seq=view["seq"], move=last)
    await bot.new()
    assert (await stats(app, bot))["won"] == 2


async def test_a_win_faster_than_people_play_is_held(app):
    bot = await app.bot()
    limit = len(win("1")) / 10
    assert (await app.win_ranked(bot, seconds=limit - 0.01))["unranked_because"] == "held"
    assert (await bot.act("open"))["unranked_because"] == "held"
    assert (await app.win_ranked(bot, seconds=limit))["ranked"]


async def test_a_game_and_its_undo_history_outlive_the_server(app):
    bot = await app.bot()
    await bot.new(seed="1")
    await bot.play(win("1")[:40])
    before = await bot.act("undo")
    await app.restart()
    bot = await app.bot(bot.player)
    assert bot.game == before
    assert [game["id"] for game in bot.hello["open"]] == [before["id"]]
    await bot.act("redo")
    assert (await bot.play(win("1")[40:]))["status"] == "won"


async def test_tabs_stay_in_step(app):
    first = await app.bot()
    second = await app.bot(first.player)
    dealt = await first.new(seed="1")
    second.game = await second.pushed("state")
    assert second.game == dealt
    command = {"game": dealt["id"], "seq": 0, "move": "s"}
    answers = await asyncio.gather(first.send("move", **command), second.send("move", **command))
    assert sorted(answer.get("code", "ok") for answer in answers) == ["ok", "stale"]
    assert answers[0]["game"] == answers[1]["game"]
    await second.act("pause")
    assert await first.pushed("state", lambda game: game["paused"]) == second.game


async def test_an_idle_game_leaves_memory_and_comes_back(app):
    bot = await app.bot()
    await bot.new(seed="1")
    await bot.play(["s"])
    await bot.send("away")
    app.clock.advance(3600)
    app.services.sessions.evict_idle()
    assert app.services.sessions.by_player[bot.id].games == {}
    assert (await bot.act("undo"))["stock"] == 24
    assert not bot.unread


async def test_moves_sent_just_before_hanging_up_are_kept(app):
    bot = await app.bot()
    game = await bot.new(seed="1")
    for seq in range(10):
        await bot.post("move", game=game["id"], seq=seq, move="s")
    bot.socket.transport.write_eof()
    await eventually(lambda: bot.id not in app.services.sessions.by_player)
    assert (await app.bot(bot.player)).game["seq"] == 10
