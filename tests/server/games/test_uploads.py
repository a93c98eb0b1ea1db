"""Games played offline."""

import asyncio

from tests.support.data import win

GAME = {"id": "an-id-of-the-pages-making", "draw": 3, "seed": "1", "moves": win()}


def upload(app, bot, **changes):
    return app.request("POST", "me/offline-games", bot.token, json=GAME | changes)


async def stats(app, bot):
    return (await app.get("me/stats", bot.token))["draw3"]


async def test_a_win_counts_once_sets_no_record_and_leaves_the_open_game(app):
    bot = await app.bot()
    waiting = await bot.new()
    replies = await asyncio.gather(upload(app, bot, undos=4), upload(app, bot, undos=4))
    assert [reply.body for reply in replies] == [{"id": GAME["id"], "status": "won"}] * 2
    counted = await stats(app, bot)
    assert (counted["played"], counted["won"]) == (1, 1)
    assert (counted["best_ms"], counted["fewest_moves"]) == (None, None)
    assert (await app.bot(bot.player)).game == waiting
    view = await bot.act("open", game=GAME["id"])
    assert (view["status"], view["unranked_because"], view["undos"]) == ("won", "offline", 4)


async def test_a_game_that_was_left_counts_as_played_unless_untouched(app):
    bot = await app.bot()
    await upload(app, bot, id="x" * 16, moves=[])
    assert (await stats(app, bot))["played"] == 0
    assert (await upload(app, bot, moves=["s", "as"])).body["status"] == "abandoned"
    assert (await upload(app, bot)).body["status"] == "abandoned"
    counted = await stats(app, bot)
    assert (counted["played"], counted["won"]) == (1, 0)


async def test_a_bad_upload_is_refused_with_the_reason(app):
    bot, other = await app.bot(), await app.bot()
    for changes, status, words in [
        ({"moves": ["s", "2C>f"]}, 422, "Move 2, 2C>f: That card is not the next"),
        ({"moves": ["s", "s", "zz"]}, 400, "Move 3: A move is"),
        ({"moves": [*win(), "KS>1"]}, 422, "already won"),
        ({"moves": ["s"] * 20_001}, 400, "length <= 20000"),
        ({"moves": ["s" * 300_000]}, 413, "256 KiB"),
        ({"seed": "a/b"}, 400, "A seed is"),
        ({"player": other.id}, 403, "Another player"),
        ({"id": (await other.new())["id"]}, 403, "another game's"),
    ]:
        reply = await upload(app, bot, **changes)
        assert reply.status == status
        assert words in reply.body["message"]
    assert (await stats(app, bot))["played"] == 0
