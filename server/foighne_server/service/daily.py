"""The daily deal: one secret deal a day for each draw mode, harder as the week goes on."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Calendar, DailyDay, DailyMode
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Draw
from foighne.seeds import seed_sha256
from foighne_server.background import Background
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock, day_of, end_of
from foighne_server.play.coach import daily_level
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.store import daily
from foighne_server.store.daily import Daily


@dataclass
class DailyDeals:
    _zone: tzinfo
    _clock: Clock
    _db: Database
    _bus: Bus
    _winnable: WinnableDeals
    _background: Background

    def __post_init__(self) -> None:
        # Requests that arrive together share one task, so that only one seed leaves the pool.
        self._choosing: dict[tuple[date, Draw, bool], asyncio.Task[Daily]] = {}

    async def today(self, draw: Draw, *, wait: bool) -> Daily:
        """Today's deal, chosen on the first request. Raises as `WinnableDeals.take` does."""
        key = day_of(self._clock.now().wall, self._zone), draw, wait
        if key not in self._choosing:
            self._choosing[key] = self._background.spawn(self._choose(*key))
            self._choosing[key].add_done_callback(lambda _: self._choosing.pop(key))
        return await asyncio.shield(self._choosing[key])

    async def _choose(self, day: date, draw: Draw, wait: bool) -> Daily:
        async with self._db.read() as db:
            if found := await daily.find(db, day.isoformat(), draw):
                return found
        seed, level = await self._winnable.take_daily(draw, daily_level(day), wait=wait)
        ends_at = end_of(day, self._zone)
        chosen = Daily(day.isoformat(), draw, seed, ends_at, revealed=False, level=level)
        return await self._db.writer.run(lambda db: daily.get_or_create(db, chosen))

    async def reveal_ended(self) -> None:
        """Makes the seeds of past days public, and tells the sessions that are playing them."""
        wall = self._clock.now().wall
        async with self._db.read() as db:
            end = await daily.next_end(db)
        if end is not None and end <= wall:
            await self._db.writer.run(lambda db: daily.reveal_ended(db, wall))
            self._bus.broadcast("dailies")

    async def calendar(self, player: str | None, month: str | None) -> Calendar:
        """A month's deals (YYYY-MM, this one by default), with a player's attempts and streaks."""
        wall = self._clock.now().wall
        today = day_of(wall, self._zone)
        month = month or today.isoformat()[:7]
        # Pages ask on the stroke of midnight, before the job that reveals yesterday's seed has run.
        # If the database cannot be written to, the calendar is still worth showing.
        with suppress(Refusal):
            await self.reveal_ended()
        async with self._db.report() as db:
            draw1, draw3 = [await self._mode(db, player, month, draw, today) for draw in (1, 3)]
        return Calendar(today.isoformat(), end_of(today, self._zone) - wall, month, draw1, draw3)

    async def _mode(
        self, db: AsyncConnection, player: str | None, month: str, draw: int, today: date
    ) -> DailyMode:
        firsts, wins = (
            await daily.attempts(db, player, month, draw, self._zone) if player else ({}, {})
        )
        won = await daily.days_won(db, player, draw) if player else []
        days = [
            DailyDay(
                day=deal.day,
                seed=deal.seed if deal.revealed else None,
                seed_sha256=seed_sha256(deal.seed),
                winners=winners,
                mine=firsts.get(deal.day),
                level=deal.level,
                streak_win=wins.get(deal.day),
            )
            for deal, winners in await daily.in_month(db, month, draw)
        ]
        chosen = await daily.find(db, today.isoformat(), draw)
        return DailyMode(
            *streaks(list(map(date.fromisoformat, won)), today),
            days=days,
            level=chosen.level if chosen else daily_level(today),
            winners_today=await daily.count_winners(db, today.isoformat(), draw),
        )


def streaks(won: list[date], today: date) -> tuple[int, int]:
    """The current and the longest streak of days. Today breaks none while it can still be won."""
    run = best = 0
    last = date.min
    for day in won:
        run = run + 1 if day - last == timedelta(days=1) else 1
        best, last = max(best, run), day
    return (run if today - last <= timedelta(days=1) else 0), best
