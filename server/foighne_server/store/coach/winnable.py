"""The pool of secret seeds that have been proved winnable."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Select, delete, func, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.views import Draw, Level
from foighne_server.play.coach import GradedDeal, KeptFor, Part
from foighne_server.store.tables import winnable_seeds

_POOL = winnable_seeds.c


async def add(db: AsyncConnection, deals: Iterable[tuple[str, Part]]) -> None:
    rows = [{"seed": seed, **part._asdict()} for seed, part in deals]
    await db.execute(insert(winnable_seeds), rows)


async def take(
    db: AsyncConnection, draw: Draw, level: Level | None, use: KeptFor | None
) -> GradedDeal | None:
    """Removes a deal of this level, or of any. One kept for this use goes only if no other can."""
    if level is None and (deal := await take_ungraded(db, draw)):
        return deal
    allowed: ColumnElement[bool] = _POOL.kept_for.is_(None)
    if use:
        allowed = or_(allowed, _POOL.kept_for == use)
    seeds = select(_POOL.seed).where(_POOL.draw == draw, allowed)
    seeds = seeds.order_by(_POOL.kept_for.is_not(None))
    return await _take_first(
        db, seeds.where(_POOL.level == level) if level else seeds.order_by(func.random())
    )


async def take_ungraded(db: AsyncConnection, draw: Draw) -> GradedDeal | None:
    return await _take_first(
        db, select(_POOL.seed).where(_POOL.draw == draw, _POOL.level.is_(None))
    )


async def counts(db: AsyncConnection) -> dict[Part, int]:
    part = _POOL[Part._fields]
    query = select(*part, func.count()).where(_POOL.level.is_not(None)).group_by(*part)
    return {Part(*row[:-1]): row[-1] for row in await db.execute(query)}


async def _take_first(db: AsyncConnection, seeds: Select[str]) -> GradedDeal | None:
    # The row stays locked until it is deleted, so no other process can deal it too.
    query = seeds.add_columns(_POOL.level).limit(1).with_for_update(skip_locked=True)
    row = (await db.execute(query)).first()
    if row is None:
        return None
    await db.execute(delete(winnable_seeds).where(_POOL.seed == row.seed))
    return GradedDeal(*row)
