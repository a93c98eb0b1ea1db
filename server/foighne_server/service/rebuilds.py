"""Rebuilds a player's statistics and board rows, without holding up anyone's moves.

Their results are read and added up outside the writer, a page at a time. Then the rows that differ
are replaced, a few in each transaction. A game that closes meanwhile updates the rows as usual,
and each step counts it too, under the player's lock, so that neither undoes the other.
"""

import asyncio
import logging
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.background import Background, TaskPerKey
from foighne_server.db.database import Database
from foighne_server.pacing import Pace
from foighne_server.play.boards import boards_reached, listed_as, plain_name
from foighne_server.play.games.ranking import Result
from foighne_server.play.statistics import Recount
from foighne_server.store import facts, rebuilds
from foighne_server.store.boards import standings
from foighne_server.store.players import lock_player

log = logging.getLogger(__name__)

ROWS_PER_READ = 100
BOARDS_PER_WRITE = 10
PLAYERS_AT_ONCE = 50


@dataclass
class Rebuilds:
    _zone: ZoneInfo
    _db: Database
    _background: Background

    def __post_init__(self) -> None:
        self._tasks = TaskPerKey(self._background, self._rebuild)

    async def finish(self, player: str) -> None:
        """Carries out a saved `rebuilds.request`. A long one goes on after this has returned."""
        await self._tasks.wait_briefly(player)

    async def resume(self) -> None:
        """Carries out every request, such as those that a crash or an upgrade has left."""
        async with self._db.read() as db:
            waiting = await rebuilds.waiting(db)
        for player in waiting:
            await self._tasks.start(player)

    async def follow_time_zone(self) -> None:
        """Rebuilds the day and week boards if the host has changed the time zone."""
        async with self._db.read() as db:
            if await facts.read(db, "timezone") == self._zone.key:
                return
        write = self._db.writer.run
        # Cleared first, so that an interrupted rebuild is redone whatever zone is set next.
        await write(partial(facts.write, name="timezone", value=""))
        if some := await self._players_after(""):
            log.warning("moving the boards' days and weeks to %s", self._zone.key)
        while some:
            await write(partial(rebuilds.request_all, ids=some))
            # Together, so that their steps share commits.
            await asyncio.gather(*map(self._tasks.start, some))
            some = await self._players_after(some[-1])
        await write(partial(facts.write, name="timezone", value=self._zone.key))

    async def _players_after(self, player: str) -> list[str]:
        async with self._db.read() as db:
            return await standings.players_after(db, player, PLAYERS_AT_ONCE)

    async def _rebuild(self, player: str) -> None:
        while True:
            async with self._db.read() as db:
                request = await rebuilds.pending(db, player)
            if request is None or await _Attempt(self._zone, self._db, request).run():
                return


@dataclass
class _Attempt:
    """One pass over a player's results, for one ticket."""

    _zone: tzinfo
    _db: Database
    _request: rebuilds.Request
    _recount: Recount = field(default_factory=Recount)
    _cursor: rebuilds.Cursor = field(default_factory=rebuilds.START.copy)

    async def run(self) -> bool:
        """Returns whether it finished, and was not overtaken."""
        while len(await self._read_more()) >= ROWS_PER_READ:
            pass
        stale = await self._stale_boards()
        while True:
            boards = [stale.pop() for _ in range(min(len(stale), BOARDS_PER_WRITE))]
            if not await self._db.writer.run(partial(self._save, boards=boards, last=not stale)):
                return False
            if not stale:
                return True
            await self._read_more()

    async def _read_more(self) -> list[Result]:
        async with self._db.read() as db:
            found, self._cursor = await self._unread(db)
        pace = Pace() if len(found) >= ROWS_PER_READ else Pace(len(found))
        async for result in pace.through(found):
            self._recount.add(result)
        return found

    async def _unread(self, db: AsyncConnection) -> tuple[list[Result], rebuilds.Cursor]:
        player = self._request.player
        return await rebuilds.results_after(db, player, self._cursor, ROWS_PER_READ, self._zone)

    async def _stale_boards(self) -> set[str]:
        """The boards on which the player's stored row is wrong, missing or not wanted."""
        player, _, listing = self._request
        right = self._recount.standings
        stale, after = set(right), ""
        while True:
            async with self._db.read() as db:
                stored = await standings.of_player(db, player, after, ROWS_PER_READ)
            for row in stored:
                board = plain_name(row.board)
                if board in right and listed_as(right[board], listing) == row:
                    stale.discard(board)
                else:
                    stale.add(board)
            if len(stored) < ROWS_PER_READ:
                break
            after = stored[-1].board
        # A win since the results were read could have made a wrong row look right.
        while found := await self._read_more():
            stale.update(board for result in found for board in boards_reached(result))
            if len(found) < ROWS_PER_READ:
                break
        return stale

    async def _save(self, db: AsyncConnection, boards: list[str], *, last: bool) -> bool:
        player, _, listing = self._request
        await lock_player(db, player)
        newer, _ = await self._unread(db)
        if await rebuilds.pending(db, player) != self._request or len(newer) >= ROWS_PER_READ:
            return False
        # A copy, because this job may be rolled back, and `newer` with it.
        recount = self._recount.part(boards)
        for result in newer:
            recount.add(result)
        rows = [recount.standings[board] for board in boards if board in recount.standings]
        await standings.replace(db, player, listing, boards, rows)
        if last:
            await rebuilds.complete(db, player, recount)
        return True
