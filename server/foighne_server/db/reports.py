"""Limits queries that scan the whole database, so that they cannot fill the report pool."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.database import Database

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Query = Callable[[AsyncConnection], Awaitable[A]]


class Reports:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[AsyncConnection]:
        """A connection for one such query at a time, leaving the rest for boards and replays."""
        async with self._lock, self._db.report() as db:
            yield db

    async def in_parallel(self, a: Query[A], b: Query[B], c: Query[C]) -> tuple[A, B, C]:
        """As `exclusive`, for three queries that the database can run on a core each."""
        async with self._lock:
            first, second, third = self._start(a), self._start(b), self._start(c)
            # If one fails, keep the lock until the others have returned their connections.
            await asyncio.gather(first, second, third, return_exceptions=True)
            return first.result(), second.result(), third.result()

    def _start(self, query: Query[A]) -> asyncio.Task[A]:
        async def run() -> A:
            async with self._db.report() as db:
                return await query(db)

        return asyncio.create_task(run())
