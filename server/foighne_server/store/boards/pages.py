"""Reads a page of a board, with one player's own ranked."""

import operator
from functools import cache, reduce
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    FromClause,
    Row,
    Select,
    Text,
    and_,
    bindparam,
    cast,
    func,
    select,
    true,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board, Entry
from foighne.protocol.views import Player
from foighne_server.play.boards import By, Standing, merged
from foighne_server.store.tables import Columns, players, rank_buckets, standings

# Each matches an index. The player's id comes last, so that no rank is ever shared.
_ORDER: dict[By, tuple[str, ...]] = {
    "time": ("time_ms", "moves", "best_at", "player"),
    "wins": ("minus_wins", "last_at", "player"),
}
_ON_BOARD = standings.c.board == bindparam("board")
_ON_BOARDS = standings.c.board.in_(bindparam("boards", expanding=True))
_BUCKETS = and_(
    rank_buckets.c.board == bindparam("board"), rank_buckets.c.ranked_by == bindparam("by")
)
_START = rank_buckets.c.key1, rank_buckets.c.key2
_SIZE = select(func.coalesce(func.sum(rank_buckets.c.players), 0)).where(_BUCKETS)


def _named(rows: FromClause) -> Select[*Columns]:
    return select(rows, players.c.name).join_from(rows, players, players.c.id == rows.c.player)


_PARTS = _named(standings).where(
    _ON_BOARDS, standings.c.player.in_(bindparam("players", expanding=True))
)


class PageRequest(NamedTuple):
    by: By
    limit: int
    offset: int
    player: str | None


async def read(db: AsyncConnection, board: str, request: PageRequest) -> Board:
    by, limit, offset, player = request
    values = {"board": board, "by": by, "player": player}
    own = (await db.execute(_own_rank(by), values)).first() if player else None
    me = _entry(own.ahead + 1, own, own.name) if own else None
    size = own.size if own else await db.scalar(_SIZE, values) or 0
    limit = min(limit, size - offset)
    if limit <= 0:
        return Board([], me, size)
    # OFFSET scans the rows that it skips, so a page in the second half is read from the end.
    from_end = offset > size // 2
    skip = size - offset - limit if from_end else offset
    page = await db.execute(_page(by, from_end), {"board": board, "limit": limit, "skip": skip})
    return Board([_entry(n, row, row.name) for n, row in enumerate(page, offset + 1)], me, size)


async def why_left_out(db: AsyncConnection, player: str) -> Literal["hidden", "unlisted"] | None:
    """`hidden` comes first, since listing themselves again would not give such a player a place."""
    query = select(players.c.hidden, players.c.listed).where(players.c.id == player)
    hidden, listed = (await db.execute(query)).first() or (False, True)
    return "hidden" if hidden else None if listed else "unlisted"


async def read_merged(db: AsyncConnection, boards: list[str], request: PageRequest) -> Board:
    """Reads several boards as one. No index has that order, so every row of them is scanned."""
    ranks = (
        await db.execute(_merged_ranks(request.by), {"boards": boards, **request._asdict()})
    ).all()
    on_page = [ranked.player for ranked in ranks]
    rows: dict[str, Standing] = {}
    names = {}
    for *part, name in await db.execute(
        _PARTS, {"boards": boards, "players": [*on_page, request.player]}
    ):
        row = Standing(*part)
        rows[row.player] = merged(rows[row.player], row) if row.player in rows else row
        names[row.player] = name

    def entry(rank: int, player: str | None) -> Entry | None:
        return _entry(rank, rows[player], names[player]) if player in rows else None

    entries = [entry(rank, player) for rank, player in enumerate(on_page, request.offset + 1)]
    size, ahead, _ = ranks[0]
    return Board(list(filter(None, entries)), entry(ahead + 1, request.player), size)


@cache
def _page(by: By, from_end: bool) -> Select[*Columns]:
    # The subquery selects only ids, so that OFFSET scans the index and not the table.
    order = [column.desc() if from_end else column for column in standings.c[_ORDER[by]]]
    ids = select(standings.c.player).where(_ON_BOARD).order_by(*order)
    page = ids.limit(bindparam("limit")).offset(bindparam("skip")).subquery()
    rows = standings.alias()
    theirs = and_(rows.c.player == page.c.player, rows.c.board == bindparam("board"))
    return _named(rows).join(page, theirs).order_by(*rows.c[_ORDER[by]])


@cache
def _own_rank(by: By) -> Select[*Columns]:
    """Counts those ahead of a player: all of the earlier buckets, and part of the player's own."""
    mine = standings.alias("mine")
    my_keys, keys = mine.c[_ORDER[by]], standings.c[_ORDER[by]]
    begun = select(*_START).where(_BUCKETS, tuple_(*_START) <= tuple_(*my_keys[:2]))
    my_bucket = begun.order_by(*(key.desc() for key in _START)).limit(1).correlate(mine)
    in_earlier_buckets = _SIZE.where(tuple_(*_START) < my_bucket.scalar_subquery())
    # A bucket by wins lies within one number of wins, and one by time spans several times.
    if by == "wins":
        since = my_bucket.with_only_columns(rank_buckets.c.key2).scalar_subquery()
        near = and_(keys[0] == my_keys[0], keys[1].between(since, my_keys[1]))
    else:
        since = my_bucket.with_only_columns(rank_buckets.c.key1).scalar_subquery()
        near = keys[0].between(since, my_keys[0])
    in_my_bucket = select(func.count()).where(_ON_BOARD, near, tuple_(*keys) < tuple_(*my_keys))
    ahead = in_earlier_buckets.scalar_subquery() + in_my_bucket.scalar_subquery()
    return (
        _named(mine)
        .add_columns(ahead.label("ahead"), _SIZE.scalar_subquery().label("size"))
        .where(mine.c.player == bindparam("player"), mine.c.board == bindparam("board"))
    )


@cache
def _merged_ranks(by: By) -> Select[*Columns]:
    """Selects each id on the page, with the board's size and the count ahead of the player."""
    row = standings.c
    keys: list[ColumnElement[Any]] = [func.sum(row.minus_wins), func.max(row.last_at)]
    if by == "time":
        # Join the sort keys as fixed-width text, so that MIN finds a player's best row.
        digits = [cast(cast(row[name], BigInteger) + 10**15, Text) for name in _ORDER[by][:-1]]
        keys = [func.min(reduce(operator.add, digits))]
    labelled = [key.label(f"key{n}") for n, key in enumerate(keys)]
    totals = select(*labelled, row.player).where(_ON_BOARDS).group_by(row.player).cte()
    theirs = totals.alias()
    mine = select(theirs).where(theirs.c.player == bindparam("player")).scalar_subquery()
    ahead = func.count().filter(tuple_(*totals.c) < mine)
    counts = select(func.count().label("size"), ahead.label("ahead")).select_from(totals).subquery()
    ordered = select(totals).order_by(*totals.c)
    page = ordered.limit(bindparam("limit")).offset(bindparam("offset")).subquery()
    both = counts.outerjoin(page, true())
    return select(counts, page.c.player).select_from(both).order_by(*page.c)


def _entry(rank: int, row: Row[*Columns] | Standing, name: str) -> Entry:
    player = Player(row.player, name)
    best = row.time_ms, row.moves, row.kind, row.game, row.level
    return Entry(rank, player, -row.minus_wins, *best)
