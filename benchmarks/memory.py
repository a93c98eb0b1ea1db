"""The peak memory of a server and its workers, sampled while a benchmark runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

from benchmarks import rig

SAMPLE_SECONDS = 0.02


def megabytes(process: psutil.Process) -> float:
    """Resident memory less mapped files, which the system can drop and read again."""
    memory = process.memory_info()
    return float(memory.rss - getattr(memory, "shared", 0)) / 1e6


@dataclass
class Peak:
    server: float = 0
    together: float = 0

    def __str__(self) -> str:
        return (
            f"Peak memory of server and worker together: {self.together:.0f} MB "
            f"(the server alone, {self.server:.0f} MB) {rig.judged(self.together, 480, 350, ' MB')}"
        )


@contextmanager
def peak_of(target: rig.Target) -> Iterator[Peak]:
    """Start it once the workers are running."""
    peak, done, workers = Peak(), Event(), target.process.children()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            while not done.wait(SAMPLE_SECONDS):
                server = megabytes(target.process)
                peak.server = max(peak.server, server)
                peak.together = max(peak.together, server + sum(map(megabytes, workers)))

    sampler = Thread(target=sample)
    sampler.start()
    try:
        yield peak
    finally:
        done.set()
        sampler.join()
