"""The coach assumes unlimited passes, so with house rules it must promise no win."""

import pytest

from tests.support.workers import WorkersInThreads


@pytest.mark.parametrize(
    ("seed", "verdict", "lost_by"), [("1", "unknown", "unknown"), ("6", "unwinnable", "deal")]
)
async def test_only_what_holds_with_few_passes_is_said(start_app, seed, verdict, lost_by):
    app = await start_app(solver=WorkersInThreads())
    bot = await app.bot()
    await bot.new(3, seed=seed, variant="one_pass")
    await bot.play(["s"])
    assert (await bot.attempt("hint"))["verdict"] == verdict
    game = f"games/{(await bot.act('resign'))['id']}"
    analysis = await app.get(f"{game}/analysis")
    assert (analysis["deal"], analysis["end"], analysis["better"]) == (verdict, verdict, None)
    while "retry_after_ms" in (review := (await app.request("GET", f"{game}/review")).body):
        pass
    assert (review["lost_by"], review["chances"], review["mistakes"]) == (lost_by, [], [])
