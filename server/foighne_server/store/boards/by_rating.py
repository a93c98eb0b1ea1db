"""A mode's board of ratings. It names no game, as that would give away a duel's seed."""

from collections.abc import Sequence
from itertools import starmap

from sqlalchemy import Row, Select, func, select, text, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board, Entry
from foighne.protocol.views import Player
from foighne_server.play.ratings import RECENT_MS, SURE_DEVIATION
from foighne_server.store.boards.audience import includes
from foighne_server.store.boards.pages import PageRequest
from foighne_server.store.players import PLAYER
from foighne_server.store.tables import AWAITING_RELEASE, Columns, players, ratings, results

_ORDER = ratings.c["rating", "player"]
# As on the other boards, a win that is too fast for a person earns no place until released.
_HELD = select(results.c.player).where(text(AWAITING_RELEASE), results.c.kind == "duel")


async def read(db: AsyncConnection, draw: int, wall: int, request: PageRequest) -> Board:
    """Recent players whose rating is sure, best first. Its counts scan the mode's ratings."""
    rows: Select[*Columns] = (
        select(*PLAYER, *ratings.c["rating", "wins", "duels"])
        .join_from(ratings, players)
        .where(ratings.c.draw == draw, ratings.c.deviation <= SURE_DEVIATION)
        .where(ratings.c.last_at > wall - RECENT_MS, ratings.c.player.not_in(_HELD))
        .where(includes(*request.audience))
    )
    if request.audience.group is not None:
        return _ranked_here((await db.execute(rows)).all(), request)
    count = rows.with_only_columns(func.count())
    me = None
    if own := (await db.execute(rows.where(ratings.c.player == request.player))).first():
        ahead = await db.scalar(count.where(tuple_(*_ORDER) > (own.rating, own.id)))
        me = _entry((ahead or 0) + 1, own)
    best_first = rows.order_by(*(key.desc() for key in _ORDER))
    page = await db.execute(best_first.limit(request.limit).offset(request.offset))
    entries = [_entry(rank, row) for rank, row in enumerate(page, request.offset + 1)]
    return Board(entries, me, await db.scalar(count) or 0)


def _ranked_here(rows: Sequence[Row[*Columns]], request: PageRequest) -> Board:
    """For a group, whose few rows the database would find by walking everyone's in order."""
    best_first = sorted(rows, key=lambda row: (row.rating, row.id), reverse=True)
    ranked = list(enumerate(best_first, 1))
    me = next((_entry(rank, row) for rank, row in ranked if row.id == request.player), None)
    page = ranked[request.offset : request.offset + request.limit]
    return Board(list(starmap(_entry, page)), me, len(rows))


def _entry(rank: int, row: Row[*Columns]) -> Entry:
    player = Player(row.id, row.name, row.bot)
    return Entry(rank, player, row.wins, 0, 0, "duel", None, rating=row.rating, duels=row.duels)
