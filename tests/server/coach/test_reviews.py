"""Reviews of closed games, as the API gives them."""

import pytest

from foighne import coach
from foighne_server.play.games.game import Action
from foighne_server.service.coach import reviews
from tests.support.workers import WorkersInThreads


@pytest.fixture
async def app(start_app):
    return await start_app(solver=WorkersInThreads())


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
