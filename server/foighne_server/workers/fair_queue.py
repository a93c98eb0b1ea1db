"""A round-robin queue for the solver. Each asker has at most one question running at a time."""

from collections import deque
from typing import Generic, TypeVar

Job = TypeVar("Job")


class FairQueue(Generic[Job]):
    """The asker None is background work. It goes last, and does not count against players' room."""

    def __init__(self, capacity: int, share: int) -> None:
        self._capacity = capacity
        self._share = share
        self._queues: dict[str | None, deque[Job]] = {}
        self._running: set[str | None] = set()

    def __len__(self) -> int:
        return sum(map(len, self._queues.values()))

    def join(self, asker: str | None, job: Job) -> bool:
        """Queues a job. Returns False if the queue is full, or the asker has used their share."""
        waiting = len(self._queues.get(asker, ()))
        if asker is None:
            if waiting >= self._capacity:
                return False
        elif (
            waiting + (asker in self._running) >= self._share
            or len(self) - len(self._queues.get(None, ())) >= self._capacity
        ):
            return False
        self._queues.setdefault(asker, deque()).append(job)
        return True

    def leave(self, asker: str | None, job: Job) -> None:
        """Withdraws a job, if it is still waiting."""
        if job in self._queues.get(asker, ()):
            self._queues[asker].remove(job)
            if not self._queues[asker]:
                del self._queues[asker]

    def take(self) -> Job | None:
        """The next job. Its asker gets no other until `done`."""
        players: list[str | None] = [asker for asker in self._queues if asker is not None]
        for asker in players or list(self._queues):
            if asker not in self._running:
                job = self._queues[asker][0]
                self.leave(asker, job)
                self._running.add(asker)
                return job
        return None

    def done(self, asker: str | None) -> None:
        self._running.remove(asker)
        if asker in self._queues:
            self._queues[asker] = self._queues.pop(asker)
