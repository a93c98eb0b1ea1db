"""The few statements that SQLite and PostgreSQL spell differently."""

from sqlalchemy import Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection


def is_sqlite(db: AsyncConnection) -> bool:
    return db.dialect.name == "sqlite"


def upsert(db: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if is_sqlite(db) else postgresql.insert(table)
