"""Moves a SQLite database to PostgreSQL: every table of the schema, in one transaction."""

from contextlib import AsyncExitStack
from pathlib import Path

from sqlalchemy import URL, MetaData, Table, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db import faults, files
from foighne_server.db.engines import database_url, describe, make_engine
from foighne_server.db.migrate import migrate
from foighne_server.errors import HostError

ROWS_PER_INSERT = 5_000


async def move_to_postgres(path: Path, target: URL, metadata: MetaData) -> dict[str, int]:
    """Returns each table's row count. The file is left intact, and no server may be using it."""
    files.require_database(path)
    source = database_url(str(path))
    async with AsyncExitStack() as stack:
        stack.enter_context(files.claim(path))
        await migrate(source)
        await migrate(target)
        reader, writer = make_engine(source, "migrate"), make_engine(target, "migrate")
        stack.push_async_callback(reader.dispose)
        stack.push_async_callback(writer.dispose)
        try:
            async with reader.connect() as old, writer.begin() as new:
                await _lock_empty(new, metadata, describe(target))
                return {t.name: await _copy(t, old, new) for t in metadata.sorted_tables}
        except faults.FAULTS as fault:
            raise HostError(f"Nothing was moved: {faults.cause_of(fault)}.") from None


async def _lock_empty(new: AsyncConnection, metadata: MetaData, name: str) -> None:
    """Locks every table, so that the target is still empty when it is filled."""
    for table in metadata.sorted_tables:
        await new.exec_driver_sql(f'LOCK TABLE "{table.name}" IN EXCLUSIVE MODE')
        if (await new.execute(select(table).limit(1))).first():
            raise HostError(f"{name} already holds data ({table.name}). Use an empty database.")


async def _copy(table: Table, old: AsyncConnection, new: AsyncConnection) -> int:
    async with old.stream(select(table)) as rows:
        async for piece in rows.partitions(ROWS_PER_INSERT):
            await new.execute(insert(table), [row._asdict() for row in piece])
    count = select(func.count()).select_from(table)
    wanted, found = await old.scalar(count), await new.scalar(count)
    if wanted != found:
        raise HostError(f"Nothing was moved: {table.name} has {wanted} rows, and {found} arrived.")
    if (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        await new.execute(select(func.setval(sequence, func.max(serial))))
    await new.exec_driver_sql(f'ANALYZE "{table.name}"')
    return found or 0
