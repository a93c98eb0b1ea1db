"""Reads a page of a board, with one player's own place."""

import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, Select, and_, bindparam, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board, Entry
from foighne.protocol.views import Player
from foighne_server.store.tables import players, standings

By = Literal["time", "wins"]

# Each is an index's order. The player's id comes last, so that no rank is ever shared.
_ORDER: dict[By, tuple[str, ...]] = {
    "time": ("time_ms", "moves", "best_at", "player"),
    "wins": ("minus_wins", "last_at", "player"),
}
_ON_BOARD = standings.c.board == bindparam("board")
_SIZE = select(func.count()).where(_ON_BOARD)


class Wanted(NamedTuple):
    by: By
    limit: int
    offset: int
    player: str | None


async def read(db: AsyncConnection, board: str, wanted: Wanted) -> Board:
    values = {"board": board, **wanted._asdict()}
    page = await db.execute(_page(wanted.by), values)
    entries = [_entry(rank, row) for rank, row in enumerate(page, wanted.offset + 1)]
    own = (await db.execute(_own_place(wanted.by), values)).first() if wanted.player else None
    if own is None:
        return Board(entries, None, await db.scalar(_SIZE, values) or 0)
    return Board(entries, _entry(own.ahead + 1, own), own.ahead + 1 + own.behind)


async def read_merged(db: AsyncConnection, boards: list[str], wanted: Wanted) -> Board:
    """Several boards as one. No index holds that order, so it takes time for every row."""
    rows = (await db.execute(_merged(wanted.by), {"boards": boards, **wanted._asdict()})).all()
    entries = [_entry(row.place, row) for row in rows]
    return Board(
        [entry for entry in entries if 0 < entry.rank - wanted.offset <= wanted.limit],
        next((entry for entry in entries if entry.player.id == wanted.player), None),
        entries[-1].rank if entries else 0,
    )


@cache
def _page(by: By) -> Select[Any]:
    # The rows that are skipped are read from the index alone.
    ids = select(standings.c.player).where(_ON_BOARD).order_by(*standings.c[_ORDER[by]])
    page = ids.limit(bindparam("limit")).offset(bindparam("offset")).subquery()
    rows = standings.alias()
    theirs = and_(rows.c.player == page.c.player, rows.c.board == bindparam("board"))
    return _named(rows).join(page, theirs).order_by(*rows.c[_ORDER[by]])


@cache
def _own_place(by: By) -> Select[Any]:
    mine = standings.alias("mine")

    def count(compare: Callable[[Any, Any], ColumnElement[bool]]) -> ColumnElement[int]:
        # A count for each tie-break is a plain run of the index: far quicker than OR or RANK.
        counts: list[ColumnElement[int]] = []
        tied = _SIZE
        for name in _ORDER[by]:
            counts.append(tied.where(compare(standings.c[name], mine.c[name])).scalar_subquery())
            tied = tied.where(standings.c[name] == mine.c[name])
        return reduce(operator.add, counts)

    return (
        _named(mine)
        .add_columns(count(operator.lt).label("ahead"), count(operator.gt).label("behind"))
        .where(mine.c.player == bindparam("player"), mine.c.board == bindparam("board"))
    )


@cache
def _merged(by: By) -> Select[Any]:
    """The page, the player's own row, and the last row, whose place is the board's size."""
    row = standings.c
    parts = (
        select(
            *row["player", "time_ms", "moves", "best_at", "kind", "game"],
            func.sum(row.minus_wins).over(partition_by=row.player).label("minus_wins"),
            func.max(row.last_at).over(partition_by=row.player).label("last_at"),
            func.row_number()
            .over(partition_by=row.player, order_by=tuple(row[_ORDER["time"]]))
            .label("nth"),
        )
        .where(row.board.in_(bindparam("boards", expanding=True)))
        .subquery()
    )
    place = func.row_number().over(order_by=tuple(parts.c[_ORDER[by]])).label("place")
    whole = select(parts, place, func.count().over().label("size")).where(parts.c.nth == 1)
    placed = whole.subquery()
    on_page = (placed.c.place - bindparam("offset")).between(1, bindparam("limit"))
    is_mine = placed.c.player == bindparam("player")
    return (
        _named(placed)
        .where(or_(on_page, is_mine, placed.c.place == placed.c.size))
        .order_by(placed.c.place)
    )


def _named(rows: FromClause) -> Select[Any]:
    return select(rows, players.c.name).join_from(rows, players, players.c.id == rows.c.player)


def _entry(rank: int, row: Row[Any]) -> Entry:
    player = Player(row.player, row.name)
    return Entry(rank, player, -row.minus_wins, row.time_ms, row.moves, row.kind, row.game)
