"""A round-robin queue for the solver. Each asker has at most one question running at a time."""

from collections import deque
from typing import Generic, TypeVar

Job = TypeVar("Job")

# Background work earns a second for every four that go to players, so it gets a fifth of a full
# pool. It can save up only so much, since players wait while it spends that.
EARNED_PER_SECOND, MOST_OWED_SECONDS, MOST_AHEAD_SECONDS = 0.25, 1.5, 0.1
# An asker whose last job took longer than this goes after the others.
LONG_JOB_SECONDS = 0.5


class FairQueue(Generic[Job]):
    """The asker None is background work, which does not count against players' room.

    It goes last, unless it is owed time for having waited behind players.
    """

    def __init__(self, capacity: int, share: int) -> None:
        self._capacity = capacity
        self._share = share
        self._queues: dict[str | None, deque[Job]] = {}
        self._running: set[str | None] = set()
        self._heavy: deque[str | None] = deque(maxlen=capacity)
        self.owed_seconds = 0.0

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
        players.sort(key=lambda asker: asker in self._heavy)
        background: list[str | None] = [None] if None in self._queues else []
        for asker in background + players if self.owed_seconds > 0 else players or background:
            if asker not in self._running:
                job = self._queues[asker][0]
                self.leave(asker, job)
                self._running.add(asker)
                return job
        return None

    def done(self, asker: str | None, seconds: float) -> None:
        """Records that the asker's job has ended, after taking a worker for this long."""
        self._running.remove(asker)
        if asker in self._heavy:
            self._heavy.remove(asker)
        if asker is not None and seconds > LONG_JOB_SECONDS:
            self._heavy.append(asker)
        if asker is None:
            self.owed_seconds -= seconds
        elif None in self._queues:
            self.owed_seconds += seconds * EARNED_PER_SECOND
        # The lower bound lets a run of short jobs from players pass between two background ones.
        self.owed_seconds = min(max(self.owed_seconds, -MOST_AHEAD_SECONDS), MOST_OWED_SECONDS)
        if asker in self._queues:
            self._queues[asker] = self._queues.pop(asker)
