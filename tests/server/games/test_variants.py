"""House rules on the server: the limit on passes, statistics, and the Vegas balance."""

from tests.support.servers import ADMIN_TOKEN


async def test_a_recycle_past_the_limit_is_refused_and_undo_gives_one_back(app):
    bot = await app.bot()
    await bot.new(3, seed="1", variant="three_passes")
    await bot.play(["s"] * 26)
    assert (bot.game["recycles_left"], bot.game["unranked_because"]) == (0, "variant")
    refused = await bot.attempt("move", move="s")
    assert (refused["code"], refused["reason"]) == ("illegal_move", "no_passes_left")
    await bot.act("undo", to=17)
    assert bot.game["recycles_left"] == 1
    refused = await bot.send("new", draw=1, kind="daily", variant="vegas")
    assert refused["code"] == "bad_request"


async def test_the_balance_counts_each_game_once_and_apart_from_the_standard_figures(app):
    bot = await app.bot()
    await bot.new(3, seed="1", variant="vegas")
    await bot.play(["AS>f"])
    await bot.act("resign")
    assert (await app.get(f"games/{bot.game['id']}"))["variant"] == "vegas"
    await bot.new(3, variant="vegas")  # never played, so it costs nothing
    await bot.new(3, variant="vegas")
    await bot.play(["s"])
    upload = {"id": "x" * 16, "draw": 3, "seed": "2", "moves": ["s"], "variant": "vegas"}
    for _ in range(2):
        await app.request("POST", "me/offline-games", bot.token, json=upload)
    mine, admins = await app.get("me/stats", bot.token), await app.get("admin/stats", ADMIN_TOKEN)
    assert mine["vegas_balance"] == -47 - 52
    for stats in (mine, admins):
        assert (stats["draw3"]["played"], stats["variants"]["vegas"]["draw3"]["played"]) == (0, 3)
    await app.request("DELETE", "me/vegas-balance", bot.token)
    await bot.act("resign")
    assert (await app.get("me/stats", bot.token))["vegas_balance"] == -52
