"""Statistics and boards follow from results alone, however those arrive."""

import asyncio
import random
from collections import Counter
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import delete, select

from foighne.protocol.errors import Refusal
from foighne_server.play.boards import Standing, boards_reached, rank_buckets_of
from foighne_server.service import rebuilds as service
from foighne_server.store import rebuilds
from foighne_server.store.history import mark
from foighne_server.store.tables import level_stats, rank_buckets, standings, stats, variant_stats
from tests.server.groups.steps import make_group
from tests.support.bot import PATIENCE
from tests.support.records import add_players, add_result, failing_after, result_for, write_result
from tests.support.servers import ADMIN_TOKEN

DUBLIN = ZoneInfo("Europe/Dublin")
HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(service, "ROWS_PER_READ", 7)
    monkeypatch.setattr(service, "BOARDS_PER_WRITE", 5)


def random_history(dice, people, wall, count=150):
    """With many ties, and a clock that sometimes stands still or steps back."""
    for _ in range(count):
        wall += dice.choice((-1, 0, 0, 1, 5, 20)) * HOUR_MS
        kind = dice.choice(("random", "random", "winnable", "seeded", "daily", "race", "offline"))
        flags = ("assisted", "held", "repeat", "late", "voided")
        yield result_for(
            dice.choice(people)["id"],
            wall,
            DUBLIN,
            dice.choice((60, 61, 62)),
            kind=kind,
            draw=dice.choice((1, 3)),
            won=dice.random() < 0.8,
            moves=dice.choice((100, 101)),
            level=dice.choice((None, "easy")),
            variant="vegas" if dice.random() < 0.1 else "standard",
            **{flag: dice.random() < 0.06 for flag in flags},
            **{"seeded": {"seed": "7"}, "daily": {"daily": "2026-03-17"}}.get(kind, {}),
        )


async def derived(app):
    async with app.services.db.read() as db:
        tables = stats, standings, level_stats, variant_stats
        return [sorted((await db.execute(select(table))).all()) for table in tables]


async def assert_buckets_count_the_rows(app):
    async with app.services.db.read() as db:
        rows = [Standing(*row) for row in await db.execute(select(standings))]
        stored = {tuple(bucket): size for *bucket, size in await db.execute(select(rank_buckets))}
    assert stored == Counter(bucket for row in rows for bucket in rank_buckets_of(row))


async def assert_rebuilding_changes_nothing(app, people):
    await assert_buckets_count_the_rows(app)
    incremental = await derived(app)
    assert all(incremental[:2])
    ids = [player["id"] for player in people]

    async def forget(db):
        for table in (stats, level_stats, variant_stats, standings, rank_buckets):
            await db.execute(delete(table))
        await rebuilds.request_all(db, ids)

    await app.services.db.writer.run(forget)
    await app.services.rebuilds.resume()
    assert await derived(app) == incremental
    await assert_buckets_count_the_rows(app)


def expected_board(history, first, last, by):
    wins = [
        r
        for r in history
        if r.won and r.draw == 3 and r.kind in ("random", "winnable") and first <= r.day <= last
        if not (r.assisted or r.held or r.repeat or r.late or r.voided) and r.variant == "standard"
    ]
    rows = []
    for player in {win.player for win in wins}:
        theirs = [win for win in wins if win.player == player]
        best = min((win.ranked_ms, win.moves, win.closed_at) for win in theirs)
        most = -len(theirs), max(win.closed_at for win in theirs)
        rows.append((best if by == "time" else most, player, len(theirs), *best[:2]))
    return [row[1:] for row in sorted(rows)]


@pytest.mark.parametrize("seed", range(3))
async def test_a_random_history_gives_the_right_boards_and_the_same_when_rebuilt(start_app, seed):
    app = await start_app(timezone=DUBLIN)
    dice = random.Random(seed)
    people = await add_players(app, *"abcde")
    history = list(random_history(dice, people, app.clock.wall))
    await asyncio.gather(
        *(app.services.db.writer.run(partial(write_result, result=r)) for r in history)
    )
    await assert_rebuilding_changes_nothing(app, people)

    app.clock.advance_to("2026-06-01T00:00:00Z")
    days = sorted({result.day for result in history})
    for by in ("time", "wins") * 6:
        first, last = sorted(dice.choices(days, k=2))
        board = await app.get(f"leaderboards/3?by={by}&from={first}&to={last}")
        rows = [(e["player"]["id"], e["wins"], e["time_ms"], e["moves"]) for e in board["entries"]]
        assert rows == expected_board(history, first, last, by)


@pytest.mark.parametrize("seed", range(2))
async def test_everyones_own_place_is_their_row_however_people_come_and_go(start_app, seed):
    app = await start_app(timezone=DUBLIN)
    dice = random.Random(seed)
    people = await add_players(app, *"abcdefghijklmnopqrst")
    for result in (history := list(random_history(dice, people, app.clock.wall))):
        await app.services.db.writer.run(partial(write_result, result=result))
    for result in dice.sample(history, 15):
        await app.request("POST", f"admin/results/{result.game}/void", ADMIN_TOKEN)
    await app.request("DELETE", "me", people.pop()["token"])
    await app.request("PATCH", "me", people.pop()["token"], json={"listed": False})
    await assert_buckets_count_the_rows(app)

    tokens = {player["id"]: player["token"] for player in people}
    for path in ("leaderboards/3?by=time", "leaderboards/3?by=wins"):
        board = await app.get(path)
        assert board["total"] == len(board["entries"]) > 5
        for entry in board["entries"]:
            own = await app.get(f"{path}&limit=1", tokens[entry["player"]["id"]])
            assert (own["me"], own["total"]) == (entry, board["total"])


async def heavy_player(app, dice):
    player = await app.player("heavy")
    history = list(random_history(dice, [player], app.clock.wall, 60))
    write = app.services.db.writer.run
    await asyncio.gather(*(write(partial(write_result, result=r)) for r in history))
    return player, history


async def test_games_that_close_and_are_voided_between_a_rebuilds_steps_count_rightly(
    start_app, monkeypatch
):
    app = await start_app(timezone=DUBLIN)
    dice = random.Random(1)
    player, past = await heavy_player(app, dice)
    coming = list(random_history(dice, [player], app.clock.wall, 40))
    write = app.services.db.writer.run

    async def interfere_and_write(job):
        if coming:
            await write(partial(write_result, result=coming.pop()))
        if len(coming) == 37:
            await write(partial(mark, game=ranked.game, flag="voided", on=True))
            await write(partial(rebuilds.request, player=player["id"]))
        return await write(job)

    ranked = next(result for result in past if boards_reached(result))
    monkeypatch.setattr(app.services.db.writer, "run", interfere_and_write)
    await app.request("PATCH", "me", player["token"], json={"bot": True})
    monkeypatch.setattr(app.services.db.writer, "run", write)
    assert len(coming) < 35
    assert all(row.board.startswith("bots:") for row in (await derived(app))[1])
    await assert_rebuilding_changes_nothing(app, [player])


async def test_a_player_leaves_the_boards_at_once_though_the_rebuild_dies_halfway(start_app):
    app = await start_app(timezone=DUBLIN)
    player, _ = await heavy_player(app, random.Random(2))
    slow = await app.player("slow")
    await add_result(app, slow, 500)
    group = await make_group(app, slow, player)
    in_group = await app.get(f"leaderboards/3?group={group['id']}", slow["token"])
    assert in_group["total"] == 2
    with failing_after(app, writes=2):
        await app.request("PATCH", "me", player["token"], json={"listed": False})
    assert {row.board.startswith("unlisted:") for row in (await derived(app))[1]} == {True, False}

    for _ in ("before it is resumed", "after"):
        for query in ("by=time", "by=wins", "from=2026-03-16&to=2026-03-17"):
            board = await app.get(f"leaderboards/3?{query}", slow["token"])
            assert (board["entries"], board["me"]["rank"], board["total"]) == ([board["me"]], 1, 1)
            assert (await app.get(f"leaderboards/3?{query}", player["token"]))["me"] is None
        assert await app.get(f"leaderboards/3?group={group['id']}", slow["token"]) == in_group
        await app.restart()
        await app.services.rebuilds.resume()
    await assert_rebuilding_changes_nothing(app, [player, slow])


async def test_two_servers_close_and_void_one_players_games_at_once(start_app, database):
    if not database.startswith("postgres"):
        pytest.skip("a SQLite file has one server")
    apps = [await start_app(timezone=DUBLIN) for _ in range(2)]
    player = await apps[0].player()

    async def win_games(app):
        for number in range(30):
            result = result_for(player["id"], app.clock.wall, DUBLIN, 100 - number)
            await app.services.db.writer.run(partial(write_result, result=result))
            if number % 10 == 9:
                await app.request("POST", f"admin/results/{result.game}/void", ADMIN_TOKEN)

    await asyncio.gather(*map(win_games, apps))
    mine = (await apps[0].get("me/stats", player["token"]))["draw3"]
    assert (mine["played"], mine["won"], mine["best_ms"]) == (60, 54, 72_000)
    assert (await apps[1].get("leaderboards/3", player["token"]))["me"]["wins"] == 54
    await assert_rebuilding_changes_nothing(apps[0], [player])


async def test_wins_on_two_servers_in_opposite_orders_do_not_deadlock(start_app, database):
    if not database.startswith("postgres"):
        pytest.skip("a SQLite file has one server")
    apps = [await start_app(timezone=DUBLIN) for _ in range(2)]
    people = await add_players(apps[0], *"abcd")
    halfway = asyncio.Barrier(2)
    tries = []

    async def win_both(db, players, draws):
        tries.append(draws)
        for player, draw in zip(players, draws, strict=True):
            await write_result(db, result_for(player["id"], apps[0].clock.wall, DUBLIN, draw=draw))
            if draw == draws[0]:
                await asyncio.wait_for(halfway.wait(), PATIENCE)

    await asyncio.gather(
        apps[0].services.db.writer.run(partial(win_both, players=people[:2], draws=(1, 3))),
        apps[1].services.db.writer.run(partial(win_both, players=people[2:], draws=(3, 1))),
    )
    assert len(tries) == 2
    assert (await apps[0].get("leaderboards/1"))["total"] == 2
    await assert_buckets_count_the_rows(apps[0])


async def test_a_win_that_is_rolled_back_is_counted_in_no_band(app):
    (player,) = await add_players(app, "a")

    async def win_and_refuse(db):
        await write_result(db, result_for(player["id"], app.clock.wall, DUBLIN))
        raise Refusal("forbidden", "Not this one.")

    with pytest.raises(Refusal):
        await app.services.db.writer.run(win_and_refuse)
    await app.player()
    assert (await app.get("leaderboards/3"))["total"] == 0
