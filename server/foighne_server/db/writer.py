"""Group commit: one task saves everyone's writes in shared transactions, then answers each."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from foighne.protocol.errors import Refusal
from foighne_server.db import faults
from foighne_server.db.dialects import is_sqlite

T = TypeVar("T")
# A job may be run again if its batch is rolled back, so it changes nothing outside the database.
Job = Callable[[AsyncConnection], Awaitable[T]]
# Saves many rows at once, and may be run again too. Its first statement must be a write.
BulkSave = Callable[[AsyncConnection, list[T]], Awaitable[None]]

# A commit costs about the same for one write as for fifty. So after a batch of BUSY_BATCH writes
# or more, the writer waits for the next batch to grow.
GATHER_SECONDS = 0.008
BUSY_BATCH = 3
MAX_BATCH = 1000
MAX_WAITING = 20_000
DEADLOCK = "40P01"


class Write(Struct):
    """One caller's part of a batch: either a job, or a row for a bulk save."""

    saved: asyncio.Future[Any]
    job: Job[Any] | None = None
    save: BulkSave[Any] | None = None
    row: Any = None

    def fail(self, error: Exception) -> None:
        if not self.saved.done():
            self.saved.set_exception(error)


def deferred(db: AsyncConnection, save: BulkSave[T]) -> list[T]:
    """A list that jobs may add to. It is passed to `save` just before their batch commits."""
    rows: list[T] = db.info["deferred"].setdefault(save, [])
    return rows


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._db: AsyncConnection | None = None
        self._waiting: list[Write] = []
        self._wake = asyncio.Event()
        self._closing = False
        self._loop = asyncio.get_running_loop()
        self._task = asyncio.create_task(self._run())
        self.failing = False
        self.batches = 0
        self.writes = 0

    def append(self, save: BulkSave[T], row: T) -> asyncio.Future[None]:
        """Saves a row, in one call of `save` with the rest of its batch. Raises as `run` does."""
        return self._submit(Write(self._loop.create_future(), None, save, row))

    def run(self, job: Job[T]) -> asyncio.Future[T]:
        """Runs a job in a transaction. Raises Conflict, `unavailable` or the job's own Refusal."""
        return self._submit(Write(self._loop.create_future(), job=job))

    async def attempt(self, job: Job[T]) -> T:
        """As `run`, for a job that may refuse but only before it writes: the batch is not rolled
        back.
        """

        async def caught(db: AsyncConnection) -> T | Refusal:
            try:
                return await job(db)
            except Refusal as refusal:
                return refusal

        outcome = await self.run(caught)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def close(self) -> None:
        self._closing = True
        self._wake.set()
        await self._task
        await self._disconnect()

    def _submit(self, write: Write) -> asyncio.Future[Any]:
        if self._closing or len(self._waiting) >= MAX_WAITING:
            raise Refusal("unavailable", "The server is too busy to save that. Try again.")
        self._waiting.append(write)
        self._wake.set()
        return write.saved

    async def _run(self) -> None:
        while self._waiting or not self._closing:
            if not self._waiting:
                self._wake.clear()
                await self._wake.wait()
                continue
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            began = time.monotonic()
            await self._save(batch)
            if BUSY_BATCH <= len(batch) < MAX_BATCH:
                await asyncio.sleep(began + GATHER_SECONDS - time.monotonic())

    async def _save(self, batch: list[Write]) -> None:
        # Catch everything: a job's exception belongs to its caller, and must not end this task.
        try:
            outcomes = await self._commit(batch)
        except Exception as error:  # noqa: BLE001
            await self._roll_back()
            await self._recover(batch, error)
            return
        self.failing = False
        self.batches += 1
        self.writes += len(batch)
        for write, outcome in zip(batch, outcomes, strict=True):
            if not write.saved.done():
                write.saved.set_result(outcome)

    async def _commit(self, batch: list[Write]) -> list[Any]:
        db = self._db = self._db or await self._engine.connect()
        appended: dict[BulkSave[Any], list[Any]] = {}
        for write in batch:
            if write.save:
                appended.setdefault(write.save, []).append(write.row)
        if not appended and is_sqlite(db):
            # The driver begins a transaction only before a write, but a job may read first.
            await db.exec_driver_sql("BEGIN IMMEDIATE")
        db.info["deferred"] = {}
        for save, rows in appended.items():
            await save(db, rows)
        outcomes = [await write.job(db) if write.job else None for write in batch]
        for save, rows in db.info.pop("deferred").items():
            await save(db, rows)
        await db.commit()
        return outcomes

    async def _recover(self, batch: list[Write], error: Exception) -> None:
        """Fails the whole batch if the database is down, and otherwise only the write at fault."""
        conflict = isinstance(error, IntegrityError) or (
            isinstance(error, DBAPIError) and getattr(error.orig, "sqlstate", None) == DEADLOCK
        )
        if isinstance(error, faults.FAULTS) and not (conflict or isinstance(error, DataError)):
            faults.report(error)
            self.failing = True
            await self._disconnect()
            # Only this batch fails. The next one reconnects and tries again.
            for write in batch:
                write.fail(faults.unavailable())
        elif len(batch) > 1:
            # One bad write must not fail the others: bisect the batch to find it.
            await self._save(batch[: len(batch) // 2])
            await self._save(batch[len(batch) // 2 :])
        else:
            batch[0].fail(faults.Conflict() if conflict else error)

    async def _roll_back(self) -> None:
        if self._db:
            try:
                await self._db.rollback()
            except faults.FAULTS:
                await self._disconnect()

    async def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            with contextlib.suppress(*faults.FAULTS):
                await db.close()
