"""The loops that run for as long as the server does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from foighne.protocol.errors import Refusal
from foighne_server.jobs.packing import pack_closed_games
from foighne_server.jobs.pruning import prune
from foighne_server.wiring import Services

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
DEADLINE_SECONDS = 1.0
SWEEP_SECONDS = 60.0
PACK_SECONDS = 10.0
RESUME_SECONDS = 30.0
# Not at the start, when everyone is reconnecting.
FIRST_PRUNE_SECONDS = 5 * 60.0
PRUNE_SECONDS = 6 * 3600.0


def start_jobs(services: Services) -> None:
    spawn = services.background.spawn
    spawn(_repeat(lambda: meet_deadlines(services), services.races.counting_down))
    spawn(_repeat(services.winnable.top_up, services.winnable.taken))
    spawn(_every(SWEEP_SECONDS, lambda: _sweep(services)))
    spawn(_every(PACK_SECONDS, lambda: pack_closed_games(services.db), first=PACK_SECONDS))
    # Not only at the start, since the process that began the work may be another, and die.
    spawn(_every(RESUME_SECONDS, services.erasure.resume))
    spawn(_every(RESUME_SECONDS, services.rebuilds.resume))
    spawn(_every(PRUNE_SECONDS, lambda: _prune(services), first=FIRST_PRUNE_SECONDS))


async def meet_deadlines(services: Services) -> float:
    """Reveals past daily deals, advances races and ends duels. Several processes may run it."""
    await services.daily.reveal_ended()
    due = await services.races.advance()
    await services.duels.close_out_of_time()
    if due is None:
        return DEADLINE_SECONDS
    return min(max(due - services.clock.now().wall, 1) / 1000, DEADLINE_SECONDS)


async def _sweep(services: Services) -> None:
    services.sessions.evict_idle()
    services.limits.sweep()


async def _prune(services: Services) -> None:
    # It reads whole tables, so a failure is not retried until the next scheduled run.
    with suppress(Refusal):
        await prune(services)


async def _every(seconds: float, job: Callable[[], Awaitable[object]], *, first: float = 0) -> None:
    """Runs a job after `first` seconds, and then with so many seconds between its runs."""

    async def run_once() -> float:
        await job()
        return seconds

    await asyncio.sleep(first)
    await _repeat(run_once, asyncio.Event())


async def _repeat(job: Callable[[], Awaitable[float]], wake: asyncio.Event) -> None:
    """Repeats a job, which returns the seconds to wait. Setting `wake` ends the wait early."""
    while True:
        wake.clear()
        try:
            wait = await job()
        except Refusal:
            wait = RETRY_SECONDS
        except Exception:
            # One failure must not stop the job for good.
            log.exception("a job failed")
            wait = RETRY_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                await wake.wait()
