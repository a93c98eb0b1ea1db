"""The few statements that SQLite and PostgreSQL spell differently."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from sqlalchemy import Dialect, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

# SQLite limits the number of values in a statement.
ROWS_PER_INSERT = 256


def is_sqlite(db: AsyncConnection) -> bool:
    return db.dialect.name == "sqlite"


def upsert(db: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if is_sqlite(db) else postgresql.insert(table)


async def insert_rows(
    db: AsyncConnection, table: Table, columns: tuple[str, ...], rows: Sequence[Sequence[object]]
) -> None:
    """Inserts many rows in one statement. `executemany` would run a statement for each row, and
    on SQLite wait for the GIL after each.
    """
    if not is_sqlite(db):
        # In a list, or SQLAlchemy would take each column's array for a row of its own.
        by_column = [tuple(zip(*rows, strict=True))]
        await db.exec_driver_sql(_from_arrays(db.dialect, table, columns), by_column)
        return
    places = f"({', '.join('?' * len(columns))})"
    for first in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[first : first + ROWS_PER_INSERT]
        statement = f"{_insert_into(table, columns)} VALUES {', '.join([places] * len(some))}"
        await db.exec_driver_sql(statement, tuple(chain.from_iterable(some)))


@cache
def _from_arrays(dialect: Dialect, table: Table, columns: tuple[str, ...]) -> str:
    """An array for each column keeps the statement the same for any number of rows."""
    arrays = (f"${n}::{table.c[name].type.compile(dialect)}[]" for n, name in enumerate(columns, 1))
    return f"{_insert_into(table, columns)} SELECT * FROM unnest({', '.join(arrays)})"


@cache
def _insert_into(table: Table, columns: tuple[str, ...]) -> str:
    names = ", ".join(f'"{name}"' for name in columns)
    return f"INSERT INTO {table.name} ({names})"
