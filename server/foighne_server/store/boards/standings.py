"""Writes the boards' rows. The caller must have called `results.lock` for the player."""

from collections.abc import Iterable, Sequence

from sqlalchemy import and_, bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.boards import Standing, boards_reached, with_win
from foighne_server.play.games.ranking import Result
from foighne_server.store.boards import rank_buckets
from foighne_server.store.tables import standings

_THESE = and_(
    standings.c.player == bindparam("player"),
    standings.c.board.in_(bindparam("boards", expanding=True)),
)
_ROWS = select(*standings.c[Standing._fields])
_READ = _ROWS.where(_THESE)
_DROP = delete(standings).where(_THESE)
_ADD = insert(standings)


async def add_win(db: AsyncConnection, result: Result) -> None:
    if boards := boards_reached(result):
        key = {"player": result.player, "boards": boards}
        before = {row.board: Standing._make(row) for row in await db.execute(_READ, key)}
        if before:
            await db.execute(_DROP, key)
        after = [with_win(before.get(board), board, result) for board in boards]
        await _add(db, after, before.values())


async def replace(db: AsyncConnection, players: Sequence[str], rows: list[Standing]) -> None:
    theirs = standings.c.player.in_(players)
    before = list(map(Standing._make, await db.execute(_ROWS.where(theirs))))
    await db.execute(delete(standings).where(theirs))
    await _add(db, rows, before)


async def players_after(db: AsyncConnection, player: str, limit: int) -> list[str]:
    """The next ids, in order, of players who are on any board."""
    query = select(standings.c.player).distinct().where(standings.c.player > player)
    return list(await db.scalars(query.order_by(standings.c.player).limit(limit)))


async def _add(db: AsyncConnection, rows: list[Standing], dropped: Iterable[Standing]) -> None:
    rank_buckets.recount(db, dropped, rows)
    if rows:
        await db.execute(_ADD, [row._asdict() for row in rows])
