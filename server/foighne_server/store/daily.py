"""Daily deals, and how players did in them."""

from datetime import tzinfo
from typing import NamedTuple

from sqlalchemy import and_, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Attempt
from foighne.protocol.views import Level
from foighne_server.db.dialects import upsert
from foighne_server.play.games.ranking import Result, off_boards_because
from foighne_server.store.erasure import not_erased
from foighne_server.store.results import STORED, result_from
from foighne_server.store.tables import dailies, games, results


class Daily(NamedTuple):
    day: str
    draw: int
    seed: str
    ends_at: int
    revealed: bool
    level: Level | None


_WON_THAT_DAY = and_(
    results.c.won, ~results.c.late, ~results.c.voided, not_erased(results.c.player)
)
_RANKED = and_(_WON_THAT_DAY, ~results.c.repeat, ~results.c.held, ~results.c.assisted)


async def find(db: AsyncConnection, day: str, draw: int) -> Daily | None:
    query = select(dailies).where(dailies.c.day == day, dailies.c.draw == draw)
    row = (await db.execute(query)).first()
    return Daily(*row) if row else None


async def get_or_create(db: AsyncConnection, daily: Daily) -> Daily:
    """Saves this as the day's deal unless another process already has. Returns the one saved."""
    await db.execute(upsert(db, dailies).on_conflict_do_nothing(), daily._asdict())
    return await find(db, daily.day, daily.draw) or daily


async def is_revealed(db: AsyncConnection, day: str, draw: int) -> bool:
    """Also locks the row, so that the deal cannot be revealed until this transaction ends."""
    query = select(dailies.c.revealed).where(dailies.c.day == day, dailies.c.draw == draw)
    return bool(await db.scalar(query.with_for_update(read=True)))


async def next_end(db: AsyncConnection) -> int | None:
    end: int | None = await db.scalar(
        select(func.min(dailies.c.ends_at)).where(~dailies.c.revealed)
    )
    return end


async def reveal_ended(db: AsyncConnection, wall: int) -> None:
    ended = update(dailies).where(~dailies.c.revealed, dailies.c.ends_at <= wall)
    await db.execute(ended.values(revealed=True))


async def in_month(db: AsyncConnection, month: str, draw: int) -> list[tuple[Daily, int]]:
    """Each day's deal, and how many ranked wins it has."""
    theirs = and_(results.c.daily == dailies.c.day, results.c.draw == dailies.c.draw)
    winners = select(func.count()).where(theirs, _RANKED).scalar_subquery()
    query = select(dailies, winners).where(dailies.c.draw == draw, dailies.c.day.startswith(month))
    return [(Daily(*row[:-1]), row[-1]) for row in await db.execute(query.order_by(dailies.c.day))]


async def count_winners(db: AsyncConnection, day: str, draw: int) -> int:
    """How many players won a day's deal within the day, at any attempt."""
    query = select(func.count(results.c.player.distinct()))
    theirs = and_(results.c.daily == day, results.c.draw == draw)
    return await db.scalar(query.where(theirs, _WON_THAT_DAY)) or 0


async def attempts(
    db: AsyncConnection, player: str, month: str, draw: int, zone: tzinfo
) -> tuple[dict[str, Attempt], dict[str, Attempt]]:
    """By day, a player's first attempts, and their first wins that count for the streak."""
    query = (
        select(*STORED, games.c.day, games.c.id, games.c.repeat, _WON_THAT_DAY)
        .select_from(games.outerjoin(results, results.c.game == games.c.id))
        .where(games.c.player == player, games.c.draw == draw, games.c.day.startswith(month))
        .where(games.c.started_at.is_not(None))
        .order_by(results.c.number)
    )
    firsts: dict[str, Attempt] = {}
    wins: dict[str, Attempt] = {}
    for row in await db.execute(query):
        day, game, repeat, won_that_day = row[len(STORED) :]
        attempt = _attempt(game, result_from(row, zone) if row.game else None)
        if not repeat:
            firsts[day] = attempt
        if won_that_day:
            wins.setdefault(day, attempt)
    return firsts, wins


def _attempt(game: str, result: Result | None) -> Attempt:
    if result is None:
        return Attempt(game, "playing", ranked=False, time_ms=None, moves=0)
    if not result.won:
        return Attempt(game, "abandoned", ranked=False, time_ms=None, moves=result.moves)
    why = off_boards_because(result)
    return Attempt(game, "won", why is None, result.ranked_ms, result.moves, why)


async def days_won(db: AsyncConnection, player: str, draw: int) -> list[str]:
    """Days whose deal the player won within the day, at any attempt, in order."""
    query = select(results.c.daily).where(
        results.c.player == player,
        results.c.draw == draw,
        results.c.daily.is_not(None),
        _WON_THAT_DAY,
    )
    return list(await db.scalars(query.distinct().order_by(results.c.daily)))
