"""Whether a move gets dearer with age: at a game's 10,000th action, and with a million games."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import repeat
from pathlib import Path
from statistics import median

from benchmarks import rig, year_of_play
from benchmarks.load import Player, connected
from benchmarks.moves import cpu_a_move

SOCKETS = 100
LONG = 10_000
MEASURED = 200
ROUNDS = 3

# Five actions for each stored game.
_LOGS = """
PRAGMA cache_size=-500000;
INSERT INTO actions (game, seq, type, detail, at, elapsed_ms, ranked_ms, moves, home)
SELECT id, column1, 'move', 's', 0, 0, 0, column1, 0
FROM games CROSS JOIN (VALUES (1), (2), (3), (4), (5)) ORDER BY 1, 2;
"""


async def turn_the_stock(target: rig.Target, players: list[Player], turns: int) -> float:
    """The server's CPU for each turn."""

    async def turn(player: Player) -> None:
        player.moves = repeat("s")
        await player.play(turns)

    before = target.cpu()
    await asyncio.gather(*map(turn, players))
    return (target.cpu() - before) / (len(players) * turns)


async def long_games(target: rig.Target) -> None:
    async with connected(target, SOCKETS) as old, connected(target, SOCKETS) as young:
        await asyncio.gather(*(player.deal() for player in old))
        await turn_the_stock(target, old, LONG)
        rounds = []
        for _ in range(ROUNDS):
            await asyncio.gather(*(player.deal() for player in young))
            rounds.append([await turn_the_stock(target, who, MEASURED) for who in (old, young)])
        report(f"At a game's {LONG:,}th action", rounds)

        await old[0].ask(type="resign", game=old[0].game, seq=old[0].seq)
        began = time.perf_counter()
        loading = await old[0].post(type="open", game=old[0].game)
        young[0].delays.clear()
        while not loading.done():
            await young[0].play(1)
        print(
            f"Loading such a game takes {(time.perf_counter() - began) * 1000:.0f} ms; another "
            f"player's slowest move meanwhile took {max(young[0].delays) * 1000:.1f} ms"
        )


async def fill(database: Path) -> None:
    await year_of_play.fill(database)
    with closing(sqlite3.connect(database)) as db:
        db.executescript(_LOGS)


def report(what: str, rounds: list[list[float]]) -> None:
    aged, fresh = (median(costs) * 1e6 for costs in zip(*rounds, strict=True))
    print(
        f"{what}: {aged:.0f} µs a move; fresh, {fresh:.0f} µs; "
        f"{aged / fresh:.2f}× {rig.judged(aged / fresh, 1.5, 1, '×')}"
    )


async def main() -> None:
    with rig.scratch_database() as database, rig.foighne(database) as target:
        await long_games(target)
    with rig.scratch_database() as filled, rig.scratch_database() as empty:
        await fill(filled)
        with rig.foighne(filled) as old, rig.foighne(empty) as new:
            rounds = [[await cpu_a_move(old), await cpu_a_move(new)] for _ in range(ROUNDS)]
    report(f"With {year_of_play.RESULTS:,} stored games", rounds)


if __name__ == "__main__":
    rig.run(main())
