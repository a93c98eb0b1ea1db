"""Copies a SQLite database, even one in use. Restoring is the same copy in the other direction."""

import os
import sqlite3
import sys
import tempfile
from contextlib import nullcontext, suppress
from pathlib import Path

from foighne_server.db import files
from foighne_server.errors import HostError


def copy_database(source: Path, target: Path, *, replace: bool) -> None:
    """Atomic: `target` ends up complete, checked and synced to disk, or is left as it was."""
    files.require_database(source)
    try:
        _check_target(source, target, replace=replace)
        served = files.beside(target, ".lock").exists() or any(
            journal.exists() for journal in files.journals(target)
        )
        with files.locked(target) if served else nullcontext():
            # Beside the target, so that one rename finishes the job.
            handle, name = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
            os.close(handle)
            partial = Path(name)
            try:
                _write(source, partial)
                # Checked again, since a file may have appeared there during a long copy.
                _check_target(source, target, replace=replace)
                _put_in_place(partial, target)
            finally:
                for path in (partial, *files.journals(partial)):
                    path.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HostError(f"Cannot copy {source} to {target}: {cause}.") from None


def _check_target(source: Path, target: Path, *, replace: bool) -> None:
    own = (source, files.beside(source, ".lock"), *files.journals(source))
    if target in own or (target.exists() and target.samefile(source)):
        raise HostError(f"{target} is the database that is being copied. Name another file.")
    if target.exists() and not target.is_file():
        raise HostError(f"{target} is not a file. Name one, such as foighne-backup.db.")
    if not target.parent.is_dir():
        raise HostError(f"There is no folder {target.parent}.")
    if target.exists() and not replace:
        raise HostError(f"{target} already exists. Add --force to replace it.")


def _write(source: Path, partial: Path) -> None:
    with files.open_to_read(source) as db:
        # VACUUM INTO blocks no writer, and leaves out free pages, which may hold erased rows.
        db.execute("VACUUM INTO ?", (str(partial),))
    with files.open_to_read(partial, at_rest=True) as db:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("the copy failed its check")
    with partial.open("rb+") as file:
        _sync(file.fileno())


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves data in the drive's cache. Some network disks cannot flush that.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _put_in_place(partial: Path, target: Path) -> None:
    # SQLite would apply an old journal to the new file, and corrupt it.
    for journal in files.journals(target):
        journal.unlink(missing_ok=True)
    _keep_owner(partial, target)
    partial.replace(target)
    # Windows, and some network disks, cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _keep_owner(partial: Path, target: Path) -> None:
    """So that a database restored with sudo can still be opened by its server."""
    if sys.platform != "win32":
        with suppress(FileNotFoundError, PermissionError):
            old = target.stat()
            os.chown(partial, old.st_uid, old.st_gid)
