"""Keeps the count of rows in each band of a board, as its rows come and go."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from sqlalchemy import Executable, bindparam, delete, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.boards import Band, Standing, bands_of
from foighne_server.store.dialects import is_sqlite
from foighne_server.store.tables import bands

# Most wins share a few bands, so two processes that took them row by row would often deadlock.
_LOCK = select(func.pg_advisory_xact_lock(int.from_bytes(b"bands")))
_DROP_IF_EMPTY = delete(bands).where(
    *(bands.c[name] == bindparam(name) for name in Band._fields), bands.c.players == 0
)


async def recount(db: AsyncConnection, gone: Iterable[Standing], come: Iterable[Standing]) -> None:
    changes = Counter(band for row in come for band in bands_of(row))
    changes.subtract(band for row in gone for band in bands_of(row))
    if rows := [band._asdict() | {"players": n} for band, n in changes.items() if n]:
        if not is_sqlite(db):
            await db.execute(_LOCK)
        await db.execute(_adding(is_sqlite(db)), rows)
    if shrunk := [band._asdict() for band, n in changes.items() if n < 0]:
        await db.execute(_DROP_IF_EMPTY, shrunk)


@cache
def _adding(on_sqlite: bool) -> Executable:
    new = sqlite.insert(bands) if on_sqlite else postgresql.insert(bands)
    total = {"players": bands.c.players + new.excluded.players}
    return new.on_conflict_do_update(index_elements=Band._fields, set_=total)
