import json
from datetime import date

import aiohttp
import pytest

from foighne import records
from foighne_client import Refusal, Unreachable
from foighne_server.db import faults
from foighne_server.store import games
from foighne_server.web import streaming
from tests.server.groups.steps import make_group
from tests.support.records import place_everywhere


async def test_a_downloaded_game_is_a_record(app, client):
    game = await client.resign(await client.move(await client.new(3), "s"))
    url = f"{app.url}/api/v1/games/{game.id}"
    async with aiohttp.request("GET", url) as download:
        assert records.read_record(await download.read()) == (game.seed, 3, ("s",))
    assert await client.record(game.id) == (game.seed, 3, ("s",))


async def test_each_kind_of_leaderboard(app, client):
    me = {"id": client.player.id, "token": client.token}
    group = (await make_group(app, me))["id"]
    await place_everywhere(app, me, 60)
    for options in (
        {"by": "rating"},
        {"period": "day"},
        {"seed": "#7"},
        {"day": date(2026, 3, 17)},
    ):
        assert (await client.leaderboard(3, group=group, **options)).me.rank == 1
        assert (await client.leaderboard(3, bots=True, **options)).total == 0
    assert (await client.leaderboard(3, by="rating")).me.rating == 1440
    assert (await client.leaderboard(3, seed="7")).me.kind == "seeded"
    assert (await client.leaderboard(3, day=date(2026, 3, 17))).me.kind == "daily"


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


async def test_an_export_replaces_its_file_only_when_it_is_whole(
    app, client, tmp_path, monkeypatch
):
    folder = tmp_path / "downloads"
    folder.mkdir()
    path = folder / "mine.json"
    game = await client.move(await client.new(3), "s")
    monkeypatch.setattr(streaming, "CHUNK_BYTES", 16)
    await client.export(path)
    saved = path.read_bytes()
    assert [exported["id"] for exported in json.loads(saved)["games"]] == [game.id]

    async def fail(*_):
        raise faults.unavailable()

    monkeypatch.setattr(games, "read_many", fail)
    with pytest.raises(Unreachable):
        await client.export(path)
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], saved)


async def test_a_duel_from_start_to_rating(app, client):
    await app.stock_winnable("1")
    casual = await client.new(3)
    game = await client.duel(3)
    assert (game.kind, client.game.id) == ("duel", casual.id)
    assert (await client.duel_state(game.id)).outcome is None
    await client.resign(game)
    duel = await client.duel_state(game.id)
    assert (duel.outcome, duel.opponent.bot) == ("lost", True)
    assert (await client.stats()).draw3.rating.value == 1500 + duel.rating_change
