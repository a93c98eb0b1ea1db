"""The export of 20,000 games, beside that of 200: memory added, first byte, and others' moves."""

import asyncio
import sys
import time

from benchmarks import histories, memory, rig
from benchmarks.load import Player, connected
from foighne_server.db.database import open_database

GAMES = int(sys.argv[1]) if sys.argv[1:] else 20_000
FEW = 200


async def keep_moving(player: Player) -> None:
    while True:
        await player.play(1)
        await asyncio.sleep(0.05)


async def export(target: rig.Target, guest: histories.Guest, count: int, other: Player) -> None:
    before, cpu, began = memory.megabytes(target.process), target.cpu(), time.perf_counter()
    other.delays.clear()
    with memory.peak_of(target) as peak:
        async with guest.session(target) as http, http.get("me/export", timeout=None) as reply:
            size = len(first := await reply.content.readany())
            waited, lines = time.perf_counter() - began, first.count(b"\n")
            async for chunk in reply.content.iter_any():
                size, lines = size + len(chunk), lines + chunk.count(b"\n")
    if lines != count:
        sys.exit(f"{lines} games came, of {count}.")
    added = max(peak.server - before, 0)
    print(
        f"{count:,} games, {size / 1e6:.0f} MB, in {time.perf_counter() - began:.1f} s "
        f"and {target.cpu() - cpu:.1f} s of CPU\n"
        f"  memory added: {added:.1f} MB {rig.judged(added, 30, 10, ' MB')}\n"
        f"  first byte: {waited:.3f} s {rig.judged(waited, 1, unit=' s')}\n"
        f"  another player's moves meanwhile: {rig.spread(other.delays)}\n"
        f"  {peak}",
        flush=True,
    )


async def leave_early(target: rig.Target, guest: histories.Guest) -> None:
    async with guest.session(target) as http, http.get("me/export") as reply:
        await reply.content.readany()
    cpu = target.cpu()
    await asyncio.sleep(2)
    print(f"CPU in the 2 s after a client leaves its export: {target.cpu() - cpu:.2f} s")


async def main() -> None:
    with rig.scratch_database() as database:
        async with open_database(str(database)) as db:
            few, many = [await histories.add_veteran(db, count) for count in (FEW, GAMES)]
        with rig.foighne(database, solver_workers=1) as target:
            await histories.until_the_worker_answers(target)
            async with connected(target, 1) as (other,):
                moving = asyncio.create_task(keep_moving(other))
                await export(target, few, FEW, other)
                await export(target, many, GAMES, other)
                moving.cancel()
            await leave_early(target, many)


if __name__ == "__main__":
    rig.run(main())
