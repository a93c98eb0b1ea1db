"""Group commit."""

import asyncio
import os
import sys
import threading

import pytest

from foighne.protocol.errors import Refusal
from foighne_server.db.database import open_database
from foighne_server.db.faults import Conflict
from foighne_server.store.coach import winnable


@pytest.fixture
async def store(database):
    async with open_database(database) as opened:
        yield opened


def add(store, seed):
    return store.writer.run(lambda db: winnable.add(db, seed, 1))


async def saved(store):
    async with store.read() as db:
        return (await winnable.counts(db))[1]


async def test_writes_that_arrive_together_share_a_commit(store):
    await asyncio.gather(*(add(store, str(number)) for number in range(20)))
    assert (store.writer.batches, await saved(store)) == (1, 20)


async def test_a_bad_write_fails_alone_and_leaves_nothing(store):
    async def half_done(db):
        await winnable.add(db, "half", 1)
        raise Refusal("forbidden", "No.")

    writes = [add(store, "a"), add(store, "a"), store.writer.run(half_done), add(store, "b")]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, Refusal, type(None)]
    assert await saved(store) == 2


async def test_a_caller_that_gives_up_does_not_stop_the_writer(store):
    add(store, "a").cancel()
    await add(store, "b")
    assert await saved(store) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a thread has no niceness")
async def test_reports_give_way_to_moves(tmp_path):
    def niceness():
        return {t: os.getpriority(os.PRIO_PROCESS, t.native_id) for t in threading.enumerate()}

    async with open_database(str(tmp_path / "nice.db")) as database, database.report():
        ours = os.nice(0)
        lowered = [value for value in niceness().values() if value != ours]
    assert lowered == [min(ours + 10, 19)]
