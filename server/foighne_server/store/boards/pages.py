"""Reads a page of a board, with one player's own ranked."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Literal, NamedTuple

from sqlalchemy import FromClause, Row, Select, and_, bindparam, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board, Entry
from foighne.protocol.views import Player
from foighne_server.play.boards import Audience, By, Standing
from foighne_server.store.boards.audience import departed, includes
from foighne_server.store.tables import Columns, players, rank_buckets, standings

# Each matches an index. The player's id comes last, so that no rank is ever shared.
ORDER: dict[By, tuple[str, ...]] = {
    "time": ("time_ms", "moves", "best_at", "player"),
    "wins": ("minus_wins", "last_at", "player"),
}
_ON_BOARD = standings.c.board == bindparam("board")
_NOT_GONE = standings.c.player.not_in(bindparam("gone", expanding=True))
_BUCKETS = and_(
    rank_buckets.c.board == bindparam("board"), rank_buckets.c.ranked_by == bindparam("by")
)
_START = rank_buckets.c.key1, rank_buckets.c.key2
_FLAGS = select(*players.c["hidden", "listed"]).where(players.c.id == bindparam("player"))
_SIZE = select(func.coalesce(func.sum(rank_buckets.c.players), 0)).where(_BUCKETS)


def named(rows: FromClause) -> Select[*Columns]:
    query = select(rows, *players.c["name", "bot"])
    return query.join_from(rows, players, players.c.id == rows.c.player)


class PageRequest(NamedTuple):
    by: By
    limit: int
    offset: int
    player: str | None
    audience: Audience


async def read(db: AsyncConnection, board: str, request: PageRequest) -> Board:
    """Reads a public board, in a time that does not grow with its length."""
    by, limit, offset, player, audience = request
    (board,) = audience.names([board])
    values = {"board": board, "by": by, "player": player}
    gone = {row.player: row[:-1] for row in await db.execute(_departed(by, audience.bots), values)}
    me = own = None
    if player and player not in gone:
        own = (await db.execute(_own_rank(by), values)).first()
    if own:
        keys = tuple(getattr(own, name) for name in ORDER[by])
        me = _entry(own.ahead + 1 - sum(theirs < keys for theirs in gone.values()), own)
    size = (own.size if own else await db.scalar(_SIZE, values) or 0) - len(gone)
    limit = min(limit, size - offset)
    if limit <= 0:
        return Board([], me, size)
    # OFFSET scans the rows that it skips, so a page in the second half is read from the end.
    from_end = offset > size // 2
    skip = size - offset - limit if from_end else offset
    window = {"board": board, "limit": limit, "skip": skip, "gone": list(gone)}
    page = await db.execute(_page(by, from_end, bool(gone)), window)
    return Board([_entry(rank, row) for rank, row in enumerate(page, offset + 1)], me, size)


async def read_in_group(db: AsyncConnection, board: str, request: PageRequest) -> Board:
    """Reads a group's board. It has so few rows that they are ranked here."""
    by, limit, offset, player, audience = request
    values = {"boards": audience.names([board]), "group": audience.group}
    rows = sorted(await db.execute(_in_group(audience.bots), values), key=_sort_key(by))
    page = [_entry(n, row) for n, row in enumerate(rows[offset : offset + limit], offset + 1)]
    me = next((_entry(n, row) for n, row in enumerate(rows, 1) if row[0] == player), None)
    return Board(page, me, len(rows))


async def why_left_out(db: AsyncConnection, player: str) -> Literal["hidden", "unlisted"] | None:
    """`hidden` comes first, since listing themselves again would not give such a player a place."""
    hidden, listed = (await db.execute(_FLAGS, {"player": player})).first() or (False, True)
    return "hidden" if hidden else None if listed else "unlisted"


@cache
def _page(by: By, from_end: bool, any_gone: bool) -> Select[*Columns]:
    # The subquery selects only ids, so that OFFSET scans the index and not the table.
    order = [column.desc() if from_end else column for column in standings.c[ORDER[by]]]
    ids = select(standings.c.player).where(_ON_BOARD).order_by(*order)
    # SQLite checks even an empty list at every row that OFFSET skips, which slows a deep page.
    if any_gone:
        ids = ids.where(_NOT_GONE)
    page = ids.limit(bindparam("limit")).offset(bindparam("skip")).subquery()
    rows = standings.alias()
    theirs = and_(rows.c.player == page.c.player, rows.c.board == bindparam("board"))
    return named(rows).join(page, theirs).order_by(*rows.c[ORDER[by]])


@cache
def _own_rank(by: By) -> Select[*Columns]:
    """Counts those ahead of a player: all of the earlier buckets, and part of the player's own."""
    mine = standings.alias("mine")
    my_keys, keys = mine.c[ORDER[by]], standings.c[ORDER[by]]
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
        named(mine)
        .add_columns(ahead.label("ahead"), _SIZE.scalar_subquery().label("size"))
        .where(mine.c.player == bindparam("player"), mine.c.board == bindparam("board"))
    )


@cache
def _in_group(bots: bool) -> Select[*Columns]:
    query = named(standings).where(standings.c.board.in_(bindparam("boards", expanding=True)))
    return query.where(includes(bindparam("group"), bots))


def _sort_key(by: By) -> Callable[[Row[*Columns]], tuple[int | str, ...]]:
    """By position, as a row is slow to find a column by its name."""
    return itemgetter(*map(standings.c.keys().index, ORDER[by]))


@cache
def _departed(by: By, bots: bool) -> Select[*Columns]:
    """Selects the sort keys of the rows that are still on a board but must not be shown."""
    row = standings.c
    # Selecting a column that no index has makes SQLite look these few up by the primary key.
    return select(*row[ORDER[by]], row.game).where(_ON_BOARD, departed(row.player, bots))


def entry_of(rank: int, row: Standing, player: Player) -> Entry:
    best = row.time_ms, row.moves, row.kind, row.game, row.level
    return Entry(rank, player, -row.minus_wins, *best)


def _entry(rank: int, row: Row[*Columns]) -> Entry:
    """From a row that `named` selects."""
    size = len(Standing._fields)
    standing = Standing._make(row[:size])
    return entry_of(rank, standing, Player(standing.player, *row[size : size + 2]))
