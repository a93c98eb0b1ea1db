"""No background task outlives its shutdown."""

import asyncio
from contextlib import suppress

import pytest

from foighne_server import background
from foighne_server.background import Background, stop_tasks


@pytest.fixture(autouse=True)
def _cancel_again_soon(monkeypatch):
    monkeypatch.setattr(background, "CANCEL_AGAIN_SECONDS", 0.001)


async def swallow_cancellations(count):
    for _ in range(count):
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
    await asyncio.Event().wait()


async def test_a_task_that_swallows_a_cancellation_is_still_stopped():
    tasks = Background()
    task = tasks.spawn(swallow_cancellations(2))
    await asyncio.sleep(0)
    await tasks.close()
    assert task.cancelled()


async def test_nothing_starts_during_or_after_the_close():
    tasks, ran = Background(), []

    async def note():
        ran.append(True)

    async def spawn_on_the_way_out():
        try:
            await asyncio.Event().wait()
        finally:
            tasks.spawn(note())

    tasks.spawn(spawn_on_the_way_out())
    await asyncio.sleep(0)
    await tasks.close()
    await asyncio.wait([tasks.spawn(note())])
    assert not ran


async def test_a_stop_that_is_itself_cancelled_leaves_nothing_running():
    task = asyncio.create_task(swallow_cancellations(5))
    stopping = asyncio.create_task(stop_tasks([task]))
    await asyncio.sleep(0)
    stopping.cancel()
    await asyncio.wait([stopping])
    assert task.cancelled()
    assert stopping.cancelled()
