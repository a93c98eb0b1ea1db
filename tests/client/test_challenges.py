import pytest

from foighne_client import Refusal, connect


async def test_a_bot_takes_up_a_challenge(app, client):
    game = await client.move(await client.new(3, seed=1, variant="one_pass"), "s")
    await client.resign(game)
    assert await client.send_challenge(game.id) == f"{app.url}/challenge/{game.id}"
    assert await client.progress(game.id) == [(0, 0)]
    with pytest.raises(Refusal, match="your own"):
        await client.take_challenge(game.id)
    async with connect(app.url, bot=True) as bot:
        attempt = await bot.take_challenge(game.id)
        assert (attempt.seed, attempt.variant) == ("1", "one_pass")
        await bot.resign(await bot.move(attempt, "AS"))
        assert (await bot.leaderboard(month="2026-03", bots=True)).total == 0
    (seen,) = (await client.challenge(game.id)).attempts
    assert (seen.outcome, seen.taker.player.bot) == ("won", True)
    assert (await client.challenges()).attempts == [seen]


async def test_a_player_who_comes_back_can_declare_itself_a_bot(app, client):
    assert not client.player.bot
    async with connect(app.url, token=client.token, bot=True) as again:
        assert again.player.bot
