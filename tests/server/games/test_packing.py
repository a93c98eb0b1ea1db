"""Packing a closed game's log changes nothing that anyone can read."""

import asyncio
import random

import pytest
from msgspec.structs import replace
from sqlalchemy import func, select

from foighne import rules
from foighne_server.compact import compact_database
from foighne_server.db.faults import Conflict
from foighne_server.jobs import packing
from foighne_server.jobs.packing import pack_closed_games
from foighne_server.play.clock import Moment
from foighne_server.play.games.game import act, deal
from foighne_server.play.games.packing import pack, unpack
from foighne_server.store import games, logs
from foighne_server.store.tables import actions, packed_logs
from tests.support.data import win

KINDS = ["move"] * 12 + ["undo", "undo", "redo", "restart", "hint", "finish"]


def random_game(dice, player):
    """A closed game and its log, with every kind of action and clocks that jump both ways."""
    now = Moment(dice.randrange(2**41), 0)
    seed, draw, script = "1", 3, win()[: dice.choice([0, 0, 40, len(win()) - 1, len(win())])]
    if not script:
        seed, draw = str(dice.random()), dice.choice([1, 3])
    game, log = deal(f"{dice.getrandbits(64):x}", player, "seeded", draw, seed, now.wall), []
    steps = [("move", move) for move in script] + [None] * dice.choice([0, 5, 80])
    for step in [*steps, (dice.choice(["resign", "abandon"]), None)]:
        kind, detail = step or (dice.choice(KINDS), None)
        if kind == "move" and not detail:
            detail = dice.choice(rules.legal_moves(game.line.table) or ["s"])
        elif kind == "undo" and dice.random() < 0.5:
            detail = str(dice.randrange(game.line.length + 1))
        gap = dice.choice([0, 700, 70_000, 2**33])
        now = Moment(now.wall + gap - dice.choice([0, 0, 1, 3_600_000]), now.tick + gap)
        command = dice.choice([None, f'Seán "{dice.random()}"\n🃏'])
        try:
            game, action = act(game, kind, detail, command, now, dice.choice([None, None, 5]))
        except rules.IllegalMove:
            continue
        log.append(action)
        if game.status != "playing":
            return game, log
    raise AssertionError("a resignation closes any game")


async def store(app, game, log):
    async def write(db):
        await games.create(db, replace(game, status="playing"))
        if log[:-1]:
            await games.save_actions(db, [(action, None) for action in log[:-1]])
        if game.started_at is not None:
            await games.mark_started(db, [game])
        await games.close(db, game, log[-1], app.settings)

    await app.services.db.writer.run(write)


async def count(app, table):
    async with app.services.db.read() as db:
        return await db.scalar(select(func.count()).select_from(table))


async def resigned(app, moves=3):
    bot = await app.bot()
    await bot.new()
    await bot.play(["s"] * moves)
    await bot.act("resign")
    return bot


@pytest.mark.parametrize("seed", range(3))
def test_a_log_comes_back_whole_but_for_earlier_commands(seed):
    dice = random.Random(seed)
    for _ in range(30):
        game, log = random_game(dice, "player")
        expected = [action._replace(command=None) for action in log[:-1]] + log[-1:]
        assert list(unpack(game.id, pack(log))) == expected


def test_the_first_version_stays_readable():
    stored = (
        "019cc4055b946c0400c40f9bb42437bf2c7559516a71667a1e00c4055be4680f00c4045b180c00c4045b9806"
        "00c4049b780000c40d9b749e818181b1fbfcd30c6100c4063bc2c4d00100c4109b74f9ffff7f25065233182e"
        "fe910000c4079bc47096f90500c4059bc4c80000c4059bc4c80000"
    )
    first, last = unpack("g", bytes.fromhex(stored))
    assert first == ("g", 1, "move", "AS>f", None, 1_700_000_000_000, 0, 0, 1, 1)
    assert last == ("g", 2, "resign", None, "c2", 1_700_000_005_000, 4_000, 5_000, 1, 1)
    with pytest.raises(ValueError, match="unknown format, 2"):
        unpack("g", b"\2")


async def test_a_game_read_after_packing_equals_the_game_before(app, monkeypatch):
    monkeypatch.setattr(packing, "ACTIONS_PER_BATCH", 100)
    player, dice = await app.player(), random.Random(16)
    played = [random_game(dice, player["id"]) for _ in range(20)]
    assert {game.status for game, _ in played} == {"won", "abandoned"}
    for game, log in played:
        await store(app, game, log)

    async def everything():
        async with app.services.db.read() as db:
            loaded = [await games.rebuild(await games.read(db, game.id)) for game, _ in played]
        paths = [f"games/{played[0][0].id}{end}" for end in ("", "/tables", "/progress")]
        return loaded, [await app.get(path, player["token"]) for path in ("me/export", *paths)]

    before = await everything()
    assert [game.line for game in before[0]] == [game.line for game, _ in played]
    assert await pack_closed_games(app.services.db) == len(played)
    assert await count(app, actions) == 0
    assert await everything() == before
    assert await pack_closed_games(app.services.db) == 0


async def test_a_resend_of_the_closing_command_is_recognised(app):
    bot = await resigned(app)
    last, closed = bot.game["last"]["id"], bot.game
    await pack_closed_games(app.services.db)
    answer = await bot.attempt("resign", seq=3)
    assert (answer["code"], answer["game"]["last"]["id"]) == ("stale", last)
    assert answer["game"] == closed


async def test_a_process_that_missed_the_close_cannot_write_and_catches_up(app):
    bot = await app.bot()
    await bot.new()
    await bot.play(["s"])
    session = app.services.sessions.by_player[bot.id]
    outdated = dict(session.games)
    await bot.play(["s"])
    await bot.act("resign")
    await pack_closed_games(app.services.db)

    (game,) = outdated.values()
    _, action = act(game, "move", "s", "late", app.clock.now())
    with pytest.raises(Conflict):
        await app.services.db.writer.append(games.save_actions, (action, None))
    session.games = outdated
    answer = await bot.attempt("move", seq=1, move="s")
    assert (answer["code"], answer["game"]["status"]) == ("stale", "abandoned")
    assert await count(app, actions) == 0


async def test_open_games_and_those_of_a_running_race_are_left(app):
    host, guest = await app.bot(), await app.bot()
    await app.stock_winnable("1")
    race = (await host.race("create", draw=3))["id"]
    await guest.race("join", race=race)
    await host.race("start", race=race)
    await app.advance(3)
    host.game = await host.pushed("state")
    await host.play(win()[:20])
    await host.act("resign")
    before = await app.get(f"races/{race}")
    assert await pack_closed_games(app.services.db) == 0
    await host.race("end", race=race)
    assert await pack_closed_games(app.services.db) >= 1
    moves = [
        [racer["moves"] for racer in seen["players"]]
        for seen in (before, await app.get(f"races/{race}"))
    ]
    assert moves == [[20, 0], [20, 0]]


async def test_a_failure_part_way_loses_nothing(app, monkeypatch):
    bot = await resigned(app)
    before, save = await app.get("me/export", bot.token), logs.save_packed

    async def fail(db, logs):
        await save(db, logs)
        raise RuntimeError("before the commit")

    with monkeypatch.context() as patch:
        patch.setattr(logs, "save_packed", fail)
        with pytest.raises(RuntimeError):
            await pack_closed_games(app.services.db)
    assert (await count(app, actions), await count(app, packed_logs)) == (4, 0)
    assert await pack_closed_games(app.services.db) == 1
    assert await app.get("me/export", bot.token) == before


async def test_two_packers_and_an_erasure_do_not_clash(app):
    kept, gone = await resigned(app), await resigned(app)
    db = app.services.db
    async with db.read() as reader:
        stored = await games.read(reader, gone.game["id"])
        late = {gone.game["id"]: pack([*stored.new_actions()])}
    await app.request("DELETE", "me", gone.token)
    assert sum(await asyncio.gather(pack_closed_games(db), pack_closed_games(db))) == 1
    assert await db.writer.run(lambda writer: logs.save_packed(writer, late)) == 0
    await app.request("DELETE", "me", kept.token)
    assert await count(app, packed_logs) == 0


async def test_compacting_gives_back_the_space_of_an_erased_player(app, database):
    bot = await app.bot()
    await bot.new(seed="1", moves=["s"] * 2000)
    await app.request("DELETE", "me", bot.token)
    await app.stop()
    before, after = await compact_database(database)
    assert after < before - 100_000
