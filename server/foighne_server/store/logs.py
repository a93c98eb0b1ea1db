"""A game's log in its two forms: rows while it is played, and one packed value once it is over."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any

from msgspec import json
from sqlalchemy import (
    ColumnElement,
    Row,
    Text,
    bindparam,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.games.game import Action
from foighne_server.play.games.packing import unpack
from foighne_server.store.tables import AWAITING_PACKING, actions, games, packed_logs, races

_ACTIONS = json.Decoder(list[Action])
_FIELDS = [actions.c[name] for name in Action._fields]
# The rows come as one JSON text. SQLite's thread would otherwise wait for the GIL at every row.
_AS_JSON: dict[str, ColumnElement[Any]] = {
    "sqlite": func.json_group_array(func.json_array(*_FIELDS)),
    "postgresql": cast(func.json_agg(func.json_build_array(*_FIELDS)), Text),
}
_NEW = actions.c.game == games.c.id, actions.c.seq > bindparam("after", 0)
_PACKED = select(packed_logs.c.log).where(packed_logs.c.game == games.c.id).scalar_subquery()
# By dialect, the columns that add its log to a query of `games`: the rows with a `seq` above the
# parameter `after`, and the packed value. In two statements, a log being packed could be missed.
LOG_COLUMNS = {
    dialect: (select(rows).where(*_NEW).scalar_subquery().label("rows"), _PACKED.label("log"))
    for dialect, rows in _AS_JSON.items()
}


def actions_in(row: Row[Any], after: int = 0) -> Iterator[Action]:
    """The actions in a row that has a game's `id` and the LOG_COLUMNS, read with this `after`."""
    if row.log is not None:
        return islice(unpack(row.id, row.log), after, None)
    return iter(sorted(_ACTIONS.decode(row.rows or "[]"), key=attrgetter("seq")))


async def read(db: AsyncConnection, ids: Sequence[str]) -> list[Row[Any]]:
    """For `actions_in`, a row for each of these games that exists."""
    query = select(games.c.id, *LOG_COLUMNS[db.dialect.name]).where(games.c.id.in_(ids))
    return list(await db.execute(query))


async def to_pack(db: AsyncConnection, after: str, limit: int) -> list[Row[str, int]]:
    """The ids of the next closed games that are not packed yet, each with its log's length."""
    # A race reads its racers' progress from their rows, until it is over.
    is_racing = exists().where(races.c.id == games.c.race, races.c.status != "over")
    length = select(func.max(actions.c.seq)).where(actions.c.game == games.c.id).scalar_subquery()
    query = select(games.c.id, func.coalesce(length, 0))
    query = query.where(text(AWAITING_PACKING), games.c.id > after, ~is_racing)
    return list(await db.execute(query.order_by(games.c.id).limit(limit)))


async def save_packed(db: AsyncConnection, logs: dict[str, bytes]) -> int:
    """Puts packed logs in place of their rows, and returns how many.

    It skips a game that has been erased, or packed by another process, since its log was read.
    """
    claim = update(games).where(games.c.id.in_(logs), ~games.c.packed).values(packed=True)
    ids = list(await db.scalars(claim.returning(games.c.id)))
    if ids:
        await db.execute(insert(packed_logs).values([{"game": i, "log": logs[i]} for i in ids]))
        await db.execute(delete(actions).where(actions.c.game.in_(ids)))
    return len(ids)
