"""The solver, in processes of its own, so that no move ever waits for it."""

from foighne_server.workers.pool import SolverPool

__all__ = ["SolverPool"]
