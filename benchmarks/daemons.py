"""A PostgreSQL and a Redis of a benchmark's own, on loopback, with their default settings."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

# Debian keeps PostgreSQL's server programs off the PATH.
_POSTGRES_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)


@contextmanager
def postgres() -> Iterator[tuple[str, psutil.Process]]:
    """The URL of an empty database, and the server's first process."""
    # It refuses to run as root.
    user: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}
    # /var/tmp, because /tmp may be in memory, where a sync is free.
    with tempfile.TemporaryDirectory(prefix="foighne-bench-", dir="/var/tmp") as folder:
        if user:
            shutil.chown(folder, **user)
        create = [_program("initdb"), "-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*create, "-N"], cwd=folder, check=True, stdout=subprocess.DEVNULL, **user)
        port = _free_port()
        serve = [_program("postgres"), "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
        with _running(serve, cwd=folder, **user) as process:
            ask = [_program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", port]
            while subprocess.run(ask).returncode and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.1)
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres", process


@contextmanager
def redis() -> Iterator[tuple[str, psutil.Process]]:
    port = _free_port()
    serve = [_program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with _running(serve) as process:
        yield f"redis://127.0.0.1:{port}", process


@contextmanager
def _running(command: list[str], **options: Any) -> Iterator[psutil.Process]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, **options) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.send_signal(signal.SIGINT)


def _program(name: str) -> str:
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, _POSTGRES_FOLDERS)])
    return shutil.which(name, path=path) or sys.exit(f"This benchmark needs {name}.")


def _free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])
