"""The server's side of the solver: a queue of questions, and workers kept alive to answer them."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from foighne.protocol.errors import Refusal
from foighne.solver import BYTES_PER_STATE, DEFAULT_BUDGET
from foighne_server.background import stop_tasks
from foighne_server.workers.fair_queue import FairQueue
from foighne_server.workers.messages import Question, pack, receive

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

# Enough for nearly every winnable deal, yet too short to keep a player's question waiting.
BACKGROUND_BUDGET = 50_000
# Background work gets this long at a time, or all that it is owed. A hint may wait behind it.
BACKGROUND_SECONDS = 0.05
_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.1, 30.0

# Ctrl-C reaches every process of a terminal, even one that is still importing. The server stops
# its workers itself.
_START_WORKER = (
    "import runpy, signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "runpy.run_module('foighne_server.workers', run_name='__main__')"
)
_REASONS = {
    "solver_busy": "The solver is busy. Try again in a moment.",
    "solver_late": "The solver did not answer in time. Try again in a moment.",
    "solver_down": "The solver is not running. Try again in a moment.",
}


def _unavailable(reason: str) -> Refusal:
    return Refusal("unavailable", _REASONS[reason], reason=reason, retry_after_ms=1000)


@dataclass(eq=False)
class _Job:
    asker: str | None
    question: Question
    due: float
    answer: asyncio.Future[object]

    def resolve(self, answer: object) -> None:
        if not self.answer.done():  # the asker may have given up
            self.answer.set_result(answer)


class SolverPool:
    """`size` worker processes behind one fair queue.

    At most `queue` players' questions wait, and a player has at most `share` unanswered. Each is
    answered or refused within `deadline` seconds of being asked, and its search keeps within
    `budget` states and `memory` bytes. Workers run `niceness` below the server.
    """

    def __init__(
        self,
        size: int,
        *,
        queue: int = 64,
        share: int = 3,
        deadline: float = 10.0,
        budget: int = DEFAULT_BUDGET,
        memory: int = 256 * 2**20,
        niceness: int = 10,
    ) -> None:
        self._size = size
        self._deadline = deadline
        self._budget = min(budget, memory // BYTES_PER_STATE)
        self._niceness = niceness
        self._queue: FairQueue[_Job] = FairQueue(queue, share)
        self._jobs: set[_Job] = set()
        self._changed = asyncio.Event()
        self._supervisors: list[asyncio.Task[None]] = []
        self._alive = 0

    @property
    def waiting(self) -> int:
        """Questions that no worker has taken yet."""
        return len(self._queue)

    @property
    def alive(self) -> int:
        """Workers that have warmed up and are running."""
        return self._alive

    def start(self) -> None:
        """Returns at once. Questions may be asked at once too, and wait for a worker."""
        if not self._supervisors:
            self._supervisors = [asyncio.create_task(self._supervise()) for _ in range(self._size)]

    async def close(self) -> None:
        """Stops the workers, and refuses every question that is unanswered or yet to come."""
        supervisors, self._supervisors = self._supervisors, []
        for job in self._jobs:
            job.resolve(_unavailable("solver_down"))
        await stop_tasks(supervisors)

    async def ask(
        self, asker: str | None, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        """Calls `function(*arguments, budget=…, seconds=…)` in a worker. All of it must pickle.

        `asker` is a player's id, or None for background work. Raises Refusal("unavailable") if
        the pool is busy, or the answer is late or lost, and passes on the function's ValueError.
        """
        if not self._supervisors:
            raise _unavailable("solver_down")
        loop = asyncio.get_running_loop()
        budget = min(self._budget, BACKGROUND_BUDGET) if asker is None else self._budget
        question = Question(function, arguments, budget)
        job = _Job(asker, question, loop.time() + self._deadline, loop.create_future())
        if not self._queue.join(asker, job):
            raise _unavailable("solver_busy")
        self._jobs.add(job)
        self._changed.set()
        timer = loop.call_at(job.due, lambda: job.resolve(_unavailable("solver_late")))
        try:
            answer = await job.answer
        finally:
            timer.cancel()
            self._jobs.remove(job)
            self._queue.leave(asker, job)
            self._changed.set()
        if isinstance(answer, TimeoutError):
            raise _unavailable("solver_late")
        if isinstance(answer, Exception):
            raise answer
        return cast(Answer, answer)

    async def _supervise(self) -> None:
        backoff = _FIRST_BACKOFF
        while True:
            try:
                await self._run_worker()
            except (OSError, EOFError) as error:
                log.error("A solver worker could not start (%r); trying again.", error)
                backoff = min(backoff * 2, _LONGEST_BACKOFF)
            else:
                log.warning("A solver worker died or fell silent, and is being replaced.")
                backoff = _FIRST_BACKOFF
            await asyncio.sleep(backoff)

    async def _run_worker(self) -> None:
        """Runs one worker process until it dies. Raises only if it dies before it is ready."""
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", _START_WORKER, str(self._niceness)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # numpy would start a thread for each core, for linear algebra that is never used.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert worker.stdin
        assert worker.stdout
        try:
            await receive(worker.stdout)
            self._alive += 1
            try:
                with suppress(OSError, EOFError):  # TimeoutError is an OSError
                    while True:
                        await self._serve_one(worker.stdin, worker.stdout)
            finally:
                self._alive -= 1
        finally:
            with suppress(ProcessLookupError):
                worker.kill()
            worker.stdin.close()
            await worker.wait()

    async def _serve_one(
        self, questions: asyncio.StreamWriter, answers: asyncio.StreamReader
    ) -> None:
        # Start reading before there is a question, to notice a worker that dies while idle.
        reply = asyncio.create_task(receive(answers))
        reply.add_done_callback(self._on_reply)
        try:
            while reply.done() or (job := self._queue.take()) is None:
                if reply.done():
                    raise EOFError
                self._changed.clear()
                await self._changed.wait()
            loop = asyncio.get_running_loop()
            began = loop.time()
            try:
                # The search gets half of the time left, so that `unknown` arrives in good time.
                seconds = max(job.due - began, 0) / 2
                if job.asker is None:
                    seconds = min(seconds, max(self._queue.owed_seconds, BACKGROUND_SECONDS))
                questions.write(pack((job.question, seconds)))
                async with asyncio.timeout(self._deadline):
                    job.resolve(await reply)
            finally:
                job.resolve(_unavailable("solver_down"))
                self._queue.done(job.asker, loop.time() - began)
                self._changed.set()
        finally:
            reply.cancel()

    def _on_reply(self, reply: asyncio.Task[Any]) -> None:
        if not reply.cancelled() and reply.exception():
            self._changed.set()
