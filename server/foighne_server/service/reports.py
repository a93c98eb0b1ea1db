"""Queries whose time grows with the whole database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.store.database import Database


class Reports:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[AsyncConnection]:
        """They take turns, which leaves a connection free for boards, histories and replays."""
        async with self._turn, self._db.report() as db:
            yield db
