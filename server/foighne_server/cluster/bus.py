"""Messages between server processes, and who is connected to any of them.

A message says only what has changed. Its receiver reads the change from the database.
"""

from collections.abc import Callable, Iterable
from typing import Literal

# The key of a message is the id of its player or race.
Topic = Literal[
    "games",  # a player's games changed
    "clocks",  # please save a player's running clocks
    "tokens",  # one of a player's was revoked
    "race",  # this process changed a race
    "race_elsewhere",  # another process did
    "dailies",  # a seed was revealed
    "all",  # messages may have been lost, so reload everything
]


class Bus:
    """The bus of a single process. `RedisBus` extends it to several."""

    def __init__(self) -> None:
        self.connected = True  # whether the other processes, if any, can be heard
        self._subscribers: dict[str, list[Callable[[str], object]]] = {}
        self._connections: dict[str, int] = {}  # how many sockets each player has open
        # Each race and player at it. Apart from the above, as it is read every second.
        self._attendance: set[tuple[str, str]] = set()

    def subscribe(self, topic: Topic, subscriber: Callable[[str], object]) -> None:
        self._subscribers.setdefault(topic, []).append(subscriber)

    def deliver(self, topic: str, key: str) -> None:
        """Passes a message to this process's subscribers alone."""
        for subscriber in self._subscribers.get(topic, ()):
            subscriber(key)

    def publish(self, topic: Topic, key: str, players: Iterable[str] | None = None) -> None:
        """Sends a message, without waiting, to the other processes that any of these players is
        connected to. With no players named, it goes to them all.
        """

    def broadcast(self, topic: Topic, key: str = "") -> None:
        """Passes a message to every process, this one included."""
        self.deliver(topic, key)
        self.publish(topic, key)

    def notify(self, topic: Topic, player: str) -> None:
        """Passes a message about a player to this process, and to those that hold the player."""
        self.deliver(topic, player)
        self.publish(topic, player, (player,))

    def set_connections(self, player: str, count: int) -> None:
        if count:
            self._connections[player] = count
        else:
            self._connections.pop(player, None)

    def set_attendance(self, race: str, player: str, count: int) -> None:
        """Notes how many of a player's connections are at a race."""
        if count:
            self._attendance.add((race, player))
        else:
            self._attendance.discard((race, player))

    async def connections_of(self, player: str) -> int:
        return self._connections.get(player, 0)

    async def online(self) -> set[str]:
        return set(self._connections)

    async def attendance(self) -> set[tuple[str, str]]:
        """Each race and player such that the player has a connection at that race."""
        return set(self._attendance)
