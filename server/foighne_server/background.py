"""Tasks that nobody waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from foighne.protocol.errors import Refusal

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A refusal here is a database fault, which the store has already reported.
        if error and not isinstance(error, Refusal):
            log.error("a background task failed", exc_info=error)
