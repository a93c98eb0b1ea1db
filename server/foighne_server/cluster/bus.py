"""Messages between server processes, and who is connected to any of them.

A message says only what has changed. Its receiver reads the change from the database.
"""

from collections.abc import Callable
from typing import Literal

# `games`: a player's games changed. `clocks`: please save a player's running clocks. `tokens`: one
# of a player's was revoked. `race`: a race changed. `dailies`: a seed was revealed. `all`: messages
# may have been lost, so reload everything. The key is the id of the player or race.
Topic = Literal["games", "clocks", "tokens", "race", "dailies", "all"]


class Bus:
    """The bus of a single process. `RedisBus` extends it to several."""

    def __init__(self) -> None:
        self.connected = True  # whether the other processes, if any, can be heard
        self._subscribers: dict[str, list[Callable[[str], object]]] = {}
        # Counts of open sockets. The key "PLAYER" counts all of a player's, and the key
        # "RACE/PLAYER" those of them that are at that race.
        self._connections: dict[str, int] = {}

    def subscribe(self, topic: Topic, subscriber: Callable[[str], object]) -> None:
        self._subscribers.setdefault(topic, []).append(subscriber)

    def publish(self, topic: Topic, key: str) -> None:
        """Sends a message to the other processes, without waiting."""

    def broadcast(self, topic: Topic, key: str = "") -> None:
        """As `publish`, and delivers it in this process too."""
        self._deliver(topic, key)
        self.publish(topic, key)

    def set_connections(self, player: str, count: int) -> None:
        if count:
            self._connections[player] = count
        else:
            self._connections.pop(player, None)

    def set_attendance(self, race: str, player: str, count: int) -> None:
        """Notes how many of a player's connections are at a race."""
        self.set_connections(f"{race}/{player}", count)

    async def connections_of(self, player: str) -> int:
        return self._connections.get(player, 0)

    async def online(self) -> set[str]:
        return {key for key in await self._connected() if "/" not in key}

    async def attendance(self) -> set[tuple[str, str]]:
        """Each race and player such that the player has a connection at that race."""
        keys = (key.partition("/") for key in await self._connected())
        return {(race, player) for race, _, player in keys if player}

    async def _connected(self) -> set[str]:
        return set(self._connections)

    def _deliver(self, topic: str, key: str) -> None:
        for subscriber in self._subscribers.get(topic, ()):
            subscriber(key)
