"""An erasure puts its player out of sight in its first step, and finishes whatever happens."""

import pytest

from foighne_server.service import erasure
from tests.server.boards.test_rebuilding import assert_buckets_count_the_rows
from tests.server.races.steps import run
from tests.server.test_players import everything_stored, recovery_code
from tests.support.records import add_result, failing_after
from tests.support.servers import ADMIN_TOKEN
from tests.support.social import play_with_others

DATES = "from=2026-03-16&to=2026-03-17"
REPORTS = (
    *("admin/stats", f"admin/stats?{DATES}", f"admin/days?{DATES}", "admin/results"),
    *("admin/players", f"admin/players?{DATES}", "admin/races", "daily"),
    *("leaderboards/3", f"leaderboards/3?{DATES}", "deals/1/leaderboard/3"),
)


@pytest.mark.parametrize("steps", [1, 4])
async def test_an_erasure_that_is_cut_short_already_looks_as_it_will_when_resumed(
    app, monkeypatch, steps
):
    monkeypatch.setattr(erasure, "ROWS_PER_STEP", 2)
    race, (leaver, stayer) = await run(app, 2)
    replay = (await app.finish_game(leaver))["id"]
    await app.advance(600)
    for fields in ({}, {"held": True}, {"variant": "vegas"}, {"level": "easy"}, {"won": False}):
        await add_result(app, leaver.player, 10, **fields)
    await add_result(app, leaver.player, kind="daily", daily="2026-03-17")
    await add_result(app, stayer.player, 50)
    await leaver.new()
    await leaver.play(["s"])
    code = await recovery_code(app, leaver.token)

    async def seen():
        replies = {path: await app.get(path, ADMIN_TOKEN) for path in (*REPORTS, f"races/{race}")}
        for path in REPORTS[:2]:
            del replies[path]["online"]
        return replies

    with failing_after(app, writes=steps):
        assert (await app.request("DELETE", "me", leaver.token)).status == 204
    await app.restart()
    assert leaver.id in await everything_stored(app)
    halfway = await seen()
    assert (await app.request("GET", "me", leaver.token)).status == 401
    assert (await app.request("POST", "players/recover", json={"code": code})).status == 404
    for path in (f"games/{replay}", f"games/{replay}/tables"):
        assert (await app.request("GET", path)).status == 404

    await app.services.erasure.resume()
    assert leaver.id not in await everything_stored(app)
    assert await seen() == halfway
    assert halfway["admin/stats"]["draw3"]["median_ms"] == 50_000
    await assert_buckets_count_the_rows(app)


async def test_duels_challenges_and_groups_are_exported_and_then_erased(app):
    bot = await app.bot(name="Síle")
    await play_with_others(app, bot)
    export = await app.get("me/export", bot.token)
    lists = "duels", "challenges", "challenge_attempts", "groups", "games"
    assert [len(export[name]) for name in lists] == [1, 1, 1, 2, 2]
    assert export["stats"]["draw3"]["rating"]["duels"] == 1

    assert (await app.request("DELETE", "me", bot.token)).status == 204
    stored = await everything_stored(app)
    traces = [bot.id, "Síle", *(game["id"] for game in export["games"])]
    assert [trace for trace in traces if trace in stored] == []
