"""How the database fails, and what a player is told."""

import logging
from collections import Counter

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from foighne.protocol.errors import Refusal

log = logging.getLogger(__name__)

# How many faults of each kind this process has met.
reported: Counter[type[BaseException]] = Counter()

# SQLAlchemy wraps the driver's errors, except some that asyncpg raises while it connects.
FAULTS: tuple[type[Exception], ...] = (SQLAlchemyError, OSError)
try:
    import asyncpg
except ImportError:
    pass
else:
    FAULTS += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)


class Conflict(Refusal):
    """A write broke a constraint or deadlocked, as another got there first. It was not saved."""

    def __init__(self) -> None:
        super().__init__("unavailable", "That clashed with another change. Try again.")


def cause_of(fault: BaseException) -> str:
    """One line from the driver, with no statement or values, which could hold a seed."""
    cause = fault.orig if isinstance(fault, DBAPIError) else fault
    return str(cause).partition("\n")[0].rstrip(".") or type(cause).__name__


def unavailable() -> Refusal:
    return Refusal("unavailable", "The server cannot use its database just now. Try again.")


def report(fault: BaseException) -> None:
    reported[type(fault)] += 1
    log.error("database fault: %s", cause_of(fault))
