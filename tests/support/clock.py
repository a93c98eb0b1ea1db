"""A clock that moves only when a test says so."""

from datetime import datetime

from foighne_server.play.clock import Clock, Moment


def wall_of(iso):
    return int(datetime.fromisoformat(iso).timestamp() * 1000)


class FakeClock(Clock):
    def __init__(self, start="2026-03-17T12:00:00Z"):
        self.wall = wall_of(start)
        self.tick = 1_000_000

    def now(self):
        return Moment(self.wall, self.tick)

    def advance(self, seconds):
        self.wall += round(seconds * 1000)
        self.tick += round(seconds * 1000)

    def advance_to(self, iso):
        self.advance((wall_of(iso) - self.wall) / 1000)
