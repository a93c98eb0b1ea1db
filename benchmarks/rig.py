"""Servers to measure, on loopback, and the sums that every measurement needs."""

import asyncio
import gc
import os
import re
import resource
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil
import uvloop

T = TypeVar("T")

LONGEST_SECONDS = 900
ADMIN_TOKEN = secrets.token_hex(16)


@dataclass(frozen=True)
class Target:
    url: str
    process: psutil.Process
    is_echo: bool

    def cpu(self) -> float:
        """Seconds, in every thread, the kernel's share included."""
        times = self.process.cpu_times()
        return times.user + times.system

    def memory(self) -> int:
        return self.process.memory_info().rss


@contextmanager
def scratch_database() -> Iterator[Path]:
    # Beside the project, because a temporary folder may be in memory, where a sync is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        yield Path(folder, "foighne.db").resolve()


@contextmanager
def foighne(
    database: Path | str,
    solver_workers: int = 0,
    redis_url: str | None = None,
    *,
    rate_limits: bool = False,
) -> Iterator[Target]:
    flags = [
        "--port",
        "0",
        "--database",
        str(database),
        "--rate-limits",
        "on" if rate_limits else "off",
    ]
    flags += ["--solver-workers", str(solver_workers), "--max-moves-per-second", "0"]
    flags += ["--admin-token", ADMIN_TOKEN, "--log-level", "warning"]
    flags += ["--redis-url", redis_url] if redis_url else []
    with _process("foighne_server", "serve", *flags) as (url, process):
        yield Target(url, process, is_echo=False)


@contextmanager
def echo() -> Iterator[Target]:
    with _process("benchmarks.echo") as (url, process):
        yield Target(url, process, is_echo=True)


@contextmanager
def _process(*arguments: str) -> Iterator[tuple[str, psutil.Process]]:
    env = {name: value for name, value in os.environ.items() if not name.startswith("FOIGHNE_")}
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline() if process.stdout else "")
            if not address:
                sys.exit(f"{arguments[0]} did not start.")
            yield address[0], psutil.Process(process.pid)
        finally:
            process.terminate()


def chromium() -> str | None:
    """The system's, or None, which Playwright takes to mean its own download."""
    found = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    return os.environ.get("CHROMIUM") or found


def run(work: Coroutine[Any, Any, T]) -> T:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    # A pause of the load's own must not be counted against the server.
    gc.disable()
    return uvloop.run(asyncio.wait_for(work, LONGEST_SECONDS))


async def in_groups(count: int, make: Callable[[int], Awaitable[T]], size: int = 200) -> list[T]:
    made: list[T] = []
    for first in range(0, count, size):
        made += await asyncio.gather(*map(make, range(first, min(first + size, count))))
    return made


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def spread(seconds: Sequence[float]) -> str:
    p50, p99 = (percentile(seconds, share) * 1000 for share in (0.5, 0.99))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms"


def judged(value: float, must: float, aim: float | None = None, unit: str = "") -> str:
    def against(word: str, target: float) -> str:
        return f"{word} {target:g}{unit}: {'met' if value <= target else 'MISSED'}"

    return f"[{against('must', must)}{'' if aim is None else '; ' + against('aim', aim)}]"
