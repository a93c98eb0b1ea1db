"""Finds and erases old deals that were never played, and old guests who never played.

A reader finds the candidates. The writer locks them and checks again before erasing, so that one
which has been played in the meantime stays.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, delete, exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.store.tables import games, players, race_members

_CASUAL_KINDS = ("random", "winnable", "seeded")


def old_deals(before: int) -> Select[Any, Any]:
    """Selects each one's id and player. A deal that is still open stays while its player visits."""
    is_away = exists().where(players.c.id == games.c.player, players.c.seen_at < before)
    return select(games.c.id, games.c.player).where(
        games.c.kind.in_(_CASUAL_KINDS),
        games.c.started_at.is_(None),
        games.c.created_at < before,
        or_(games.c.slot.is_(None), is_away),
    )


def old_guests(before: int) -> Select[Any, Any]:
    """Selects each one's id twice, to match the columns of `old_deals`."""
    return select(players.c.id, players.c.id.label("player")).where(
        ~players.c.played,
        # With IS NULL, SQLite would choose this column's index, where nearly every row matches.
        func.coalesce(players.c.recovery_hash, "") == "",
        players.c.seen_at < before,
        ~exists().where(race_members.c.player == players.c.id),
    )


async def find(
    db: AsyncConnection, old: Select[Any, Any], after: str, limit: int
) -> list[Row[Any, Any]]:
    key = old.selected_columns.id
    return list(await db.execute(old.where(key > after).order_by(key).limit(limit)))


async def erase_deals(db: AsyncConnection, ids: Collection[str], before: int) -> list[str]:
    """Returns the player of each deal that was erased."""
    return await _erase_games(db, games.c.id.in_(await _lock(db, old_deals(before), ids)))


async def erase_guests(db: AsyncConnection, ids: Collection[str], before: int) -> list[str]:
    """Returns the ids of those that were erased."""
    guests = await _lock(db, old_guests(before), ids)
    # A first move locks its game and then its player. Waiting for that game would be a deadlock.
    untouched = select(games.c.id).where(games.c.player.in_(guests), games.c.started_at.is_(None))
    free = untouched.with_for_update(skip_locked=True).correlate(None)
    await _erase_games(db, games.c.id.in_(free))
    gone = delete(players).where(
        players.c.id.in_(guests), ~exists().where(games.c.player == players.c.id)
    )
    return list(await db.scalars(gone.returning(players.c.id)))


async def _lock(db: AsyncConnection, old: Select[Any, Any], ids: Collection[str]) -> list[str]:
    query = old.where(old.selected_columns.id.in_(ids)).with_for_update(skip_locked=True)
    return list(await db.scalars(query))


async def _erase_games(db: AsyncConnection, which: ColumnElement[bool]) -> list[str]:
    return list(await db.scalars(delete(games).where(which).returning(games.c.player)))
