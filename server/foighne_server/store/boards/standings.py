"""Writes the boards' rows. The caller must have called `lock_player`.

A player has at most one row for a board, stored under the name that their listing gives it.
"""

from sqlalchemy import and_, bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.boards import (
    Listing,
    Standing,
    boards_reached,
    listed_as,
    plain_name,
    stored_names,
    with_win,
)
from foighne_server.play.games.ranking import Result
from foighne_server.store.boards import rank_buckets
from foighne_server.store.tables import standings

_THEIRS = standings.c.player == bindparam("player")
_THESE = and_(_THEIRS, standings.c.board.in_(bindparam("boards", expanding=True)))
ROW = standings.c[Standing._fields]
_NEXT = select(*ROW).where(_THEIRS, standings.c.board > bindparam("after"))
_NEXT = _NEXT.order_by(standings.c.board).limit(bindparam("limit"))
_DROP = delete(standings).where(_THESE).returning(*ROW)
_ADD = insert(standings)


async def add_win(db: AsyncConnection, result: Result, listing: Listing) -> None:
    if boards := boards_reached(result):
        dropped = await _drop(db, result.player, stored_names(boards))
        before = {plain_name(row.board): row for row in dropped}
        await _add(db, listing, [with_win(before.get(board), board, result) for board in boards])


async def replace(
    db: AsyncConnection, player: str, listing: Listing, boards: list[str], rows: list[Standing]
) -> None:
    """Makes these the player's only rows on these boards."""
    await _drop(db, player, stored_names(boards))
    await _add(db, listing, rows)


async def drop_some(db: AsyncConnection, player: str, limit: int) -> int:
    """Returns how many of the player's rows it deleted."""
    some = await of_player(db, player, "", limit)
    return len(await _drop(db, player, [row.board for row in some]))


async def of_player(db: AsyncConnection, player: str, after: str, limit: int) -> list[Standing]:
    """A player's next rows, as they are stored, in order of their boards' names."""
    rows = await db.execute(_NEXT, {"player": player, "after": after, "limit": limit})
    return list(map(Standing._make, rows))


async def players_after(db: AsyncConnection, player: str, limit: int) -> list[str]:
    """The next ids, in order, of players who are on any board."""
    query = select(standings.c.player).distinct().where(standings.c.player > player)
    return list(await db.scalars(query.order_by(standings.c.player).limit(limit)))


async def _drop(db: AsyncConnection, player: str, names: list[str]) -> list[Standing]:
    if not names:
        return []
    dropped = list(
        map(Standing._make, await db.execute(_DROP, {"player": player, "boards": names}))
    )
    rank_buckets.recount(db, dropped, [])
    return dropped


async def _add(db: AsyncConnection, listing: Listing, rows: list[Standing]) -> None:
    if rows := [listed_as(row, listing) for row in rows]:
        rank_buckets.recount(db, [], rows)
        await db.execute(_ADD, [row._asdict() for row in rows])
