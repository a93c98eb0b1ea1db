"""The leaderboards: of a mode, of ratings, of a deal, and of the daily deal by day and month.

Each is of people or of bots, among everyone or in a group. A group's raises `not_found` for anyone
outside it.
"""

from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.db.reports import Query, Reports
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
from foighne_server.store import daily, groups
from foighne_server.store.admin import totals
from foighne_server.store.boards import by_rating, merged, months, pages
from foighne_server.store.boards.pages import PageRequest

Period = Literal["all", "week", "day"]

SCANS = RateLimit("boards of dates, months or ratings", 30, 5_000)


@dataclass
class Boards:
    _zone: tzinfo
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
        return await self._scan(lambda db: merged.read(db, parts, request), request, who)

    async def of_rating(self, draw: int, request: PageRequest, who: str) -> Board:
        """A mode's board of recent duellists whose rating is sure. May be `rate_limited`."""
        wall = self._clock.now().wall
        return await self._scan(lambda db: by_rating.read(db, draw, wall, request), request, who)

    async def of_deal(self, draw: int, seed: str, request: PageRequest) -> Board:
        """The board of those who won a deal by choosing its seed, or while it was secret.

        A daily deal's or a race's wins join it only once that seed has been revealed.
        """
        deal = merged.Deal(draw, seed)
        async with self._db.report() as db:
            was_secret = await merged.has_secret_wins(db, deal)
        board = await self._read(deal_board(draw, seed), request, deal if was_secret else None)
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

    async def of_month(self, draw: int, month: str, request: PageRequest, who: str) -> Board:
        """The table of a month's daily deals (YYYY-MM). May be `rate_limited`."""
        # A day that the month lacks has no rows.
        days = [daily_board(draw, f"{month}-{day:02}") for day in range(1, 32)]
        return await self._scan(lambda db: months.read(db, days, request), request, who)

    async def _read(
        self, name: str, request: PageRequest, deal: merged.Deal | None = None
    ) -> Board:
        read = pages.read if request.audience.group is None else pages.read_in_group
        async with self._db.report() as db:
            if deal:
                return await _shown(db, lambda db: merged.read(db, [name], request, deal), request)
            return await _shown(db, lambda db: read(db, name, request), request)

    async def _scan(self, read: Query[Board], request: PageRequest, who: str) -> Board:
        """For a board whose cost grows with its length, so that it cannot crowd out the others."""
        await self._limits.take(SCANS, who)
        async with self._reports.exclusive() as db:
            return await _shown(db, read, request)

    def _today(self) -> date:
        return day_of(self._clock.now().wall, self._zone)


async def _shown(db: AsyncConnection, read: Query[Board], request: PageRequest) -> Board:
    """Reads a board for the player who asks, with the reason if they are kept off it."""
    group = request.audience.group
    if group is not None:
        await groups.require_member(db, group, request.player)
    board = await read(db)
    if request.player and not board.me:
        why = await pages.why_left_out(db, request.player)
        board.me_left_out = None if why == "unlisted" and group else why
    return board
