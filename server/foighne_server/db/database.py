"""An open database: one writer, and two pools of readers that never block it."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from foighne_server.db import faults
from foighne_server.db.engines import database_url, describe, make_engine, sqlite_path
from foighne_server.db.files import claim
from foighne_server.db.migrate import migrate
from foighne_server.db.writer import Writer
from foighne_server.errors import HostError


@dataclass(frozen=True)
class Database:
    writer: Writer
    readers: AsyncEngine
    reporters: AsyncEngine
    # Whether other processes may be writing too, so that what is in memory can be out of date.
    shared: bool

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """For the quick look-ups that play waits on. Each statement sees the latest commit."""
        return _connect(self.readers)

    def report(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """For queries that may be slow. They have their own pool, so that moves never wait for
        them.
        """
        return _connect(self.reporters)


@asynccontextmanager
async def open_database(setting: str) -> AsyncIterator[Database]:
    url = database_url(setting)
    path = sqlite_path(url)
    async with AsyncExitStack() as stack:
        if path:
            stack.enter_context(claim(path))
        await migrate(url)
        engines = [make_engine(url, purpose) for purpose in ("write", "read", "report")]
        # The writer's engine closes last, since only it can checkpoint SQLite's WAL.
        for engine in engines:
            stack.push_async_callback(engine.dispose)
        try:
            await (await engines[0].connect()).close()
        except faults.FAULTS as fault:
            raise HostError(f"Cannot write to {describe(url)}: {faults.cause_of(fault)}.") from None
        writer = Writer(engines[0])
        stack.push_async_callback(writer.close)
        yield Database(writer, engines[1], engines[2], shared=path is None)


@asynccontextmanager
async def _connect(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    try:
        async with engine.connect() as db:
            yield db
    except faults.FAULTS as fault:
        faults.report(fault)
        raise faults.unavailable() from None
