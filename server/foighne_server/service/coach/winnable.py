"""Graded deals, found ahead of time so that nobody waits for the solver."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from foighne.protocol.errors import Refusal
from foighne.protocol.views import LEVELS, Draw, Level
from foighne_server.db.database import Database
from foighne_server.play.coach import GradedDeal, KeptFor, Part, is_low, lacking
from foighne_server.service.coach.solver import Solver
from foighne_server.store.coach import winnable
from foighne_server.workers.deals import find_deals

# How long to wait for an empty pool, as on a first start while the solver compiles.
WAIT_SECONDS = 8
RETRY_MS = 2_000
# Between searches while no part of the pool is low, so that an idle server stays nearly idle.
REST_SECONDS = 0.5
# A full pool is polled, since other processes take from it without a message.
POLL_SECONDS = 30.0


@dataclass
class WinnableDeals:
    _db: Database
    _solver: Solver | None
    _new_seed: Callable[[], str]

    def __post_init__(self) -> None:
        self._added = asyncio.Event()  # set, and then replaced, whenever deals are added
        self._awaited: set[Part] = set()  # asked for in vain, and still low
        self.taken = asyncio.Event()

    async def take(
        self, draw: Draw, level: Level | None, use: KeptFor | None = None, *, wait: bool = True
    ) -> GradedDeal:
        """Removes a deal of this level, or of any, from the pool, so that it is dealt once.

        If there is none, raises `unavailable`, after a wait if one is allowed and could help.
        """
        take = partial(winnable.take, draw=draw, level=level, use=use)
        deadline = asyncio.get_running_loop().time() + WAIT_SECONDS
        while True:
            added = self._added
            deal = await self._db.writer.run(take)
            self.taken.set()
            if deal:
                return deal
            self._awaited.update(Part(draw, each, use) for each in ([level] if level else LEVELS))
            if not (wait and self._solver and await _is_set_by(added, deadline)):
                break
        reason = "preparing" if self._solver and not wait else "no_deal"
        message = "No winnable deal is ready yet. Try again in a moment."
        raise Refusal("unavailable", message, reason=reason, retry_after_ms=RETRY_MS)

    async def take_daily(self, draw: Draw, level: Level, *, wait: bool) -> GradedDeal:
        """As `take`, but an ungraded deal will do, or with no solver one of any level."""
        with suppress(Refusal):
            return await self.take(draw, level, "daily", wait=False)
        if deal := await self._db.writer.run(partial(winnable.take_ungraded, draw=draw)):
            return deal
        return await self.take(draw, level if self._solver else None, "daily", wait=wait)

    async def top_up(self) -> float:
        """Searches once for the deals that are most needed. Returns the seconds to rest."""
        if self._solver is None:
            return POLL_SECONDS
        async with self._db.read() as db:
            counts = await winnable.counts(db)
        parts = lacking(counts, self._awaited)
        if not is_low(counts):
            self._awaited.clear()
        if not parts:
            return POLL_SECONDS
        wanted = [(part.draw, part.level) for part in parts]
        if found := await self._solver.ask(None, find_deals, self._new_seed, wanted):
            deals = [(seed, parts[place]) for place, seed in found.items()]
            await self._db.writer.run(partial(winnable.add, deals=deals))
            self._added.set()
            self._added = asyncio.Event()
        return 0 if is_low(counts) else REST_SECONDS


async def _is_set_by(event: asyncio.Event, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await event.wait()
    return event.is_set()
