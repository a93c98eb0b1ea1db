"""`moves` and `crowd` on PostgreSQL with Redis, with one process and two, beside SQLite."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from itertools import chain
from statistics import median

import psutil

from benchmarks import crowd, daemons, moves, rig
from benchmarks.load import Player, connected, on_schedule

ROUNDS = 3


@dataclass(frozen=True)
class Site:
    name: str
    servers: list[rig.Target]
    databases: list[psutil.Process]

    def cpu(self) -> tuple[float, float]:
        """Seconds so far in the servers, and in the databases with all their processes."""
        family = [p for first in self.databases for p in (first, *first.children())]
        # User and system time, of the process and of its children that have ended.
        in_databases = sum(sum(process.cpu_times()[:4]) for process in family)
        return sum(server.cpu() for server in self.servers), in_databases

    def cpu_since(self, before: tuple[float, float]) -> tuple[float, float]:
        servers, databases = self.cpu()
        return servers - before[0], databases - before[1]

    @asynccontextmanager
    async def players(self, count: int) -> AsyncIterator[list[Player]]:
        """Connected to each server in turn, as behind a proxy."""
        async with AsyncExitStack() as stack:
            each = count // len(self.servers)
            groups = [await stack.enter_async_context(connected(s, each)) for s in self.servers]
            yield list(chain.from_iterable(zip(*groups, strict=True)))


@contextmanager
def on_sqlite() -> Iterator[Site]:
    with rig.scratch_database() as database, rig.foighne(database) as server:
        yield Site("SQLite", [server], [])


@contextmanager
def in_cluster(processes: int) -> Iterator[Site]:
    with ExitStack() as stack:
        redis_url, redis = stack.enter_context(daemons.redis())
        url, postgres = stack.enter_context(daemons.postgres())
        starts = (rig.foighne(url, redis_url=redis_url) for _ in range(processes))
        servers = [stack.enter_context(start) for start in starts]
        yield Site(f"Cluster of {processes}", servers, [postgres, redis])


async def cpu_a_move(site: Site) -> tuple[float, float]:
    """Microseconds in the servers, and in the databases."""
    async with site.players(moves.SOCKETS) as players:
        before = site.cpu()
        await asyncio.gather(*(player.play(moves.MOVES_EACH) for player in players))
        servers, databases = site.cpu_since(before)
        count = moves.SOCKETS * moves.MOVES_EACH
        return servers / count * 1e6, databases / count * 1e6


async def under_a_crowd(site: Site) -> str:
    async with site.players(crowd.PLAYERS) as players:
        await rig.in_groups(len(players), lambda number: players[number].deal())
        await rig.in_groups(len(players), lambda number: players[number].play(1))
        before = site.cpu()
        delays = await on_schedule(players, crowd.RATE, crowd.SECONDS)
        servers, databases = (seconds / crowd.SECONDS for seconds in site.cpu_since(before))
    return f"{rig.spread(delays)}; servers {servers:.0%} of a core, databases {databases:.0%}"


async def main() -> None:
    with on_sqlite() as lone, in_cluster(1) as one, in_cluster(2) as two:
        sites = [lone, one, two]
        rounds = [[await cpu_a_move(site) for site in sites] for _ in range(ROUNDS)]
        baseline = median(sum(costs[0]) for costs in rounds)
        print(f"CPU a move, {moves.SOCKETS} busy sockets. SQLite: {baseline:.0f} µs")
        for number, site in enumerate(sites[1:], 1):
            servers, databases = sorted((costs[number] for costs in rounds), key=sum)[ROUNDS // 2]
            ratio = (servers + databases) / baseline
            print(
                f"  {site.name}: {servers:.0f} µs in the servers and {databases:.0f} µs in the "
                f"databases; {ratio:.2f}× {rig.judged(ratio, 2, 1.5, '×')}",
                flush=True,
            )
        print(f"{crowd.PLAYERS:,} connected, {crowd.RATE:,} moves a second.")
        for site in sites:
            print(f"  {site.name}: {await under_a_crowd(site)}", flush=True)


if __name__ == "__main__":
    rig.run(main())
