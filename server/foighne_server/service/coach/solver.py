"""What the services need of the solver's workers."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from foighne.protocol.errors import Refusal

Answer = TypeVar("Answer")


class Solver(Protocol):
    """Any question may raise `unavailable`. An asker of None is background work."""

    async def ask(
        self, asker: str | None, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        """Calls a function of the solver or the coach, adding its `budget` and `seconds`."""


def required(solver: Solver | None) -> Solver:
    """Raises `unavailable` on a server that was started with no workers."""
    if solver is None:
        raise Refusal("unavailable", "This server runs no solver.", reason="no_solver")
    return solver
