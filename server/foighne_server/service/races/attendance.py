"""Which connections are at which races, and keeping the database's record of that true.

A connection is at a race from its first command about it, until it closes or says that it is
away. Each process shares its own on the bus, so those of a process that dies lapse by themselves.
"""

from collections import Counter, defaultdict

from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play.races.race import Race
from foighne_server.service.games.sessions import Connection, Sessions
from foighne_server.store import races

RACES_PER_CONNECTION = 20


class Attendance:
    def __init__(self, db: Database, bus: Bus, sessions: Sessions) -> None:
        self._db = db
        self._bus = bus
        self._sessions = sessions
        # For each player, the races that each of their connections is at, oldest first.
        self._races: dict[str, dict[Connection, list[str]]] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        # Pairs of race and player that are to be marked away, unless they turn up first.
        self._missing: set[tuple[str, str]] = set()

    def arrive(self, player: str, connection: Connection, race: str) -> None:
        attended = self._races.setdefault(player, {}).setdefault(connection, [])
        if race not in attended:
            attended.append(race)
            self._count(race, player, 1)
        if len(attended) > RACES_PER_CONNECTION:
            self.depart(player, connection, attended[0])

    def depart(self, player: str, connection: Connection, race: str) -> None:
        attended = self._races.get(player, {}).get(connection, [])
        if race not in attended:
            return
        attended.remove(race)
        self._count(race, player, -1)
        self._missing.add((race, player))
        if not attended:
            del self._races[player][connection]
        if not self._races[player]:
            del self._races[player]

    def follow_rematch(self, race: Race) -> None:
        """Moves the connections at a race on to its rematch, if it has one."""
        if race.rematch is None:
            return
        for member in race.members:
            for connection, attended in list(self._races.get(member.player, {}).items()):
                if race.id in attended:
                    self.depart(member.player, connection, race.id)
                    if member.present:
                        self.arrive(member.player, connection, race.rematch)

    async def changes(self, race_id: str | None = None) -> dict[str, dict[str, bool]]:
        """Where the database is out of date, in one race or all: by race, who is here or not."""
        self._forget_closed_connections()
        async with self._db.read() as db:
            recorded = await races.attendance(db, race_id)
        if not (recorded or self._counts):
            self._missing = {pair for pair in self._missing if race_id not in (None, pair[0])}
            return {}
        actual = {pair for pair in await self._bus.attendance() if race_id in (None, pair[0])}
        # Another process may have recorded an arrival that it has yet to put on the bus. So
        # unless we saw them go, someone is away only when they are missed a second time.
        missed = recorded - actual
        gone = missed & self._missing
        if race_id is None:
            # While the other processes cannot be heard, nothing is known of their connections.
            self._missing = missed if self._bus.connected else gone
        changes: dict[str, dict[str, bool]] = defaultdict(dict)
        for race, player in gone | (actual - recorded):
            changes[race][player] = (race, player) in actual
        return changes

    def _forget_closed_connections(self) -> None:
        for player, by_connection in list(self._races.items()):
            session = self._sessions.by_player.get(player)
            for connection in by_connection.keys() - (session.connections if session else ()):
                for race in list(by_connection[connection]):
                    self.depart(player, connection, race)

    def _count(self, race: str, player: str, change: int) -> None:
        self._counts[race, player] += change
        self._bus.set_attendance(race, player, self._counts[race, player])
        if not self._counts[race, player]:
            del self._counts[race, player]
