"""The steps of erasing a player: out of sight at once, and then deleted a few rows at a time."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Delete,
    ForeignKey,
    Update,
    bindparam,
    delete,
    select,
    text,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.store import races, rebuilds
from foighne_server.store.boards import standings
from foighne_server.store.players import lock_player
from foighne_server.store.tables import ERASED, games, metadata, players, race_members, tokens

_UNDER_WAY = select(players.c.id).where(text(ERASED)).correlate(None)


async def under_way(db: AsyncConnection) -> list[str]:
    """The players whose erasure has begun and not yet finished. There are seldom any."""
    return list(await db.scalars(_UNDER_WAY))


def not_erased(player: ColumnElement[str]) -> ColumnElement[bool]:
    """A condition that leaves out the rows of those who are being erased."""
    return player.not_in(_UNDER_WAY)


async def mark(db: AsyncConnection, ids: Sequence[str]) -> None:
    """Puts players out of sight and signs them out, for good. `Erasure` does the rest."""
    # Games first: a move locks its game and then its player, and the other order could deadlock.
    await db.execute(delete(games).where(games.c.player.in_(ids), games.c.slot.is_not(None)))
    nobody = {"name": "", "folded_name": "", "recovery_hash": None, "listed": False, "hidden": True}
    erased = update(players).where(players.c.id.in_(ids)).values(erased=True, **nobody)
    if found := list(await db.scalars(erased.returning(players.c.id))):
        await db.execute(delete(tokens).where(tokens.c.player.in_(found)))
        await rebuilds.drop_statistics(db, found)
        # No rebuild will run. The request is what makes the boards skip their rows (`departed`).
        await rebuilds.request_all(db, found)


async def leave_races(db: AsyncConnection, player: str) -> list[str]:
    """Takes a player out of the races that anyone is looking at, and returns their ids."""
    ids = await races.ids_with(db, player)
    member = race_members.c
    await db.execute(delete(race_members).where(member.player == player, member.race.in_(ids)))
    return ids


async def erase_some(db: AsyncConnection, player: str, limit: int) -> bool:
    """Deletes up to `limit` rows of a marked player's, their own last. True if more may be left."""
    await lock_player(db, player)
    # Not left to a cascade, which would not update the rank buckets.
    limit -= await standings.drop_some(db, player, limit)
    for statement in _clearing():
        if limit:
            limit -= (await db.execute(statement, {"whose": player, "limit": limit})).rowcount
    if limit:
        await db.execute(delete(players).where(players.c.id == player))
    return not limit


@cache
def _clearing() -> list[Delete | Update]:
    """A statement for each foreign key to a player, which does its ON DELETE to `limit` rows."""
    keys = [key for table in metadata.tables.values() for key in table.foreign_keys]
    return [_clear(key) for key in keys if key.references(players) and key.ondelete]


def _clear(key: ForeignKey) -> Delete | Update:
    column: Any = key.parent
    table = column.table
    some = select(*table.primary_key).where(column == bindparam("whose")).limit(bindparam("limit"))
    chosen = tuple_(*table.primary_key).in_(some.correlate(None))
    if key.ondelete == "CASCADE":
        return delete(table).where(chosen)
    return update(table).where(chosen).values({column: None})
