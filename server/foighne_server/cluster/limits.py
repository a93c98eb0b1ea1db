"""Rate limits: by player, and by address only generously, since a whole class may share one."""

from typing import NamedTuple

from foighne.protocol.errors import Refusal
from foighne_server.play.clock import Clock


class RateLimit(NamedTuple):
    """Allows `burst` at once, and then one every `every_ms`."""

    name: str
    burst: int
    every_ms: int


# By player.
COMMANDS = RateLimit("commands", 400, 25)
DEALS = RateLimit("deals", 60, 1_000)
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
        # When each allowance will be whole again.
        self._whole_at: dict[tuple[str, str], int] = {}

    async def take(self, rule: RateLimit, who: str) -> None:
        """Uses one of an allowance, or raises `rate_limited`."""
        if self.enabled and (wait := await self._spend(rule, who)):
            message = f"Too many {rule.name} at once. Wait a moment."
            raise Refusal("rate_limited", message, retry_after_ms=wait)

    def sweep(self) -> None:
        now = self._clock.now().tick
        self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}

    async def _spend(self, rule: RateLimit, who: str) -> int:
        """0 if it was allowed; otherwise how many milliseconds to wait."""
        now = self._clock.now().tick
        whole_at = max(self._whole_at.get((rule.name, who), now), now) + rule.every_ms
        wait = whole_at - now - rule.burst * rule.every_ms
        if wait > 0:
            return wait
        self._whole_at[rule.name, who] = whole_at
        return 0
