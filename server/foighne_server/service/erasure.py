"""Erases players, in steps so small that nobody's moves wait for them."""

import asyncio
from dataclasses import dataclass
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.background import Background, TaskPerKey
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.store import erasure, groups

ROWS_PER_STEP = 20
# Without a pause, every move would wait for one step and then share its commit with the next.
PAUSE_SECONDS = 0.005


@dataclass
class Erasure:
    _clock: Clock
    _db: Database
    _bus: Bus
    _background: Background

    def __post_init__(self) -> None:
        self._tasks = TaskPerKey(self._background, self._delete)

    async def erase(self, player: str) -> None:
        """Erases a player, who is out of sight when this returns. Asking again is harmless.

        A long history goes on being deleted afterwards, through a crash too. Raises `unavailable`
        only if nothing was changed.
        """
        await self._begin(player)
        await self._tasks.wait_briefly(player)

    async def resume(self) -> None:
        """Finishes erasing everyone who has been marked, as by a process that then died."""
        async with self._db.read() as db:
            marked = await erasure.under_way(db)
        for player in marked:
            await self._begin(player)
        for player in marked:
            await self._tasks.start(player)

    async def _begin(self, player: str) -> None:
        async def write(db: AsyncConnection) -> list[str]:
            await erasure.mark(db, [player])
            ended = await groups.leave_all(db, player, self._clock.now().wall)
            return ended + await erasure.leave_races(db, player)

        for race in await self._db.writer.run(write):
            self._bus.deliver("race", race)
        self._bus.broadcast("tokens", player)

    async def _delete(self, player: str) -> None:
        step = partial(erasure.erase_some, player=player, limit=ROWS_PER_STEP)
        more = await self._db.writer.run(step)
        while more:
            await asyncio.sleep(PAUSE_SECONDS)
            more = await self._db.writer.run(step)
