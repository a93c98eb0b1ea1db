"""The leaderboards: of a mode, of a deal, and of a day's daily deal."""

import logging
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import Literal
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.db.reports import Reports
from foighne_server.play.boards import (
    all_time_board,
    boards_covering,
    daily_board,
    day_board,
    deal_board,
    week_board,
)
from foighne_server.play.clock import Clock, day_of
from foighne_server.play.periods import monday_of
from foighne_server.store import daily, facts, results
from foighne_server.store.admin import totals
from foighne_server.store.boards import pages, standings
from foighne_server.store.boards.pages import PageRequest

log = logging.getLogger(__name__)

Period = Literal["all", "week", "day"]

RANGES = RateLimit("boards of a range of dates", 30, 5_000)
PLAYERS_PER_BATCH = 200


@dataclass
class Boards:
    _zone: ZoneInfo
    _clock: Clock
    _db: Database
    _limits: RateLimiter
    _reports: Reports

    async def of_period(self, draw: int, period: Period, request: PageRequest) -> Board:
        """A mode's board for all time, this week or today."""
        if period == "all":
            return await self._read(all_time_board(draw), request)
        board = week_board if period == "week" else day_board
        return await self._read(board(draw, self._today()), request)

    async def of_range(
        self, draw: int, first: date | None, last: date | None, request: PageRequest, who: str
    ) -> Board:
        """A mode's board between two days, both included. May be `rate_limited`."""
        async with self._db.report() as db:
            began = await totals.first_play(db)
        today = self._today()
        earliest = today if began is None else min(day_of(began, self._zone), today)
        first, last = first or date.min, last or date.max
        if first <= earliest and last >= today:
            return await self._read(all_time_board(draw), request)
        # No wins lie beyond either end, so widen it to whole weeks, which need fewer boards.
        first = monday_of(earliest) if first <= earliest else first
        last = monday_of(today) + timedelta(days=6) if last >= today else last
        parts = boards_covering(draw, first, last)
        if len(parts) == 1:
            return await self._read(parts[0], request)
        await self._limits.take(RANGES, who)
        async with self._reports.exclusive() as db:
            return await _explained(db, await pages.read_merged(db, parts, request), request)

    async def of_deal(self, draw: int, seed: str, request: PageRequest) -> Board:
        """The board of those who won a deal by choosing its seed."""
        board = await self._read(deal_board(draw, seed), request)
        board.practice = True
        return board

    async def of_daily(self, draw: int, day: date, request: PageRequest) -> Board:
        """A day's board. Game ids are withheld until its seed is revealed."""
        async with self._db.report() as db:
            deal = await daily.find(db, day.isoformat(), draw)
        board = await self._read(daily_board(draw, day.isoformat()), request)
        if not (deal and deal.revealed):
            for entry in filter(None, [*board.entries, board.me]):
                entry.game = None
        return board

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
            await write(partial(results.rebuild, ids=some, zone=self._zone))
            some = await self._players_after(some[-1])
        await write(partial(facts.write, name="timezone", value=self._zone.key))

    async def _players_after(self, player: str) -> list[str]:
        async with self._db.read() as db:
            return await standings.players_after(db, player, PLAYERS_PER_BATCH)

    async def _read(self, board: str, request: PageRequest) -> Board:
        async with self._db.report() as db:
            return await _explained(db, await pages.read(db, board, request), request)

    def _today(self) -> date:
        return day_of(self._clock.now().wall, self._zone)


async def _explained(db: AsyncConnection, board: Board, request: PageRequest) -> Board:
    """Adds the reason, if the player who asks is kept off the boards."""
    if request.player and not board.me:
        board.me_left_out = await pages.why_left_out(db, request.player)
    return board
