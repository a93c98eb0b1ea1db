"""Group commit."""

import asyncio
import os
import sys
import threading

import pytest
from sqlalchemy import Column, MetaData, Table, Text, func, insert, select

from foighne.protocol.errors import Refusal
from foighne_server.db.database import open_database
from foighne_server.db.faults import Conflict

notes = Table("notes", MetaData(), Column("text", Text, primary_key=True))


@pytest.fixture
async def store(database):
    async with open_database(database) as opened:
        # On PostgreSQL, the last test's may still be there.
        await opened.writer.run(lambda db: db.run_sync(notes.drop, checkfirst=True))
        await opened.writer.run(lambda db: db.run_sync(notes.create))
        yield opened


async def add_note(db, text):
    await db.execute(insert(notes).values(text=text))


def add(store, text):
    return store.writer.run(lambda db: add_note(db, text))


async def saved(store):
    async with store.read() as db:
        return await db.scalar(select(func.count()).select_from(notes))


async def test_writes_that_arrive_together_share_a_commit(store):
    before = store.writer.batches
    await asyncio.gather(*(add(store, str(number)) for number in range(20)))
    assert (store.writer.batches - before, await saved(store)) == (1, 20)


async def test_a_bad_write_fails_alone_and_leaves_nothing(store):
    async def half_done(db):
        await add_note(db, "half")
        raise Refusal("forbidden", "No.")

    writes = [add(store, "a"), add(store, "a"), store.writer.run(half_done), add(store, "b")]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, Refusal, type(None)]
    assert await saved(store) == 2


async def test_a_caller_that_gives_up_does_not_stop_the_writer(store):
    add(store, "a").cancel()
    await add(store, "b")
    assert await saved(store) == 2


async def test_rows_left_unread_keep_no_statement_open(store):
    async def read_then_drop(db):
        await db.execute(insert(notes), [{"text": text} for text in "abc"])
        rows = await db.execute(select(notes.c.text).order_by(notes.c.text))
        # SQLite refuses to drop a table while a statement is reading it.
        await db.run_sync(notes.drop)
        return rows.scalars().all()

    assert await store.writer.run(read_then_drop) == ["a", "b", "c"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a thread has no niceness")
async def test_reports_give_way_to_moves(tmp_path):
    def niceness():
        return {t: os.getpriority(os.PRIO_PROCESS, t.native_id) for t in threading.enumerate()}

    async with open_database(str(tmp_path / "nice.db")) as database, database.report():
        ours = os.nice(0)
        lowered = [value for value in niceness().values() if value != ours]
    assert lowered == [min(ours + 10, 19)]
