"""Graded deals: how many the pool should hold, and which level each day's deal has."""

from collections.abc import Container, Mapping
from datetime import date
from typing import Literal, NamedTuple

from foighne.protocol.views import DRAWS, LEVELS, Draw, Level

# A contest is any game between people on one deal, such as a race.
KeptFor = Literal["daily", "contest"]

_WEEK: tuple[Level, ...] = ("easy", "easy", "medium", "medium", "hard", "hard", "expert")


class GradedDeal(NamedTuple):
    seed: str
    level: Level | None  # None for a seed that version 1.0 stored: winnable, but not graded


class Part(NamedTuple):
    """A part of the pool. Casual games get only deals that are not kept for anything."""

    draw: Draw
    level: Level
    kept_for: KeptFor | None


class Size(NamedTuple):
    """Below `least`, a part is refilled as fast as the workers allow; above it, slowly."""

    least: int
    most: int


def _size(part: Part) -> Size:
    if part.kept_for:
        return Size(1, 1) if part.kept_for == "daily" else Size(2, 5)
    # Every new visitor starts with an Easy deal, and a whole class may arrive at once.
    return Size(40, 80) if part.level == "easy" else Size(3, 40)


_USES: tuple[KeptFor | None, ...] = ("daily", "contest", None)
SIZES = {
    part: _size(part)
    for part in (Part(draw, level, use) for use in _USES for level in LEVELS for draw in DRAWS)
}


def daily_level(day: date) -> Level:
    return _WEEK[day.weekday()]


def lacking(counts: Mapping[Part, int], awaited: Container[Part]) -> list[Part]:
    """A part for each deal that the pool lacks, most urgent first.

    Parts that somebody is waiting for come first, up to their `least`. The rest take turns, the
    emptiest first.
    """
    places = [
        (part not in awaited or held >= size.least, held / size.least, part)
        for part, size in SIZES.items()
        for held in range(counts.get(part, 0), size.most)
    ]
    return [place[-1] for place in sorted(places, key=lambda place: place[:-1])]


def is_low(counts: Mapping[Part, int]) -> bool:
    return any(counts.get(part, 0) < size.least for part, size in SIZES.items())
