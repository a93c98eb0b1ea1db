"""Reviews of closed games, as the API gives them."""

import pytest

from foighne import coach, rules
from foighne_client import connect
from foighne_server.play.games.game import Action
from foighne_server.service.coach import reviews
from tests.support.data import win
from tests.support.workers import compiled_workers


@pytest.fixture
async def app(start_app):
    return await start_app(solver=await compiled_workers())


async def test_a_review_is_pending_and_then_stored_as_is_an_analysis(app, monkeypatch):
    bot = await app.bot()
    await bot.new(seed="1")
    await bot.play(["AS>f", "s"])
    await bot.act("undo")
    await bot.act("resign")
    game = f"games/{bot.game['id']}"
    monkeypatch.setattr(reviews, "WAIT_SECONDS", 0)
    reply = await app.request("GET", f"{game}/review")
    assert (reply.status, reply.body) == (202, {"retry_after_ms": 1000})
    monkeypatch.setattr(reviews, "WAIT_SECONDS", None)
    review, analysis = await app.get(f"{game}/review"), await app.get(f"{game}/analysis")
    assert (len(review["chances"]), review["lost_by"], review["mistakes"]) == (2, "leaving", [])
    app.solver.busy = True
    assert await app.get(f"{game}/review") == review
    assert await app.get(f"{game}/analysis") == analysis


async def test_a_slow_and_busy_server_loses_no_step_of_a_review(app):
    bot = await app.bot()
    await bot.new(seed="1")
    await bot.play(moves := win()[:6])
    await bot.act("resign")
    ask, judged = app.solver.ask, []

    async def one_move_and_then_busy(asker, function, *arguments):
        judged.append(len(arguments[-1].chances))
        app.solver.busy = len(judged) == 3
        return await ask(asker, function, *arguments)

    app.solver.ask, app.solver.options["seconds"] = one_move_and_then_busy, 0
    route = f"games/{bot.game['id']}/review"
    assert (await app.request("GET", route)).status == 202
    review = await app.get(route)
    assert judged == [0, 1, 2, 2, 3, 4, 5]
    whole = coach.review(rules.deal("1"), 3, moves)
    assert (review["chances"], review["accuracy"]) == (list(whole.chances), whole.accuracy)


async def test_the_python_client_waits_for_a_review_which_is_erased_with_its_player(
    app, monkeypatch
):
    ask, busy = app.solver.ask, [True]

    async def busy_at_first(*question):
        app.solver.busy = bool(busy and busy.pop())
        return await ask(*question)

    app.solver.ask = busy_at_first
    monkeypatch.setattr(reviews, "RETRY_AFTER_MS", 10)
    async with connect(app.url) as client:
        game = await client.move(await client.new(draw=3, seed="1"), "AS")
        await client.resign(game)
        assert (await client.review(game.id)).lost_by == "leaving"
        token = client.token

    async def stored():
        async with app.services.db.read() as db:
            return await reviews.reviews.load(db, game.id, "review")

    assert await stored()
    assert (await app.request("DELETE", "me", token)).status == 204
    assert await stored() is None


async def test_an_answer_that_cannot_be_stored_is_still_given(app, monkeypatch):
    async def disk_full(*_):
        raise OSError("No space left on device")

    bot = await app.bot()
    await bot.new(seed="1")
    await bot.play(["AS>f"])
    await bot.act("resign")
    monkeypatch.setattr(reviews.reviews, "save", disk_full)
    assert (await app.get(f"games/{bot.game['id']}/analysis"))["end"] == "winnable"


def test_undos_redos_and_restarts_reach_the_coach():
    log = [("move", "AS>f"), ("move", "s"), ("undo", "0"), ("redo", None), ("redo", None)]
    log += [("undo", None), ("hint", None), ("restart", None), ("upload", "s s")]
    logged = [Action("game", 0, *action, None, 0, 0, 0, 0, 0) for action in log]
    actions: list[coach.Action] = list(reviews.coach_actions(logged))
    assert actions == ["AS>f", "s", 0, "AS>f", "s", 1, 0, "s", "s"]
