import aiohttp
import pytest

from foighne import records
from foighne_client import Refusal


async def test_a_downloaded_game_is_a_record(app, client):
    game = await client.resign(await client.move(await client.new(3), "s"))
    url = f"{app.url}/api/v1/games/{game.id}"
    async with aiohttp.request("GET", url) as download:
        assert records.read_record(await download.read()) == (game.seed, 3, ("s",))
    assert await client.record(game.id) == (game.seed, 3, ("s",))


async def test_rename(app, client):
    assert (await client.rename("<b>Seán</b>")).name == client.player.name == "<b>Seán</b>"
    assert (await app.get("me", client.token))["name"] == "<b>Seán</b>"


async def test_an_open_game_has_no_record(client):
    game = await client.move(await client.new(3), "s")
    with pytest.raises(Refusal) as refused:
        await client.record(game.id)
    assert refused.value.code == "not_found"


async def test_an_erased_player_is_told_so(app, client):
    race = await client.create_race()
    await app.request("DELETE", "me", client.token)
    with pytest.raises(Refusal) as refused:
        await client.race_game(race)
    assert refused.value.code == "unauthorized"
