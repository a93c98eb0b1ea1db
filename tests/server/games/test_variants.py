"""House rules on the server: the limit on passes, statistics, and the Vegas balance."""

from tests.support.servers import ADMIN_TOKEN
from tests.support.workers import compiled_workers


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


async def test_every_hint_is_legal_to_the_end_of_the_last_pass(start_app):
    bot = await (await start_app(solver=await compiled_workers())).bot()
    await bot.new(1, seed="1", variant="one_pass")
    await bot.play(["s"] * 23)
    while (hint := await bot.attempt("hint"))["move"]:
        assert hint["verdict"] == "unknown"
        await bot.act("move", move=hint["move"])
        assert bot.game["moves"] < 100
    assert (bot.game["stock"], hint["verdict"], hint.get("winnable_at")) == (0, "unwinnable", None)


async def test_an_upload_is_held_to_its_house_rules(app):
    bot = await app.bot()
    upload = {"id": "x" * 16, "draw": 3, "seed": "1", "variant": "one_pass", "moves": ["s"] * 9}
    refused = await app.request("POST", "me/offline-games", bot.token, json=upload)
    assert "no_passes_left" in str(refused.body)
    await app.request("POST", "me/offline-games", bot.token, json=upload | {"moves": ["s"] * 8})
    (game,) = (await app.get("me/games", bot.token))["games"]
    assert (game["id"], game["variant"]) == (upload["id"], "one_pass")
