"""Background tasks, and how they are stopped, so that none outlives its owner."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

from foighne.protocol.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

CANCEL_AGAIN_SECONDS = 0.5


class Background:
    """Owns tasks until they end, and logs those that crash."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Starts a task. After `close`, it is cancelled before it can run."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self._closed:
            task.cancel()
        return task

    async def close(self) -> None:
        self._closed = True
        await stop_tasks(self._tasks)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A Refusal is no crash: it reports a database fault, which has been logged already.
        if error and not isinstance(error, Refusal):
            log.error("a background task failed", exc_info=error)


async def stop_tasks(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Cancels tasks and waits until they have all ended, even if the caller is cancelled too.

    One cancellation is not enough: on Python 3.11, `asyncio.wait_for`, which libraries use,
    swallows one that arrives together with its result. `asyncio.TaskGroup` then hangs.
    """
    tasks, interruption = list(tasks), None
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        try:
            await asyncio.wait(running, timeout=CANCEL_AGAIN_SECONDS)
        except asyncio.CancelledError as cancelled:
            interruption = cancelled
    if interruption:
        raise interruption
