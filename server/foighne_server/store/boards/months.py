"""A month's table of the daily deal, summed from its days' boards."""

from functools import cache

from sqlalchemy import BigInteger, Select, bindparam, cast, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board, Entry
from foighne.protocol.views import Player
from foighne_server.store.boards.audience import includes
from foighne_server.store.boards.pages import PageRequest
from foighne_server.store.players import PLAYER
from foighne_server.store.tables import Columns, players, standings


async def read(db: AsyncConnection, days: list[str], request: PageRequest) -> Board:
    """Ranks by days won, then by total time, then by who got there first. It scans every row."""
    audience = request.audience
    first, last = request.offset + 1, request.offset + request.limit
    values = {"boards": audience.names(days), "group": audience.group, "player": request.player}
    query = _table(audience.bots, audience.group is not None)
    rows = await db.execute(query, values | {"first": first, "last": last})
    board = Board([], None)
    for rank, size, won, time_ms, moves, *player in rows:
        entry = Entry(rank, Player(*player), won, time_ms, moves, "daily", None)
        board.total = size
        if first <= rank <= last:
            board.entries.append(entry)
        if entry.player.id == request.player:
            board.me = entry
    return board


@cache
def _table(bots: bool, in_group: bool) -> Select[*Columns]:
    row = standings.c
    totals = select(
        row.player,
        func.count().label("won"),
        # PostgreSQL's sum of big integers is a decimal.
        cast(func.sum(row.time_ms), BigInteger).label("time_ms"),
        func.sum(row.moves).label("moves"),
        func.max(row.best_at).label("last_at"),
    ).where(row.board.in_(bindparam("boards", expanding=True)))
    shown = includes(bindparam("group") if in_group else None, bots)
    if in_group:
        totals = totals.where(row.player.in_(select(players.c.id).where(shown)))
    summed = totals.group_by(row.player).subquery()
    order = summed.c.won.desc(), *summed.c["time_ms", "last_at", "player"]
    ranked = (
        select(
            func.row_number().over(order_by=order).label("rank"),
            func.count().over().label("size"),
            *summed.c["won", "time_ms", "moves"],
            *PLAYER,
        )
        .join_from(summed, players, players.c.id == summed.c.player)
        .where(shown)
        .subquery()
    )
    on_page = ranked.c.rank.between(bindparam("first"), bindparam("last"))
    # The first row is always fetched, so that an empty page still has the table's size.
    wanted = or_(on_page, ranked.c.rank == 1, ranked.c.id == bindparam("player"))
    return select(ranked).where(wanted).order_by(ranked.c.rank)
