"""Queries whose time grows with the whole database."""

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
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[AsyncConnection]:
        """They take turns, which leaves a connection free for boards, histories and replays."""
        async with self._turn, self._db.report() as db:
            yield db

    async def side_by_side(self, a: Query[A], b: Query[B], c: Query[C]) -> tuple[A, B, C]:
        """One turn for three queries, which the database can then run on a core each."""
        async with self._turn:
            first, second, third = self._start(a), self._start(b), self._start(c)
            # If one fails, the turn lasts until the others have given their connections back.
            await asyncio.gather(first, second, third, return_exceptions=True)
            return first.result(), second.result(), third.result()

    def _start(self, query: Query[A]) -> asyncio.Task[A]:
        async def run() -> A:
            async with self._db.report() as db:
                return await query(db)

        return asyncio.create_task(run())
