"""Boards and admin figures over HTTP, on a million results from 100,000 players.

Run as `python -m benchmarks.boards [FILE]`. Given a file, the database is kept there for reuse.
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp

from benchmarks import rig
from benchmarks.load import connected, on_schedule
from benchmarks.year_of_play import GROUP, POPULAR_SEED, fill, token_of

BOARD_MS = 10
ADMIN_MS = 200
MOVERS = 100
RATE = 500
SECONDS = 8

TODAY = datetime.now(UTC).date()
YESTERDAY = TODAY - timedelta(days=1)


def dates(days: int) -> str:
    return f"from={TODAY - timedelta(days=days)}&to={YESTERDAY}"


BOARDS = {
    **{
        f"{period}, by {by}": f"leaderboards/3?period={period}&by={by}"
        for period in ("all", "week", "day")
        for by in ("time", "wins")
    },
    "a deal's": f"deals/{POPULAR_SEED}/leaderboard/3?by=time",
    "a daily's": f"daily/{YESTERDAY}/leaderboard/3?by=time",
    "a month's table": f"daily/months/{TODAY - timedelta(days=31):%Y-%m}/leaderboard/3?by=wins",
    **{f"{days} days, by time": f"leaderboards/3?{dates(days)}" for days in (1, 3, 30, 364)},
}
STATISTICS = {
    "statistics": "admin/stats",
    **{f"statistics, {days} days": f"admin/stats?{dates(days)}" for days in (7, 30, 90, 180, 364)},
}
LISTS = {
    **{f"by day, {days} days": f"admin/days?{dates(days)}" for days in (7, 30, 364)},
    "players": "admin/players",
    "players, found by name": "admin/players?q=eoir+123",
    "players, by wins": "admin/players?sort=won",
    "players of 7 days, by games": f"admin/players?sort=played&{dates(7)}",
    "results": "admin/results",
    "held results": "admin/results?show=held",
    "players of 7 days, CSV": f"admin/players.csv?{dates(7)}",
}
# The same answers from the results alone, with no table of standings and no HTTP.
BASELINES = {
    "a top 50 and the last place": """
        WITH best AS (
            SELECT player, rank() OVER (ORDER BY min(ranked_ms)) AS place, count(*) OVER () AS size
            FROM results NOT INDEXED WHERE draw = 3 AND won AND kind IN ('random', 'winnable')
            GROUP BY player)
        SELECT * FROM best WHERE place <= 50 OR place = size""",
    "the statistics, less the median": """
        SELECT draw, count(*), sum(won), min(elapsed_ms) FILTER (WHERE won)
        FROM results NOT INDEXED GROUP BY draw""",
}


class Asker:
    def __init__(self, target: rig.Target, session: aiohttp.ClientSession) -> None:
        self._target = target
        self._session = session

    async def get(self, path: str, token: str = rig.ADMIN_TOKEN) -> aiohttp.ClientResponse:
        headers = {"Authorization": f"Bearer {token}"}
        async with self._session.get(f"/api/v1/{path}", headers=headers) as reply:
            reply.raise_for_status()
            await reply.read()
            return reply

    async def json(self, path: str, token: str = rig.ADMIN_TOKEN) -> Any:
        return await (await self.get(path, token)).json()

    async def timed(self, path: str, token: str = rig.ADMIN_TOKEN) -> tuple[float, float]:
        """The median wait and the server's mean CPU, in ms, of 50 requests, or fewer if slow."""
        await self.get(path, token)
        waits: list[float] = []
        cpu = self._target.cpu()
        while len(waits) < 3 or (len(waits) < 50 and sum(waits) < 2):
            began = time.perf_counter()
            await self.get(path, token)
            waits.append(time.perf_counter() - began)
        return median(waits) * 1000, (self._target.cpu() - cpu) * 1000 / len(waits)

    async def token_at(self, path: str, rank: int) -> str:
        (entry,) = (await self.json(f"{path}&limit=1&offset={rank - 1}"))["entries"]
        token = token_of(entry["player"]["id"])
        if (await self.json(path, token))["me"] != entry:
            sys.exit(f"{path} gives a wrong own place at rank {rank}.")
        return token


async def time_boards(asker: Asker) -> None:
    print("A board's top 50 with the player's own place; ms waited (and of the server's CPU)")
    for name, path in BOARDS.items():
        size = (await asker.json(path))["total"]
        if not size:
            print(f"  {name}: nobody is on it yet")
            continue
        first, last = [await asker.token_at(path, rank) for rank in (1, size)]
        cases = {
            "first": await asker.timed(path, first),
            "last": await asker.timed(path, last),
            "last, on the middle page": await asker.timed(f"{path}&offset={size // 2}", last),
        }
        figures = ", ".join(f"{case} {ms:.1f} ({cpu:.1f})" for case, (ms, cpu) in cases.items())
        verdict = rig.judged(max(ms for ms, _ in cases.values()), BOARD_MS, unit=" ms")
        print(f"  {name}, {size:,} players: {figures} {verdict}", flush=True)


async def time_groups(asker: Asker, leader: str) -> None:
    print("The same boards in a group of 200, beside the public one as a baseline")
    token = token_of(leader)
    for name, path in (BOARDS | {"by rating": "leaderboards/3?by=rating"}).items():
        in_group = f"{path}&group={GROUP}"
        size = (await asker.json(in_group, token))["total"]
        (ms, cpu), (public, _) = await asker.timed(in_group, token), await asker.timed(path, token)
        verdict = rig.judged(ms, BOARD_MS, unit=" ms")
        print(f"  {name}, {size} players: {ms:.1f} ({cpu:.1f}), public {public:.1f} {verdict}")


def group_leader(database: Path) -> str:
    with closing(sqlite3.connect(database)) as db:
        return str(db.execute("SELECT leader FROM groups").fetchone()[0])


async def time_admin(asker: Asker) -> None:
    print("The admin's routes")
    for name, path in (STATISTICS | LISTS).items():
        ms, cpu = await asker.timed(path)
        verdict = rig.judged(ms, ADMIN_MS, unit=" ms") if name in STATISTICS else ""
        print(f"  {name}: {ms:.0f} ({cpu:.0f}) {verdict}", flush=True)


async def time_moves(target: rig.Target, asker: Asker) -> None:
    async def keep_asking(paths: list[str], token: str) -> None:
        for path in cycle(paths):
            await asker.get(path, token)

    longest = BOARDS["all, by time"]
    last = await asker.token_at(longest, (await asker.json(longest))["total"])
    print(f"{RATE} moves a second, while one client asks without a break for")
    async with connected(target, MOVERS) as players:
        for name, paths, token in (
            ("nothing", [], ""),
            ("the longest board", [longest], last),
            ("364 days' board", [BOARDS["364 days, by time"]], last),
            ("statistics", [*STATISTICS.values()], rig.ADMIN_TOKEN),
            ("every player as CSV", ["admin/players.csv"], rig.ADMIN_TOKEN),
        ):
            asking = asyncio.create_task(keep_asking(paths, token))
            print(f"  {name}: {rig.spread(await on_schedule(players, RATE, SECONDS))}", flush=True)
            asking.cancel()


def time_baselines(database: Path) -> None:
    with closing(sqlite3.connect(database)) as db:
        for name, query in BASELINES.items():
            began, cpu = time.perf_counter(), time.process_time()
            db.execute(query).fetchall()
            ms, cpu = (time.perf_counter() - began) * 1000, (time.process_time() - cpu) * 1000
            print(f"Baseline, {name} from a scan of the results: {ms:.0f} ({cpu:.0f})")


async def main() -> None:
    with rig.scratch_database() as scratch:
        database = Path(sys.argv[1]) if sys.argv[1:] else scratch
        if not database.exists():
            await fill(database)
        with rig.foighne(database) as target:
            async with aiohttp.ClientSession(target.url) as session:
                asker = Asker(target, session)
                await time_boards(asker)
                await time_groups(asker, group_leader(database))
                await time_admin(asker)
                await time_moves(target, asker)
        time_baselines(database)


if __name__ == "__main__":
    rig.run(main())
