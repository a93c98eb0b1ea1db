"""Long work on the event loop, cut into slices so that moves and boards get in between."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import inf
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

# Windows cannot sleep for less than about 15 ms.
SLICE_SECONDS = 0.015 if sys.platform == "win32" else 0.001
# Up to this many steps, each about as costly as a move, are done at once. Most games are shorter.
SHORT_STEPS = 500


class Pace:
    """One piece of long work. All of them take turns, and together get half of the loop's time.

    Give `steps` if their number is known, so that short work never queues behind long work.
    """

    def __init__(self, steps: int | None = None) -> None:
        self._slice_ends = inf if _is_short(steps) else 0.0

    async def through(self, items: Iterable[T]) -> AsyncIterator[T]:
        """Yields the items. The time that the caller spends on each counts towards the slice."""
        for item in items:
            if perf_counter() >= self._slice_ends:
                # A real sleep. After `sleep(0)` the loop would take the GIL straight back, and
                # starve the database's threads.
                async with _queue(asyncio.get_running_loop()):
                    await asyncio.sleep(SLICE_SECONDS)
                self._slice_ends = perf_counter() + SLICE_SECONDS
            yield item


async def collect(items: Iterator[T]) -> list[T]:
    """Lists items whose number is not known. Only those beyond SHORT_STEPS wait their turn."""
    first = list(islice(items, SHORT_STEPS))
    return first + [item async for item in Pace().through(items)]


async def in_turn(work: Callable[[], T], steps: int | None = None) -> T:
    """As `Pace`, for some milliseconds of work that cannot be cut up. It rests for as long."""
    if _is_short(steps):
        return work()
    async with _queue(asyncio.get_running_loop()):
        began = perf_counter()
        outcome = work()
        await asyncio.sleep(perf_counter() - began)
    return outcome


def _is_short(steps: int | None) -> bool:
    return steps is not None and steps <= SHORT_STEPS


@lru_cache(maxsize=1)
def _queue(_loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """The same lock for as long as the loop is the same. It wakes its waiters in order."""
    return asyncio.Lock()
