"""Daily deals, and how players did in them."""

from typing import NamedTuple

from sqlalchemy import and_, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Attempt
from foighne.protocol.views import Level
from foighne_server.db.dialects import upsert
from foighne_server.store.tables import dailies, games, results


class Daily(NamedTuple):
    day: str
    draw: int
    seed: str
    ends_at: int
    revealed: bool
    level: Level | None


_WON_THAT_DAY = and_(results.c.won, ~results.c.late, ~results.c.voided)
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


async def first_attempts(
    db: AsyncConnection, player: str, month: str, draw: int
) -> dict[str, Attempt]:
    query = (
        select(games.c.day, games.c.id, results.c.won, _RANKED, *results.c["ranked_ms", "moves"])
        .select_from(games.outerjoin(results, results.c.game == games.c.id))
        .where(games.c.player == player, games.c.draw == draw, games.c.day.startswith(month))
        .where(games.c.started_at.is_not(None), ~games.c.repeat)
    )
    return {
        day: Attempt(
            game,
            "playing" if won is None else "won" if won else "abandoned",
            bool(ranked),
            time_ms if won else None,
            moves or 0,
        )
        for day, game, won, ranked, time_ms, moves in await db.execute(query)
    }


async def days_won(db: AsyncConnection, player: str, draw: int) -> list[str]:
    """Days whose deal the player won within the day, at any attempt, in order."""
    query = select(results.c.daily).where(
        results.c.player == player,
        results.c.draw == draw,
        results.c.daily.is_not(None),
        _WON_THAT_DAY,
    )
    return list(await db.scalars(query.distinct().order_by(results.c.daily)))
