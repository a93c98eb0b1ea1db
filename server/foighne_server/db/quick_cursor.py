"""A cursor that runs each statement in one round trip to aiosqlite's thread.

SQLAlchemy would make four: to open a cursor, execute, fetch and close. They cost more than a small
statement does. All rows are fetched at once, so this does not suit streaming.
"""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Self

import aiosqlite
from sqlalchemy import event
from sqlalchemy.ext.asyncio import AsyncEngine


class QuickCursor:
    """As much of aiosqlite's cursor as SQLAlchemy uses."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        await self._run(sqlite3.Connection.execute, sql, values)

    async def executemany(self, sql: str, values: Sequence[Any]) -> None:
        await self._run(sqlite3.Connection.executemany, sql, values)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    async def _run(self, run: Callable[..., sqlite3.Cursor], sql: str, values: Any) -> None:
        def whole_statement() -> None:
            cursor = run(self._connection._conn, sql, values)
            self._rows, self.description = cursor.fetchall(), cursor.description
            self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid

        # aiosqlite has no public way to run a function on its thread, so its version is capped.
        await self._connection._execute(whole_statement)  # type: ignore[no-untyped-call]


def use_quick_cursors(engine: AsyncEngine) -> None:
    @event.listens_for(engine.sync_engine, "connect")
    def replace_cursor(connection: Any, _record: object) -> None:
        driver = connection.driver_connection
        driver.cursor = lambda: QuickCursor(driver)
