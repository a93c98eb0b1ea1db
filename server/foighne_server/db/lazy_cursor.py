"""A cursor for the writer's SQLite connection that makes fewer trips to aiosqlite's thread.

aiosqlite's own takes a trip to open and another to close, for every statement. On a busy server
each trip waits for the GIL, and everyone's moves wait for the writer.
"""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class LazyCursor:
    """Opens the real cursor in the same trip that runs its statement."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._cursor: aiosqlite.Cursor | None = None

    def __getattr__(self, name: str) -> Any:
        """Passes `fetchall`, `rowcount` and the like on to the real cursor."""
        return getattr(self._cursor, name)

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._cursor = await self._connection.execute(sql, parameters)

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        self._cursor = await self._connection.executemany(sql, parameters)

    async def close(self) -> None:
        """Does nothing: SQLAlchemy reads every row at once, which ends the statement.

        A reading connection cannot use this class. Its request may be cancelled before the rows
        are read, which would leave the statement open.
        """
