"""Others' slowest move while a player of 200,000 results is unlisted, voided and erased."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import aiohttp

from benchmarks import rig
from benchmarks.load import Player, connected, on_schedule
from benchmarks.year_of_play import fill, token_of

RESULTS = 200_000
MOVERS = 50
RATE = 200
QUIET_SECONDS = 10
MUST_MS, AIM_MS = 100, 50


def ask(database: Path, query: str) -> str:
    with closing(sqlite3.connect(database)) as db:
        return str(db.execute(query).fetchone()[0])


async def moves_during(work: asyncio.Task[None], movers: list[Player], database: Path) -> str:
    """Moves until the request has been answered, and what it left to do has been done."""
    began, delays = time.perf_counter(), []
    unfinished = "SELECT count(*) + (SELECT count(*) FROM players WHERE erased) FROM rebuilds"
    while not work.done() or ask(database, unfinished) != "0":
        delays += await on_schedule(movers, RATE, 1)
    await work
    slowest = max(delays) * 1000
    verdict = rig.judged(slowest, MUST_MS, AIM_MS, " ms")
    seconds = time.perf_counter() - began
    return f"{seconds:.0f} s; {rig.spread(delays)}, slowest {slowest:.0f} ms {verdict}"


async def main() -> None:
    with rig.scratch_database() as database:
        await fill(database, players=1, results=RESULTS)
        heavy = token_of(ask(database, "SELECT id FROM players"))
        best = ask(database, "SELECT game FROM standings WHERE board = '3'")
        with rig.foighne(database) as target:
            async with (
                aiohttp.ClientSession(target.url) as http,
                connected(target, MOVERS) as movers,
            ):

                async def request(method: str, path: str, token: str, body: object = None) -> None:
                    headers = {"Authorization": f"Bearer {token}"}
                    sent = http.request(method, f"/api/v1/{path}", headers=headers, json=body)
                    async with sent as reply:
                        reply.raise_for_status()

                print(f"{RATE} moves a second, beside a player of {RESULTS:,} results who is")
                for name, work in (
                    ("left alone (the baseline)", asyncio.sleep(QUIET_SECONDS)),
                    ("unlisted", request("PATCH", "me", heavy, {"listed": False})),
                    ("listed again", request("PATCH", "me", heavy, {"listed": True})),
                    ("voided", request("POST", f"admin/results/{best}/void", rig.ADMIN_TOKEN)),
                    ("erased", request("DELETE", "me", heavy)),
                ):
                    figures = await moves_during(asyncio.create_task(work), movers, database)
                    print(f"  {name}: {figures}; memory {target.memory() >> 20} MB", flush=True)


if __name__ == "__main__":
    rig.run(main())
