"""Sums of games, for a leader's table of progress."""

from collections import defaultdict
from datetime import date, tzinfo
from typing import NamedTuple

from foighne.protocol.classes import WeekProgress
from foighne_server.play.clock import day_of
from foighne_server.play.periods import days_from, monday_of


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    home: int = 0  # cards home in all these games together

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.games + other.games, self.wins + other.wins, self.home + other.home)

    def figures(self) -> tuple[int, int, float | None]:
        """Games, wins and mean cards home."""
        return self.games, self.wins, round(self.home / self.games, 1) if self.games else None


class Weeks:
    """Adds up tallies by the week, from Monday, in which they fall."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self._by_monday: dict[date, Tally] = defaultdict(Tally)

    def add(self, wall: int, tally: Tally) -> None:
        monday = monday_of(day_of(wall, self._zone))
        self._by_monday[monday] = self._by_monday[monday].plus(tally)

    def rows(self) -> list[WeekProgress]:
        """Each week from the first with a game to the last."""
        weeks = self._by_monday
        mondays = days_from(min(weeks), max(weeks))[::7] if weeks else []
        return [WeekProgress(monday.isoformat(), *weeks[monday].figures()) for monday in mondays]
