import asyncio

from foighne import coach, solver


class WorkersInThreads:
    """The real solver and coach, without the seconds that it takes to start a worker process."""

    async def ask(self, _asker, function, *arguments):
        return await asyncio.to_thread(function, *arguments, budget=1_000_000, seconds=100)

    async def review(self, asker, *question):
        return await self.ask(asker, solver.review, *question)


async def compiled_workers(kind=WorkersInThreads):
    """Compiles first, so that no command has to wait for that."""
    await asyncio.to_thread(coach.warm_up)
    return kind()
