"""Ranges of days, and the instants that they cover in the host's time zone."""

from datetime import date, timedelta, tzinfo
from typing import NamedTuple

from foighne_server.play.clock import end_of, start_of

# Dates are clamped to this range, which every system can convert in every time zone.
EARLIEST = date(1970, 1, 5)
LATEST = date(2999, 12, 31)


class Span(NamedTuple):
    """From `start`, up to but not including `end`."""

    start: int
    end: int


ALWAYS = Span(0, 2**62)


def span_of(first: date | None, last: date | None, zone: tzinfo) -> Span:
    """Both days are included. One that is left out sets no bound."""
    return Span(
        start_of(_clamped(first), zone) if first else ALWAYS.start,
        end_of(_clamped(last), zone) if last else ALWAYS.end,
    )


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(days=n) for n in range((last - first).days + 1)]


def _clamped(day: date) -> date:
    return min(max(day, EARLIEST), LATEST)
