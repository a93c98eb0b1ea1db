import asyncio

import pytest

from foighne import rules, seeds
from foighne_client import Refusal, connect
from tests.support.data import win
from tests.support.servers import eventually


async def test_a_game_is_won_and_counted(client):
    game = await client.new(3, seed=" #001 ")
    for move in win("1", 3):
        game = await client.move(game, move.lower())
    assert (game.status, client.game) == ("won", None)
    assert (await client.stats()).draw3.won == 1


async def test_undo_redo_restart_pause_and_resign(client):
    game = await client.new(3, seed=1)
    for move in ("AS", "s", "s"):
        game = await client.move(game, move)
    game = await client.undo(game, to=1)
    assert game.moves == 1
    game = await client.redo(game)
    assert game.moves == 2
    game = await client.pause(game)
    assert game.paused
    game = await client.resume(game)
    assert not game.paused
    game = await client.restart(game)
    assert game.table() == rules.conceal(seeds.deal("1"))
    assert (await client.resign(game)).status == "abandoned"
    assert (await client.new()).kind == "random"


async def test_a_player_comes_back_by_token_and_hears_of_other_connections(app, client):
    old = await client.new(3, seed=1)
    async with connect(app.url, token=client.token) as other:
        assert (other.player.name, other.game.id) == ("Seán", old.id)
        await other.move(other.game, "AS")
    await eventually(lambda: client.game.moves == 1)
    with pytest.raises(Refusal) as refused:
        await client.move(old, "s")
    assert (refused.value.code, refused.value.game.moves) == ("stale", 1)


async def test_each_kind_of_mistake_has_its_own_error(app, client):
    game = await client.new(3, seed=1)
    with pytest.raises(Refusal) as refused:
        await client.move(game, "2C>f")
    assert (refused.value.code, refused.value.reason) == ("illegal_move", "not_next")
    with pytest.raises(rules.UnreadableMove):
        await client.move(game, "2X")
    with pytest.raises(seeds.BadSeed):
        await client.new(seed="a/b")
    with pytest.raises(Refusal, match="at most 16,384 bytes"):
        await client.open("x" * 20_000)
    for token in ("nobody", "two\nlines"):
        with pytest.raises(Refusal) as refused:
            await connect(app.url, token=token).__aenter__()
        assert refused.value.code == "unauthorized"
    assert (await client.move(game, "AS")).moves == 1


async def test_calls_made_together_are_each_answered(client):
    games = await asyncio.gather(*(client.new(seed=seed) for seed in (1, 2, 3)))
    assert [game.seed for game in games] == ["1", "2", "3"]


async def test_winnable_and_daily_deals(app, client):
    await app.stock_winnable("1")
    casual = await client.new(3, winnable=True)
    await app.stock_winnable("2")
    daily = await client.daily(3)
    assert (casual.kind, daily.kind, daily.seed) == ("winnable", "daily", None)
    assert (await client.daily(3)).id == daily.id
    assert client.game.id == casual.id


async def test_a_race_from_lobby_to_standings(app, client):
    await app.stock_winnable("1")
    race = await client.create_race(3, minutes=5)
    async with connect(app.url, name="Áine") as guest, connect(app.url) as watcher:
        waiting = asyncio.create_task(guest.race_game(await guest.join_race(race.code)))
        watched = await watcher.watch_race(race.code)
        with pytest.raises(Refusal, match="no game"):
            await watcher.race_game(watched)
        await client.start_race(race)
        await app.advance(3)
        await guest.move(await waiting, "AS")
        async for now in watcher.follow_race(watched):
            if now.status == "running" and now.players[1].home == 1:
                await client.end_race(race)
    assert [(racer.name, racer.place) for racer in now.players] == [("Seán", 2), ("Áine", 1)]
    assert (await client.end_race(race)).status == "over"


async def test_leaving_a_race_ends_the_following_of_it(client):
    race = await client.create_race()
    async for now in client.follow_race(race):
        if now.role:
            await client.leave_race(race)
    assert now.players == []


async def test_a_hint_has_its_reason_and_still_unpacks_into_five(client):
    hint = await client.hint(await client.new(3, seed=1))
    _, verdict, move, _, _ = hint
    assert (verdict, move) == ("winnable", "AS>f")
    assert (hint.why, hint.towards, hint.peeked) == ("home", None, False)
