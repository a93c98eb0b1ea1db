"""What the services need of the solver's workers."""

from collections.abc import Sequence
from typing import Protocol

from foighne.rules import Table
from foighne.solver import Review, Solution


class Solver(Protocol):
    """Either question may raise `unavailable`. An asker of None is background work."""

    async def solve(self, asker: str | None, table: Table, draw: int) -> Solution: ...

    async def review(
        self, asker: str | None, table: Table, draw: int, moves: Sequence[str]
    ) -> Review: ...
