"""Named values that the server keeps between runs, such as its last time zone."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.dialects import upsert
from foighne_server.store.tables import facts


async def read(db: AsyncConnection, name: str) -> str | None:
    value: str | None = await db.scalar(select(facts.c.value).where(facts.c.name == name))
    return value


async def write(db: AsyncConnection, name: str, value: str) -> None:
    statement = upsert(db, facts).values(name=name, value=value)
    await db.execute(
        statement.on_conflict_do_update(index_elements=facts.primary_key, set_={"value": value})
    )
