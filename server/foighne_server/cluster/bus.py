"""News for the other server processes, and who is connected to any of them.

News only wakes a process up. It then reads the database, which is the truth.
"""

from collections.abc import Callable
from typing import Literal

# `games`, `clocks` and `tokens` name a player, and `race` a race. `all`: anything may have changed.
Topic = Literal["games", "clocks", "tokens", "race", "dailies", "all"]


class Bus:
    """The bus of a process that is alone: there is nobody to tell."""

    def __init__(self) -> None:
        self.connected = True  # whether the other processes, if any, can be heard
        self._listeners: dict[str, list[Callable[[str], object]]] = {}
        self._connections: dict[str, int] = {}

    def subscribe(self, topic: Topic, listener: Callable[[str], object]) -> None:
        self._listeners.setdefault(topic, []).append(listener)

    def publish(self, topic: Topic, key: str) -> None:
        pass

    def broadcast(self, topic: Topic, key: str = "") -> None:
        """This process included."""
        self._hear(topic, key)
        self.publish(topic, key)

    def set_connections(self, player: str, count: int) -> None:
        if count:
            self._connections[player] = count
        else:
            self._connections.pop(player, None)

    async def connections_of(self, player: str) -> int:
        return self._connections.get(player, 0)

    async def online(self) -> set[str]:
        return set(self._connections)

    def _hear(self, topic: str, key: str) -> None:
        for listener in self._listeners.get(topic, ()):
            listener(key)
