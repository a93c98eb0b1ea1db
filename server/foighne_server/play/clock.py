"""Time as a value that is passed in, and conversions between instants and days."""

import time
from datetime import date, datetime, timedelta, tzinfo

from msgspec import Struct

DAY_MS = 24 * 3_600_000


class Moment(Struct, frozen=True, gc=False):
    """Milliseconds by two clocks: `wall` survives a restart, and the monotonic `tick` never steps
    back.
    """

    wall: int
    tick: int


class Clock:
    def now(self) -> Moment:
        return Moment(time.time_ns() // 1_000_000, time.monotonic_ns() // 1_000_000)


def day_of(wall: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(wall // 1000, zone).date()


def start_of(day: date, zone: tzinfo) -> int:
    return int(datetime(day.year, day.month, day.day, tzinfo=zone).timestamp()) * 1000


def end_of(day: date, zone: tzinfo) -> int:
    return start_of(day + timedelta(days=1), zone)


def timestamp(wall: int) -> str:
    """An instant as the REST routes write it: 2026-03-17T09:30:00Z."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(wall // 1000))
