"""Background tasks, and how they are stopped, so that none outlives its owner."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

from foighne.protocol.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

CANCEL_AGAIN_SECONDS = 0.5
# Well within the time for which a client or a proxy waits for a reply.
BRIEF_SECONDS = 5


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
        if isinstance(error, Refusal):
            # Its frames refer back to it, and would wait for the cycle collector.
            error.__traceback__ = None
        elif error:
            log.error("a background task failed", exc_info=error)


class TaskPerKey:
    """Runs some work for a key in the background, never twice at once for the same key."""

    def __init__(self, background: Background, work: Callable[[str], Awaitable[None]]) -> None:
        self._background = background
        self._work = work
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._wanted: set[str] = set()

    def start(self, key: str) -> asyncio.Task[None]:
        """If the work is running already it is run once more, as it may have missed what is new."""
        self._wanted.add(key)
        if key not in self._tasks:
            self._tasks[key] = self._background.spawn(self._run(key))
        return self._tasks[key]

    async def wait_briefly(self, key: str) -> None:
        """Starts the work, and returns when it has ended or failed, or after BRIEF_SECONDS."""
        await asyncio.wait([self.start(key)], timeout=BRIEF_SECONDS)

    async def _run(self, key: str) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await self._work(key)
        finally:
            del self._tasks[key]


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
