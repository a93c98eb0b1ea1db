"""Solves or plays many deals at once, with one process for each core."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator
from functools import partial
from itertools import islice
from threading import Thread
from typing import TypeVar

from foighne import seeds, solver
from foighne_client.commands.options import FAILED

# Results come out in order, so queue many deals for each process: one hard deal would
# otherwise leave the other processes idle.
_QUEUED_PER_JOB = 64
_WINDOWS_MAX_JOBS = 61

Result = TypeVar("Result")
Answers = Generator[tuple[str, solver.Solution], None, None]


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _WINDOWS_MAX_JOBS)


def solve_one(seed: str, draw: int, budget: int) -> tuple[str, solver.Solution]:
    return seed, solver.solve(seeds.deal(seed), draw, budget=budget)


def solve_all(deals: Generator[str, None, None], draw: int, budget: int, jobs: int) -> Answers:
    return map_deals(partial(solve_one, draw=draw, budget=budget), deals, jobs)


def map_deals(
    work: Callable[[str], Result], deals: Generator[str, None, None], jobs: int
) -> Generator[Result, None, None]:
    """Yields results in the order of the deals, and holds only a bounded number in memory."""
    if jobs == 1:
        yield from map(work, deals)
        return
    # Imported here so that the other commands start without them.
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _exit_with_parent) as pool:
        try:
            # The workers start here and inherit the ignored SIGINT, so only we see Ctrl-C.
            interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                pending = deque(
                    pool.submit(work, seed) for seed in islice(deals, jobs * _QUEUED_PER_JOB)
                )
            finally:
                signal.signal(signal.SIGINT, interrupt)
            while pending:
                yield pending.popleft().result()
                pending += (pool.submit(work, seed) for seed in islice(deals, 1))
        except BrokenExecutor as error:
            raise ChildProcessError from error
        finally:
            for child in multiprocessing.active_children():
                child.terminate()


def _exit_with_parent() -> None:
    """Makes a worker exit when its parent does, even if the parent is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(FAILED)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows this is not inherited
    Thread(target=watch, daemon=True).start()
