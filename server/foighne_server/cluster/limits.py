"""Rate limits, mostly by player. Those by address are generous, since a class may share one."""

from typing import NamedTuple

from foighne.protocol.errors import Refusal
from foighne_server.play.clock import Clock


class RateLimit(NamedTuple):
    """Allows `burst` at once, and then one every `every_ms`."""

    name: str
    burst: int
    every_ms: int
    shared: bool = True  # whether several processes count it together


# By player.
# Each process counts commands by itself, or every move would wait for a round trip to Redis.
COMMANDS = RateLimit("commands", 400, 25, shared=False)
DEALS = RateLimit("deals", 60, 1_000)
# Slower than a busy worker finds them, so that one player cannot keep the pool empty.
WINNABLE_DEALS = RateLimit("winnable deals", 30, 3_000)
LONG_HEAD_STARTS = RateLimit("long head starts", 5, 30_000)
CLOSED_GAMES = RateLimit("closed games", 120, 250)
QUESTIONS = RateLimit("questions", 300, 200)
RACE_COMMANDS = RateLimit("race commands", 100, 500)
NEW_RACES = RateLimit("new races", 20, 60_000)
UPLOADS = RateLimit("uploads", 100, 2_000)
# By player, or by address for a request without one.
REQUESTS = RateLimit("requests", 600, 20)
# By address.
NEW_PLAYERS = RateLimit("new players", 300, 2_000)

CONNECTIONS_PER_PLAYER = 20
CONNECTIONS_PER_ADDRESS = 2_000


class RateLimiter:
    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self.enabled = enabled
        self._clock = clock
        # By limit and user: the tick at which the whole burst will be available again.
        self._full_at: dict[tuple[str, str], int] = {}

    async def take(self, limit: RateLimit, who: str, uses: int = 1) -> None:
        """Counts uses against a limit, all or none, or raises `rate_limited`."""
        if self.enabled and (wait := await self._spend(limit, who, uses)):
            message = f"Too many {limit.name} at once. Wait a moment."
            raise Refusal("rate_limited", message, retry_after_ms=wait)

    async def give_back(self, limit: RateLimit, who: str, uses: int = 1) -> None:
        """Undoes a `take`, once it turns out that the uses should not count."""
        if self.enabled:
            await self._spend(limit, who, -uses)

    def sweep(self) -> None:
        """Forgets the allowances that are full again."""
        now = self._clock.now().tick
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}

    async def _spend(self, limit: RateLimit, who: str, uses: int) -> int:
        """The generic cell rate algorithm (GCRA). Returns 0 if allowed, or else how many ms to
        wait.
        """
        now = self._clock.now().tick
        full_at = max(self._full_at.get((limit.name, who), now), now) + uses * limit.every_ms
        wait = full_at - now - limit.burst * limit.every_ms
        if wait > 0:
            return wait
        self._full_at[limit.name, who] = full_at
        return 0
