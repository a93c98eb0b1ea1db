"""Disk for a won game of 150 moves, with its result, its boards' rows and every index."""

import asyncio
import random
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from benchmarks import histories, rig
from foighne_server.compact import compact_database
from foighne_server.db.database import open_database
from foighne_server.jobs.packing import pack_closed_games
from foighne_server.play.ids import new_seed
from foighne_server.settings import Settings
from foighne_server.store import games

PLAYERS = 10
# Each player wins this many games a day.
GAMES_A_DAY = 10
DAYS = 20


def size_of(database: Path) -> int:
    return database.stat().st_size


async def save(db: AsyncConnection, played: histories.Played, settings: Settings) -> None:
    # Stored under a secret seed's 32 characters, as most games are. It is never replayed.
    game = replace(played.game, seed=new_seed())
    await games.create(db, replace(game, status="playing"))
    await games.mark_started(db, [game])
    await games.save_actions(db, [(action, None) for action in played.log[:-1]])
    await games.close(db, game, played.log[-1], settings)


async def fill(database: Path, *, packing: bool) -> int:
    """Gives the file's size before the first game."""
    async with open_database(str(database)) as db:
        guests = [await histories.add_guest(db) for _ in range(PLAYERS)]
    empty, dice, settings = size_of(database), random.Random(1), Settings(str(database))
    async with open_database(str(database)) as db:
        for number in range(DAYS * GAMES_A_DAY):
            wall = histories.days_ago(DAYS) + number * histories.DAY_MS // GAMES_A_DAY
            wins = dice.choices(histories.WINS_OF_150, k=PLAYERS)
            played = [
                histories.play(dice, g.id, w, wall) for g, w in zip(guests, wins, strict=True)
            ]
            await asyncio.gather(
                *(db.writer.run(partial(save, played=one, settings=settings)) for one in played)
            )
            if packing:
                await pack_closed_games(db)
    return empty


async def main() -> None:
    count = PLAYERS * GAMES_A_DAY * DAYS
    with rig.scratch_database() as rows, rig.scratch_database() as packed:
        empty = await fill(rows, packing=False)
        await fill(packed, packing=True)
        before, after = ((size_of(path) - empty) / count / 1000 for path in (rows, packed))
        with closing(sqlite3.connect(packed)) as db:
            (log,) = db.execute("SELECT avg(length(log)) FROM packed_logs").fetchone()
        await compact_database(str(rows))
        compacted = (size_of(rows) - empty) / count / 1000
    print(f"{count:,} won games of 150 moves, from {PLAYERS} players over {DAYS} days")
    print(f"Baseline, with a row for each action: {before:.2f} kB a game")
    print(f"Packed as they close: {after:.2f} kB {rig.judged(after, 3, 1.5, ' kB')}")
    print(f"  of which the packed log is {log / 1000:.2f} kB")
    print(f"The baseline after `foighne-server compact`: {compacted:.2f} kB")


if __name__ == "__main__":
    rig.run(main())
