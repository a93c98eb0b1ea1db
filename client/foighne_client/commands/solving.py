"""Solves many deals at once, a process to a core."""

import os
import signal
import sys
from collections import deque
from collections.abc import Generator
from itertools import islice
from threading import Thread

from foighne import seeds, solver
from foighne_client.commands.options import FAILED

# Deals handed out for each process, so that the others keep busy while one is on a hard deal.
_AHEAD = 64
_WINDOWS_MAX_JOBS = 61

Answers = Generator[tuple[str, solver.Solution], None, None]


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _WINDOWS_MAX_JOBS)


def solve_one(seed: str, draw: int, budget: int) -> tuple[str, solver.Solution]:
    return seed, solver.solve(seeds.deal(seed), draw, budget=budget)


def solve_all(deals: Generator[str, None, None], draw: int, budget: int, jobs: int) -> Answers:
    """In the order of the deals, however many there are."""
    if jobs == 1:
        yield from (solve_one(seed, draw, budget) for seed in deals)
        return
    # Imported here so that the other commands start without them.
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        try:
            # The processes start here and inherit this, so Ctrl-C is for this process alone.
            interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                coming = deque(
                    pool.submit(solve_one, seed, draw, budget)
                    for seed in islice(deals, jobs * _AHEAD)
                )
            finally:
                signal.signal(signal.SIGINT, interrupt)
            while coming:
                yield coming.popleft().result()
                coming += (pool.submit(solve_one, seed, draw, budget) for seed in islice(deals, 1))
        except BrokenExecutor as error:
            raise ChildProcessError from error
        finally:
            for child in multiprocessing.active_children():
                child.terminate()


def _follow_parent() -> None:
    """Makes a process end with the command, however that ends."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(FAILED)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on
    Thread(target=watch, daemon=True).start()
