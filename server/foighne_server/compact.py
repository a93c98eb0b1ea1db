"""Shrinks a database. Left alone, it reuses its free space but never gives any back."""

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne_server.db import faults, files
from foighne_server.db.database import open_database
from foighne_server.db.dialects import is_sqlite
from foighne_server.db.engines import database_url, describe, make_engine, sqlite_path
from foighne_server.errors import HostError
from foighne_server.jobs.packing import pack_closed_games

_FAILURES: tuple[type[Exception], ...] = (*faults.FAULTS, Refusal)
_SQLITE_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_POSTGRES_SIZE = "SELECT pg_database_size(current_database())"


async def compact_database(setting: str) -> tuple[int, int]:
    """Returns its size in bytes before and after. Raises HostError. Stopping it loses nothing."""
    url = database_url(setting)
    if path := sqlite_path(url):
        files.require_database(path)
    # VACUUM cannot run in a transaction, nor within the writer's time limit.
    engine = make_engine(url, "migrate").execution_options(isolation_level="AUTOCOMMIT")
    try:
        async with open_database(setting) as database, engine.connect() as db:
            before = await _size(db)
            await pack_closed_games(database)
            await db.exec_driver_sql("VACUUM" if is_sqlite(db) else "VACUUM FULL")
            return before, await _size(db)
    except _FAILURES as fault:
        raise HostError(f"Cannot compact {describe(url)}: {faults.cause_of(fault)}.") from None
    finally:
        await engine.dispose()


async def _size(db: AsyncConnection) -> int:
    size = await db.exec_driver_sql(_SQLITE_SIZE if is_sqlite(db) else _POSTGRES_SIZE)
    return int(size.scalar_one())
