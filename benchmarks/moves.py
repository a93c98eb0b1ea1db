"""What a move costs: the server's CPU under 200 busy sockets, and a lone player's round trip."""

import asyncio
import os
import time
from pathlib import Path
from statistics import median

from benchmarks import rig
from benchmarks.load import connected

SOCKETS = 200
# More than a game each, so that deals, first moves and wins are all paid for.
MOVES_EACH = 400
ROUNDS = 5
LONE_MOVES = 1_000


async def cpu_a_move(target: rig.Target) -> float:
    async with connected(target, SOCKETS) as players:
        before = target.cpu()
        await asyncio.gather(*(player.play(MOVES_EACH) for player in players))
        return (target.cpu() - before) / (SOCKETS * MOVES_EACH)


async def round_trip(target: rig.Target) -> float:
    async with connected(target, 1) as (player,):
        await player.play(LONE_MOVES)
        return median(player.delays)


def disk_sync(folder: Path) -> float:
    seconds = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(200):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            seconds.append(time.perf_counter() - began)
    return median(seconds)


async def main() -> None:
    with rig.scratch_database() as database, rig.foighne(database) as ours, rig.echo() as echo:
        rounds = [(await cpu_a_move(ours), await cpu_a_move(echo)) for _ in range(ROUNDS)]
        cost, baseline = (median(costs) for costs in zip(*rounds, strict=True))
        print(
            f"CPU a move, {SOCKETS} busy sockets: {cost * 1e6:.0f} µs; "
            f"the echo's {baseline * 1e6:.0f} µs; "
            f"{cost / baseline:.2f}× {rig.judged(cost / baseline, 2.1, 1, '×')}"
        )
        trip, bare = await round_trip(ours) * 1000, await round_trip(echo) * 1000
        sync = disk_sync(database.parent) * 1000
        print(
            f"A lone player's median round trip: {trip:.2f} ms; the echo's {bare:.2f} ms;"
            f" the disk's sync {sync:.2f} ms {rig.judged(trip - sync, 10, unit=' ms beyond it')}"
        )


if __name__ == "__main__":
    rig.run(main())
