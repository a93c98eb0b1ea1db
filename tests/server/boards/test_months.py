"""A month's table of the daily deal."""

from tests.server.groups.steps import make_group

MARCH = "daily/months/2026-03/leaderboard/3"


async def win_today(app, bot, seconds, seed):
    await bot.new(kind="daily")
    await app.finish_game(bot, seed, seconds=seconds)


async def rows(app, path, token=None):
    entries = (await app.get(path, token))["entries"]
    return [(entry["player"]["name"], entry["wins"], entry["time_ms"] // 1000) for entry in entries]


async def test_first_attempts_rank_by_days_and_then_by_time_among_each_audience(app):
    slow, quick, shy, robot = [await app.bot(name=name) for name in ("Slow", "Quick", "Shy", "R2")]
    await app.request("PATCH", "me", shy.token, json={"listed": False})
    await app.request("PATCH", "me", robot.token, json={"bot": True})
    group = (await make_group(app, quick.player, shy.player))["id"]
    app.clock.advance_to("2026-03-30T09:00:00Z")
    await app.stock_winnable("1")
    for bot, seconds in ((slow, 300), (quick, 100), (shy, 90), (robot, 20)):
        await win_today(app, bot, seconds, "1")
    await app.advance(24 * 3600)
    await app.stock_winnable("2")
    await win_today(app, slow, 200, "2")
    await quick.new(kind="daily")
    await quick.play(["s"])
    await quick.act("resign")
    await win_today(app, quick, 50, "2")

    assert await rows(app, MARCH) == [("Slow", 2, 500), ("Quick", 1, 100)]
    assert await rows(app, f"{MARCH}?offset=1") == [("Quick", 1, 100)]
    assert await rows(app, f"{MARCH}?bots=true") == [("R2", 1, 20)]
    assert await rows(app, MARCH.replace("03", "04")) == await rows(app, MARCH[:-1] + "1") == []
    among = f"{MARCH}?group={group}"
    assert await rows(app, among, shy.token) == [("Shy", 1, 90), ("Quick", 1, 100)]
    for outsider in (slow.token, None):
        assert (await app.request("GET", among, outsider)).status == 404
    own = await app.get(f"{MARCH}?limit=0", quick.token)
    assert (own["entries"], own["total"], own["me"]["rank"], own["me"]["game"]) == ([], 2, 2, None)
    assert (await app.get(MARCH, shy.token))["me_left_out"] == "unlisted"
    assert (await app.request("GET", MARCH.replace("03", "13"))).status == 400
