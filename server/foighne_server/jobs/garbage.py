"""Runs Python's cycle collector on a timer, since each collection pauses every player.

By its own allocation counts it would run either several times a batch of moves, or seldom and for
long.
"""

import asyncio
import gc

YOUNG_SECONDS = 0.1
FULL_SECONDS = 600


async def collect_garbage() -> None:
    # Objects made during start-up live for ever, so the collector need not scan them.
    gc.freeze()
    # Keep high thresholds as a fallback, for a task that allocates a great deal without yielding.
    gc.set_threshold(50_000, 1, 1_000_000)
    while True:
        for _ in range(round(FULL_SECONDS / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        gc.collect()
