"""A SQLite database as a file: checking that it is Foighne's, and locking it for one server."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from foighne_migrations import VERSION_TABLE
from foighne_server.errors import HostError

_HEADER = b"SQLite format 3\0"
# The first with RETURNING. Debian 11 has 3.34.
OLDEST_SQLITE = (3, 35)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def journals(path: Path) -> list[Path]:
    """The files that SQLite reads as part of the database."""
    return [beside(path, ending) for ending in ("-wal", "-shm", "-journal")]


def open_to_read(path: Path, *, at_rest: bool = False) -> closing[sqlite3.Connection]:
    """A read-only connection. `at_rest` promises that nobody is writing, so no journal is made."""
    address = path.as_uri()
    if not address.startswith("file:///"):
        # A Windows share. SQLite refuses a host in a URI, but accepts it as the start of the path.
        address = "file://" + address.removeprefix("file:")
    uri = f"{address}?mode=ro&immutable={int(at_rest)}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None))


def require_database(path: Path) -> None:
    if _is_blank(path):
        raise HostError(f"There is no Foighne database at {path}.")


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Creates or checks the database file, and locks it against other servers."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise HostError(
            f"Foighne needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}."
            " Use a newer system or Python build, the Docker image, or PostgreSQL."
        )
    _is_blank(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            # It will hold secret seeds, which other users of this machine should not read.
            path.touch(mode=0o600)
    except OSError as error:
        cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
        raise HostError(f"Cannot write to {path}: {cause}.") from None
    if not os.access(path, os.W_OK):
        raise HostError(f"Cannot write to {path}: it is read-only.")
    with locked(path):
        yield


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds the database's lock file. The system frees it if this process is killed."""
    lock = FileLock(beside(path, ".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise HostError(f"Another Foighne server is using {path}. Stop it first.") from None
    except OSError as error:
        raise HostError(f"Cannot write to {path.parent}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _is_blank(path: Path) -> bool:
    """Whether the file is missing or empty. Raises HostError if it is another program's."""
    try:
        if not path.exists():
            return True
        if not path.is_file():
            what = "a folder" if path.is_dir() else "not one"
            raise HostError(f"The database must be a file, and {path} is {what}.")
        with path.open("rb") as file:
            header = file.read(len(_HEADER))
        if not header:
            return True
        # SQLite itself would take a file of one byte for an empty database.
        if header != _HEADER:
            raise HostError(f"{path} is not a Foighne database: it is another kind of file.")
        if beside(path, "-journal").exists():
            # A crash left a journal that only a writer can roll back. `migrate` checks later.
            return False
        with open_to_read(path, at_rest=not beside(path, "-wal").exists()) as db:
            names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            marked = db.execute("SELECT * FROM pragma_user_version, pragma_application_id")
            is_used = bool(names) or any(marked.fetchone())
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HostError(f"Cannot use {path} as the database: {cause}.") from None
    if is_used and VERSION_TABLE not in names:
        raise HostError(f"{path} is not a Foighne database: it is another program's.")
    return not is_used
