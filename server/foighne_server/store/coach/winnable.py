"""The pool of secret seeds that have been proved winnable."""

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.store.tables import winnable_seeds


async def add(db: AsyncConnection, seed: str, draw: int) -> None:
    await db.execute(insert(winnable_seeds), {"seed": seed, "draw": draw})


async def take(db: AsyncConnection, draw: int) -> str | None:
    seed = winnable_seeds.c.seed
    one = select(seed).where(winnable_seeds.c.draw == draw).limit(1)
    one = one.with_for_update(skip_locked=True).correlate(None)
    query = delete(winnable_seeds).where(seed == one.scalar_subquery()).returning(seed)
    taken: str | None = await db.scalar(query)
    return taken


async def counts(db: AsyncConnection) -> dict[int, int]:
    query = select(winnable_seeds.c.draw, func.count()).group_by(winnable_seeds.c.draw)
    return {1: 0, 3: 0} | {row[0]: row[1] for row in await db.execute(query)}
