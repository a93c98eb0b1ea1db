"""The admin's view of the whole server, and moderation of its results."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date, tzinfo
from typing import Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.admin import (
    AdminStats,
    DayRow,
    DaySeries,
    Online,
    PastRace,
    PlayerPage,
    PlayerRow,
    RacePage,
    ResultPage,
    ResultRow,
)
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Player
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.db.reports import Reports
from foighne_server.pacing import Pace
from foighne_server.play.clock import Clock, day_of, timestamp
from foighne_server.play.games.ranking import unranked_because
from foighne_server.play.games.summary import Summary
from foighne_server.play.games.view import is_secret
from foighne_server.play.periods import ALWAYS, Span, days_from, span_of
from foighne_server.play.races.view import past_view
from foighne_server.service.history import cut_page, read_cursor
from foighne_server.service.rebuilds import Rebuilds
from foighne_server.store import challenges, history, players, races, rebuilds
from foighne_server.store.admin import player_list, totals
from foighne_server.store.admin.player_list import Sort
from foighne_server.store.duels import lifecycle as duels
from foighne_server.store.history import Show
from foighne_server.store.players import lock_player

MAX_DAYS = 3_660
# Small, because rows are turned into replies on the event loop that also handles moves.
DAYS_PER_QUERY = 50
PLAYERS_PER_BATCH = 250


@dataclass
class Admin:
    _zone: tzinfo
    _clock: Clock
    _db: Database
    _bus: Bus
    _reports: Reports
    _rebuilds: Rebuilds
    _max_moves_per_second: float

    async def stats(self, span: Span) -> AdminStats:
        """Totals for a span of time, and how many are online and how many wins are held now."""
        online = len(await self._bus.online())
        async with self._db.report() as db:
            held = await totals.count_held(db)
        draw1, draw3, people = await self._reports.in_parallel(
            lambda db: totals.mode_figures(db, 1, span),
            lambda db: totals.mode_figures(db, 3, span),
            lambda db: (
                totals.count_players(db) if span == ALWAYS else totals.count_active(db, span)
            ),
        )
        async with self._reports.exclusive() as db:
            levels = await totals.level_figures(db, span)
            variants = await totals.variant_figures(db, span)
            duelled = await duels.count_closed(db, span)
            challenged = await challenges.figures(db, span)
        return AdminStats(people, online, draw1, draw3, held, levels, variants, duelled, challenged)

    async def online(self, limit: int, offset: int) -> Online:
        """A page of the players connected to any process."""
        ids = sorted(await self._bus.online())
        async with self._db.report() as db:
            return Online(await players.named(db, ids[offset : offset + limit]), len(ids))

    async def days(self, first: date | None, last: date | None) -> DaySeries:
        """A row for each day, by default from the first game to today. At most MAX_DAYS."""
        today = day_of(self._clock.now().wall, self._zone)
        last = last or max(today, first or today)
        if first is None:
            async with self._db.report() as db:
                began = await totals.first_play(db)
            first = last if began is None else min(day_of(began, self._zone), last)
        if (last - first).days >= MAX_DAYS:
            raise Refusal("bad_request", f"A series has at most {MAX_DAYS:,} days.", reason="dates")
        days = days_from(first, last)
        rows = []
        for skip in range(0, len(days), DAYS_PER_QUERY):
            some = days[skip : skip + DAYS_PER_QUERY]
            async with self._reports.exclusive() as db:
                found = await totals.series(db, [span_of(day, day, self._zone) for day in some])
            rows += [DayRow(day.isoformat(), *row) for day, row in zip(some, found, strict=True)]
        return DaySeries(first.isoformat(), last.isoformat(), rows)

    async def players(
        self, span: Span, search: str, sort: Sort, limit: int, offset: int
    ) -> PlayerPage:
        """A page of the players who match a search and played in the span."""
        async with self._reports.exclusive() as db:
            return await player_list.page(db, span, search, sort, limit, offset)

    async def all_players(self, span: Span, search: str) -> AsyncIterator[PlayerRow]:
        """The same players by name, read in batches so that no connection is held for long."""
        pace, after = Pace(), None
        while True:
            async with self._reports.exclusive() as db:
                rows = await player_list.following(db, span, search, after, PLAYERS_PER_BATCH)
            async for row in pace.through(rows):
                yield row
            if len(rows) < PLAYERS_PER_BATCH:
                return
            after = rows[-1]

    async def player(self, player: str) -> PlayerRow:
        """One player's row, or raises `not_found`."""
        async with self._db.report() as db:
            if row := await player_list.one(db, player):
                return row
        raise Refusal("not_found", "There is no such player.")

    async def results(
        self,
        show: Show,
        player: str | None,
        draw: int | None,
        span: Span,
        cursor: str | None,
        limit: int,
    ) -> ResultPage:
        """A page of closed games, newest first. `cursor` is the `next` of the page before."""
        after = read_cursor(cursor)
        async with self._db.report() as db:
            found = await history.closed(db, show, player, draw, span, after, limit + 1)
            ids, following = cut_page(found, limit)
            rows = await history.summaries(db, ids)
        return ResultPage([self._row(*rows[game]) for game in ids if game in rows], following)

    async def mark(self, game_id: str, flag: Literal["held", "voided"], *, on: bool) -> ResultRow:
        """Sets or clears a result's flag, and rebuilds its player's statistics and board rows.

        Raises `not_found`, or `forbidden` for voiding a loss or holding a slow game.
        """

        async def write(db: AsyncConnection) -> tuple[Summary, Player]:
            game, _ = await _summary(db, game_id)
            if on and flag == "held" and not (game.held or self._is_fast(game)):
                raise Refusal("forbidden", "Only a very fast win can be held.", reason="not_fast")
            # A duel can be won on cards home, with its game given up.
            if on and game.status != "won" and game.kind != "duel":
                raise Refusal("forbidden", "Only a win can be voided.", reason="not_won")
            await lock_player(db, game.player)
            await history.mark(db, game_id, flag, on)
            await rebuilds.request(db, game.player)
            if flag == "voided":
                await duels.set_voided(db, game_id, on)
            return await _summary(db, game_id)

        game, player = await self._db.writer.attempt(write)
        await self._rebuilds.finish(player.id)
        return self._row(game, player)

    async def races(self, limit: int, offset: int) -> RacePage:
        """A page of the races that have been run, newest first."""
        async with self._db.report() as db:
            found = await races.past(db, limit + 1, offset)
        wall = self._clock.now().wall
        past = [PastRace(timestamp(race.starts_at or 0), past_view(race, wall)) for race in found]
        return RacePage(past[:limit], more=len(past) > limit)

    def _is_fast(self, game: Summary) -> bool:
        """True of every win that `is_too_fast` holds, and a few more: auto-finish counts here."""
        rate = self._max_moves_per_second
        if game.status != "won" or game.ranked_ms is None or not rate:
            return False
        return game.moves * 1000 > rate * game.ranked_ms

    def _row(self, game: Summary, player: Player) -> ResultRow:
        return ResultRow(
            game=game.id,
            player=player,
            draw=game.draw,
            kind=game.kind,
            seed=None if is_secret(game) else game.seed,
            won=game.status == "won",
            held=game.held,
            voided=game.voided,
            unranked_because=unranked_because(game),
            moves=game.moves,
            undos=game.undos,
            elapsed_ms=game.elapsed_ms,
            ranked_ms=game.ranked_ms,
            closed_at=timestamp(game.acted_at),
            level=game.level,
            variant=game.variant,
            may_hold=self._is_fast(game) and not game.held,
        )


async def _summary(db: AsyncConnection, game_id: str) -> tuple[Summary, Player]:
    if found := (await history.summaries(db, [game_id])).get(game_id):
        return found
    raise Refusal("not_found", "There is no such result.")
