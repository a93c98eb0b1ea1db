"""Keeps the count of rows in each rank bucket up to date as a board's rows change.

Most wins fall in the same few buckets. So changes are deferred until just before the commit, and
then written in sorted order: two processes may wait for each other there, but cannot deadlock.
"""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import bindparam, delete
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.dialects import upsert
from foighne_server.db.writer import deferred
from foighne_server.play.boards import RankBucket, Standing, rank_buckets_of
from foighne_server.store.tables import rank_buckets

_DROP_IF_EMPTY = delete(rank_buckets).where(
    *(rank_buckets.c[name] == bindparam(name) for name in RankBucket._fields),
    rank_buckets.c.players == 0,
)


def recount(db: AsyncConnection, removed: Iterable[Standing], added: Iterable[Standing]) -> None:
    changes = deferred(db, _save)
    changes += [(bucket, 1) for row in added for bucket in rank_buckets_of(row)]
    changes += [(bucket, -1) for row in removed for bucket in rank_buckets_of(row)]


async def _save(db: AsyncConnection, gathered: list[tuple[RankBucket, int]]) -> None:
    net: Counter[RankBucket] = Counter()
    for bucket, change in gathered:
        net[bucket] += change
    changes = sorted(net.items())
    if rows := [bucket._asdict() | {"players": n} for bucket, n in changes if n]:
        new = upsert(db, rank_buckets)
        total = {"players": rank_buckets.c.players + new.excluded.players}
        await db.execute(
            new.on_conflict_do_update(index_elements=RankBucket._fields, set_=total), rows
        )
    if shrunk := [bucket._asdict() for bucket, n in changes if n < 0]:
        await db.execute(_DROP_IF_EMPTY, shrunk)
