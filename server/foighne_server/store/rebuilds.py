"""The steps by which a player's statistics and board rows are rebuilt from their results.

A request is saved with the change that calls for it, so it outlives a crash. Each has a new
ticket, and a step saves nothing if its ticket has been replaced, as what it worked out is then
out of date.
"""

from collections.abc import Sequence
from datetime import tzinfo
from itertools import product
from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Select, bindparam, delete, insert, or_, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.views import DRAWS, HOUSE_RULES
from foighne_server.db.dialects import upsert
from foighne_server.play.boards import Listing
from foighne_server.play.games.ranking import Result
from foighne_server.play.ids import new_id
from foighne_server.play.statistics import Recount
from foighne_server.store.boards.audience import LISTING
from foighne_server.store.results import STORED, result_from
from foighne_server.store.tables import (
    Columns,
    level_stats,
    players,
    rebuilds,
    results,
    stats,
    variant_stats,
)

# Results are numbered in a series for each draw mode and variant.
_SERIES = list(product(DRAWS, ("standard", *HOUSE_RULES)))
# The number and game of the last result that has been read in each series.
Cursor = dict[str, int | str]
START: Cursor = {
    f"{name}_{draw}_{variant}": first
    for draw, variant in _SERIES
    for name, first in (("number", -1), ("game", ""))
}


class Request(NamedTuple):
    player: str
    ticket: str
    listing: Listing


def _next_in_series(draw: int, variant: str) -> Select[*Columns]:
    row = results.c
    number = bindparam(f"number_{draw}_{variant}", type_=row.number.type)
    game = bindparam(f"game_{draw}_{variant}", type_=row.game.type)
    query = select(*STORED, row.number).where(
        *(row.player == bindparam("player"), row.draw == draw, row.variant == variant),
        row.number >= number,
        or_(row.number > number, row.game > game),
    )
    return select(query.order_by(row.number, row.game).limit(bindparam("limit")).subquery())


_NEXT = union_all(*(_next_in_series(*series) for series in _SERIES)).order_by("number", "game")
_PENDING = select(rebuilds, LISTING).join_from(rebuilds, players).where(~players.c.erased)
_OF_PLAYER = _PENDING.where(rebuilds.c.player == bindparam("player"))


async def request(db: AsyncConnection, player: str) -> None:
    """Call it in the transaction that changes a player's listing, or a result of theirs."""
    await request_all(db, [player])


async def request_all(db: AsyncConnection, ids: Sequence[str]) -> None:
    new = upsert(db, rebuilds).values([{"player": player, "ticket": new_id()} for player in ids])
    renewed = {"ticket": new.excluded.ticket}
    await db.execute(new.on_conflict_do_update(index_elements=["player"], set_=renewed))


async def pending(db: AsyncConnection, player: str) -> Request | None:
    row = (await db.execute(_OF_PLAYER, {"player": player})).first()
    return Request(*row) if row else None


async def waiting(db: AsyncConnection) -> list[str]:
    return list(await db.scalars(_PENDING))


async def results_after(
    db: AsyncConnection, player: str, cursor: Cursor, limit: int, zone: tzinfo
) -> tuple[list[Result], Cursor]:
    """Up to `limit` more results from each series, and the cursor that follows them."""
    rows = (await db.execute(_NEXT, cursor | {"player": player, "limit": limit})).all()
    found = [result_from(row, zone) for row in rows]
    cursor = dict(cursor)
    for result, row in zip(found, rows, strict=True):
        series = f"{result.draw}_{result.variant}"
        cursor[f"number_{series}"], cursor[f"game_{series}"] = row[-1], result.game
    return found, cursor


async def complete(db: AsyncConnection, player: str, recount: Recount) -> None:
    """Saves the player's statistics, and ends their request."""
    await drop_statistics(db, [player])
    for (draw, variant, level), figures in recount.figures.items():
        table = level_stats if level else stats if variant == "standard" else variant_stats
        key = {"player": player, "draw": draw, "variant": variant, "level": level}
        row = {name: value for name, value in key.items() if name in table.c} | asdict(figures)
        await db.execute(insert(table), row)
    await db.execute(delete(rebuilds).where(rebuilds.c.player == player))


async def drop_statistics(db: AsyncConnection, ids: Sequence[str]) -> None:
    for table in (stats, level_stats, variant_stats):
        await db.execute(delete(table).where(table.c.player.in_(ids)))
