"""Games that begin at a position, for practice."""

from tests.support.data import win


async def test_a_head_start_is_stored_and_sets_no_record(app):
    bot, moves = await app.bot(), win("1", 3)
    game = await bot.new(seed="1", moves=moves[:-2])
    assert (game["moves"], game["assisted"], game["boards"]) == (len(moves) - 2, True, [])
    await bot.act("undo")
    app.clock.advance(600)
    await bot.play(moves[-3:])
    assert (bot.game["status"], bot.game["off_boards_because"]) == ("won", "assisted")
    assert (await app.get(f"games/{game['id']}"))["moves"] == moves
    stats = (await app.get("me/stats", bot.token))["draw3"]
    assert (stats["won"], stats["best_ms"], stats["fewest_moves"]) == (1, None, None)


async def test_a_bad_head_start_is_refused_and_the_open_game_stays(app):
    bot = await app.bot()
    game = await bot.new(seed="1")
    for fields in (
        {"moves": ["s"]},
        {"seed": "1", "moves": ["KS>f"]},
        {"seed": "1", "moves": win("1", 3)},
    ):
        refusal = await bot.send("new", draw=3, **fields)
        assert (refusal["code"], refusal["reason"]) == ("bad_request", "moves")
    await bot.play(["s"])
    assert (bot.game["id"], bot.game["moves"]) == (game["id"], 1)
