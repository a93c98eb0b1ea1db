"""Keeps the count of rows in each band of a board, as its rows come and go.

Most wins share a few bands. So changes gather until their transaction is about to commit, and are
then written in order: two processes can wait for each other there, but not deadlock.
"""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import bindparam, delete
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.boards import Band, Standing, bands_of
from foighne_server.store.dialects import upsert
from foighne_server.store.tables import bands

_DROP_IF_EMPTY = delete(bands).where(
    *(bands.c[name] == bindparam(name) for name in Band._fields), bands.c.players == 0
)


def begin(db: AsyncConnection) -> None:
    db.info["bands"] = Counter()


def recount(db: AsyncConnection, gone: Iterable[Standing], come: Iterable[Standing]) -> None:
    db.info["bands"].update(band for row in come for band in bands_of(row))
    db.info["bands"].subtract(band for row in gone for band in bands_of(row))


async def save(db: AsyncConnection) -> None:
    changes: list[tuple[Band, int]] = sorted(db.info.pop("bands").items())
    if rows := [band._asdict() | {"players": n} for band, n in changes if n]:
        new = upsert(db, bands)
        total = {"players": bands.c.players + new.excluded.players}
        await db.execute(new.on_conflict_do_update(index_elements=Band._fields, set_=total), rows)
    if shrunk := [band._asdict() for band, n in changes if n < 0]:
        await db.execute(_DROP_IF_EMPTY, shrunk)
