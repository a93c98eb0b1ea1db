"""Runs Python's cycle collector by the clock, since every collection stalls all the players.

Left to its own counts it either runs several times for each batch of moves, or seldom and long.
"""

import asyncio
import gc

YOUNG_SECONDS = 0.1
FULL_SECONDS = 600


async def collect_garbage() -> None:
    # What is here at the start stays for good, so the collector need never look at it again.
    gc.freeze()
    # The counts remain as a net under one task that allocates a great deal at once.
    gc.set_threshold(50_000, 1, 1_000_000)
    while True:
        for _ in range(round(FULL_SECONDS / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        gc.collect()
