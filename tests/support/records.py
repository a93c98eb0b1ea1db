"""Results written straight to the store, where playing whole games would be slow."""

import itertools
from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import insert

from foighne_server.db.faults import unavailable
from foighne_server.play.clock import day_of
from foighne_server.play.games.ranking import Result
from foighne_server.store import ratings, results
from foighne_server.store.tables import games

_numbers = itertools.count(1)


def result_for(player, wall, zone, seconds=100, **fields):
    """A ranked draw 3 win, unless the fields say otherwise."""
    number = next(_numbers)
    time_ms = None if fields.get("kind") == "offline" else round(seconds * 1000)
    plain = Result(
        *(f"game-{number:08}", player, 3, "random", f"seed-{number}", None),
        *(True, False, False, False, False, False),
        *(120, 0, 500, time_ms, time_ms, wall, None, "standard", 52),
        day_of(wall, zone).isoformat(),
    )
    return plain._replace(**fields)


async def write_result(db, result):
    row = {name: getattr(result, name) for name in ("player", "kind", "draw", "seed", "repeat")}
    times = {"created_at": result.closed_at, "started_at": result.closed_at, "elapsed_ms": 0}
    await db.execute(insert(games), {"id": result.game, **row, **times})
    await results.record(db, result)


async def add_result(app, player, seconds=100, **fields):
    """Closes a game now, and lets a millisecond pass. Gives its id."""
    result = result_for(player["id"], app.clock.wall, app.settings.timezone, seconds, **fields)
    await app.services.db.writer.run(lambda db: write_result(db, result))
    app.clock.advance(0.001)
    return result.game


async def place_everywhere(app, player, seconds):
    """Puts a player on a board of each kind in draw 3, with a settled rating."""
    await add_result(app, player, seconds)
    await add_result(app, player, seconds, kind="seeded", seed="7")
    await add_result(app, player, seconds, kind="daily", daily="2026-03-17")
    change = ratings.Change(-seconds, -300, 20, 9)
    await app.services.db.writer.run(
        lambda db: ratings.add(db, player["id"], 3, change, app.clock.wall)
    )


@contextmanager
def failing_after(app, writes):
    """Saves so many more jobs and then no others, as if the server had died there."""
    writer, count = app.services.db.writer, itertools.count()
    run = writer.run

    def run_or_fail(job):
        if next(count) >= writes:
            raise unavailable()
        return run(job)

    with patch.object(writer, "run", run_or_fail):
        yield


async def add_players(app, *names):
    return [await app.player(name) for name in names]


async def names_on(app, path="leaderboards/3"):
    return [entry["player"]["name"] for entry in (await app.get(path))["entries"]]
