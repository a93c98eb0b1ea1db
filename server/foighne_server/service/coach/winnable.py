"""Deals that are proved winnable, found ahead of time so that nobody waits for the solver."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from foighne import rules
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Draw
from foighne_server.db.database import Database
from foighne_server.service.coach.solver import Solver
from foighne_server.store.coach import winnable

POOL_SIZE = 100
# How long to wait for an empty pool, as on a first start while the solver compiles.
WAIT_SECONDS = 8


@dataclass
class WinnableDeals:
    _db: Database
    _solver: Solver | None
    _new_seed: Callable[[], str]

    def __post_init__(self) -> None:
        self._added = asyncio.Event()
        self.taken = asyncio.Event()

    async def take(self, draw: Draw) -> str:
        """Removes a seed from the pool, so that it is dealt once. Raises `unavailable` after a
        wait.
        """
        self.taken.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while not (seed := await self._db.writer.run(partial(winnable.take, draw=draw))):
                    if self._solver is None:
                        break
                    self._added.clear()
                    await self._added.wait()
                else:
                    return seed
        message = "No winnable deal is ready yet. Try again in a moment."
        raise Refusal("unavailable", message, reason="no_deal", retry_after_ms=2_000)

    async def top_up(self) -> bool:
        """Solves one random deal for the mode with fewest. Returns False if none is needed."""
        async with self._db.read() as db:
            counts = await winnable.counts(db)
        draw = min(counts, key=counts.__getitem__)
        if self._solver is None or counts[draw] >= POOL_SIZE:
            return False
        seed = self._new_seed()
        if (await self._solver.solve(None, rules.deal(seed), draw)).verdict == "winnable":
            await self._db.writer.run(lambda db: winnable.add(db, seed, draw))
            self._added.set()
        return True
