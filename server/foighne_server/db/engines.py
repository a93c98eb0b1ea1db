"""Engines for SQLite or PostgreSQL, each tuned for one purpose."""

import importlib.util
import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from foighne_server.db.lazy_cursor import LazyCursor
from foighne_server.errors import HostError

Purpose = Literal["migrate", "write", "read", "report"]

LOCK_WAIT_SECONDS = 2
# Otherwise a server that loses power mid-transaction would hold PostgreSQL's locks for hours.
IDLE_TRANSACTION_SECONDS = 10
# Reports have four: three for `Reports.in_parallel`, and one that stays free for other queries.
_CONNECTIONS = {"migrate": 1, "write": 1, "read": 4, "report": 4}
_STATEMENT_SECONDS = {"migrate": None, "write": 5, "read": 5, "report": 30}
# On macOS a plain fsync leaves data in the drive's cache. Other systems ignore `fullfsync`.
_DURABLE = ["synchronous=FULL", "fullfsync=ON"]
_PRAGMAS = {
    # Foreign keys stay off, or rebuilding a table would delete its children.
    "migrate": _DURABLE,
    "write": [
        "journal_mode=WAL",
        *_DURABLE,
        "foreign_keys=ON",
        "secure_delete=FAST",
        # An insert of many rows keeps an undo journal, which would otherwise spill into a file.
        "temp_store=MEMORY",
    ],
    "read": ["query_only=ON"],
    # mmap, because any write clears a reader's page cache, and a report reads thousands of pages.
    "report": ["query_only=ON", f"mmap_size={2**31 - 2**16}"],
}


def database_url(setting: str) -> URL:
    """The URL of a database that a host has named by a path or a URL."""
    if setting.startswith(("postgresql://", "postgres://", "postgresql+asyncpg://")):
        return _postgres_url(setting)
    path = setting.removeprefix("sqlite+aiosqlite:///").removeprefix("sqlite:///")
    if "://" in path or path in ("", ":memory:"):
        raise HostError("The database must be the path of a file, or a postgresql:// URL.")
    return URL.create("sqlite+aiosqlite", database=str(full_path(path)))


def full_path(typed: str) -> Path:
    try:
        return Path(typed).expanduser().resolve()
    except (RuntimeError, OSError) as error:
        raise HostError(f"Cannot find {typed}: {error}") from None


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """A database's name for messages, without its password."""
    return str(sqlite_path(url) or url.set(query={}))


def make_engine(url: URL, purpose: Purpose) -> AsyncEngine:
    options: dict[str, Any] = {
        "pool_size": _CONNECTIONS[purpose],
        "max_overflow": 0,
        "hide_parameters": True,
    }
    if purpose in ("read", "report"):
        options |= {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    if not sqlite_path(url):
        return _postgres_engine(url, purpose, options)
    arguments = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": "IMMEDIATE"}
    # Last in, first out: each connection has its own caches, and the latest one's are warmest.
    engine = create_async_engine(url, connect_args=arguments, pool_use_lifo=True, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def tune(connection: Any, _record: object) -> None:
        for pragma in _PRAGMAS[purpose]:
            connection.cursor().execute(f"PRAGMA {pragma}")
        if purpose == "report":
            _lower_priority(connection)
        elif purpose == "write":
            # SQLAlchemy gets a cursor from this method for each statement.
            driver = connection.driver_connection
            driver.cursor = partial(LazyCursor, driver)

    return engine


def _lower_priority(connection: Any) -> None:
    """Lowers the priority of a connection's thread, so that moves come first. Only Linux can."""
    if sys.platform == "linux":
        connection.create_function("be_nice", 0, _be_nice)
        connection.cursor().execute("SELECT be_nice()")


def _be_nice() -> None:
    # A service manager's sandbox may forbid even this.
    with suppress(OSError):
        os.nice(10)


def _postgres_engine(url: URL, purpose: Purpose, options: dict[str, Any]) -> AsyncEngine:
    arguments = {
        # Passed as a DSN, so that asyncpg reads it as psql does, `sslmode` included.
        "dsn": url.render_as_string(hide_password=False),
        "timeout": 5,
        "command_timeout": _STATEMENT_SECONDS[purpose],
    }
    engine = create_async_engine("postgresql+asyncpg://", connect_args=arguments, **options)
    if purpose == "write":

        @event.listens_for(engine.sync_engine, "connect")
        def limit_idle_transactions(connection: Any, _record: object) -> None:
            setting = f"SET idle_in_transaction_session_timeout = '{IDLE_TRANSACTION_SECONDS}s'"
            connection.run_async(lambda driver: driver.execute(setting))

    return engine


def _postgres_url(setting: str) -> URL:
    if not importlib.util.find_spec("asyncpg"):
        raise HostError('PostgreSQL needs the cluster extra: pip install ".[cluster]"')
    with suppress(ArgumentError, ValueError):
        url = make_url(setting).set(drivername="postgresql")
        # An unescaped password would be taken for part of the host, and then be shown.
        if 0 <= (url.port or 0) <= 65535 and "@" not in f"{url.host}{url.database}":
            return url
    raise HostError(
        "The database URL must be like postgresql://user:password@host:5432/name, "
        "with @ in a password written %40."
    )
