"""Whether the database can be played on."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.database import Database
from foighne_server.store.tables import players


async def check_health(database: Database) -> None:
    """Raises `unavailable` unless the database can be read and written."""
    async with database.read() as db:
        await db.execute(select(players.c.id).limit(1))
    # Only a write can clear `failing`, and a load balancer sends an unhealthy server none.
    if database.writer.failing:
        await database.writer.run(_rewrite_a_row)


async def _rewrite_a_row(db: AsyncConnection) -> None:
    anyone = select(players.c.id).limit(1).correlate(None).scalar_subquery()
    await db.execute(
        update(players).where(players.c.id == anyone).values(seen_at=players.c.seen_at + 1)
    )
