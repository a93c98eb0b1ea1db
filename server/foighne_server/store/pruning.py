"""Finds and erases old deals that were never played, and old guests who never played.

A reader finds the candidates. The writer locks them and checks again before erasing, so that one
which has been played in the meantime stays.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, and_, delete, exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.store.tables import Columns, games, group_members, players, race_members, races

_CASUAL_KINDS = ("random", "winnable", "seeded")
# Invited and never came, or left before the deal. The maker of a race that ran stays as its host.
_IS_OUTSIDER = and_(
    race_members.c.race == races.c.id,
    race_members.c.role == "outsider",
    or_(~race_members.c.is_maker, races.c.ends_at.is_(None)),
)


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
        ~exists().where(group_members.c.player == players.c.id),
    )


def races_with_outsiders(before: int) -> Select[Any]:
    """Selects the id of each old race that still lists people who took no part in it."""
    return select(races.c.id).where(
        races.c.status == "over", races.c.created_at < before, exists().where(_IS_OUTSIDER)
    )


async def find(
    db: AsyncConnection, old: Select[*Columns], after: str, limit: int
) -> list[Row[*Columns]]:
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


async def erase_outsiders(db: AsyncConnection, race: str) -> None:
    is_outsider = exists().where(races.c.id == race, _IS_OUTSIDER).correlate(race_members)
    await db.execute(delete(race_members).where(race_members.c.race == race, is_outsider))


async def _lock(db: AsyncConnection, old: Select[Any, Any], ids: Collection[str]) -> list[str]:
    query = old.where(old.selected_columns.id.in_(ids)).with_for_update(skip_locked=True)
    return list(await db.scalars(query))


async def _erase_games(db: AsyncConnection, which: ColumnElement[bool]) -> list[str]:
    return list(await db.scalars(delete(games).where(which).returning(games.c.player)))
