"""What the services need of the solver's workers."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from foighne.rules import Table
from foighne.solver import Review, Solution

Answer = TypeVar("Answer")


class Solver(Protocol):
    """Any question may raise `unavailable`. An asker of None is background work."""

    async def ask(
        self, asker: str | None, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        """Calls a function of the solver or the coach, adding its `budget` and `seconds`."""

    async def solve(self, asker: str | None, table: Table, draw: int) -> Solution: ...

    async def review(
        self, asker: str | None, table: Table, draw: int, moves: Sequence[str]
    ) -> Review: ...
