import asyncio

from foighne import coach, rules, solver
from foighne.protocol.errors import Refusal


class WorkersInThreads:
    """The real solver and coach, without the seconds that it takes to start a worker process.

    A test may make them busy, hold their answers at a gate, or change their limits.
    """

    def __init__(self):
        self.busy = False
        self.open = asyncio.Event()
        self.open.set()
        self.options = {"budget": solver.DEFAULT_BUDGET, "seconds": 100}

    async def ask(self, asker, function, *arguments):
        await self.open.wait()
        if self.busy:
            raise Refusal("unavailable", "Busy.", reason="solver_busy")
        options = self.options if asker else {"budget": 50_000, "seconds": 0.05}
        return await asyncio.to_thread(function, *arguments, **options)


async def compiled_workers():
    """Compiles first, so that no command has to wait for that."""
    await asyncio.to_thread(solver.solve, rules.deal("1"), 3)
    await asyncio.to_thread(coach.warm_up)
    return WorkersInThreads()
