"""A board while 30 people load a replay of 20,000 actions, over its time alone."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from statistics import median

import aiohttp

from benchmarks import histories, memory, rig
from benchmarks.load import WINS, connected
from foighne_server.db.database import open_database

VIEWERS = 30
ON_THE_BOARD = 50
# More than the server keeps replayed, so that not all of the work is shared.
DIFFERENT_GAMES = 10
ALONE_SECONDS = 3


async def view(target: rig.Target, guest: histories.Guest, game: str) -> None:
    """Asks for all that a replay's page and a challenge's do, but the review."""

    async def load(http: aiohttp.ClientSession, path: str) -> None:
        async with http.get(path, raise_for_status=True) as reply:
            async for _ in reply.content.iter_any():
                pass

    async with guest.session(target) as http:
        await asyncio.gather(
            *(load(http, f"games/{game}{end}") for end in ("", "/tables", "/progress"))
        )


async def boards_during(http: aiohttp.ClientSession, work: Awaitable[object]) -> list[float]:
    working, waits = asyncio.ensure_future(work), []
    while not working.done():
        began = time.perf_counter()
        async with http.get("deals/1/leaderboard/3", raise_for_status=True) as reply:
            await reply.read()
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(0.03)
    await working
    return waits


async def measure(target: rig.Target, viewers: Sequence[histories.Guest], ids: list[str]) -> None:
    async with viewers[0].session(target) as http:
        alone = await boards_during(http, asyncio.sleep(ALONE_SECONDS))
        print(f"A board alone: {rig.spread(alone)}")
        for name, games in (("one game", ids[:1]), (f"{len(ids) - 1} games", ids[1:])):
            began = time.perf_counter()
            views = (view(target, who, games[n % len(games)]) for n, who in enumerate(viewers))
            waits = await boards_during(http, asyncio.gather(*views))
            ratio = median(waits) / median(alone)
            print(
                f"While {VIEWERS} people load {name}, which takes "
                f"{time.perf_counter() - began:.0f} s: {rig.spread(waits)}; "
                f"{ratio:.1f}× {rig.judged(ratio, 10, 3, '×')}",
                flush=True,
            )


async def main() -> None:
    with rig.scratch_database() as database:
        async with open_database(str(database)) as db:
            viewers = [await histories.add_guest(db) for _ in range(VIEWERS)]
            long_games = [histories.TURNING] * (1 + DIFFERENT_GAMES)
            ids = await histories.add_closed(db, viewers[0].id, long_games)
        with rig.foighne(database, solver_workers=1) as target:
            await histories.until_the_worker_answers(target)
            async with connected(target, ON_THE_BOARD) as winners:
                win = next(w for w in WINS if (w.seed, w.draw) == ("1", 3))
                await asyncio.gather(*(player.deal(win) for player in winners))
                await asyncio.gather(*(player.play(len(win.moves)) for player in winners))
            with memory.peak_of(target) as peak:
                await measure(target, viewers, ids)
    print(peak)


if __name__ == "__main__":
    rig.run(main())
