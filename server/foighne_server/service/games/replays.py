"""Loads games that no session holds, so that a long one costs the other players little."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from foighne.protocol.errors import Refusal
from foighne_server.db.database import Database
from foighne_server.pacing import SHORT_STEPS
from foighne_server.play.games.game import Game
from foighne_server.store import games

# A page asks for a game's record, tables and review, and a link brings many people at once.
LONG_GAMES_CACHED = 4
WAIT_SECONDS = 15
RETRY_AFTER_MS = 5_000


class Replays:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        # By id, player and time of the deal, since an erased offline game's id can be used again.
        self._cache: dict[tuple[str, str, int], Game] = {}

    async def load(self, game_id: str, who: str, *, closed_only: bool = False) -> Game | None:
        """A game as it is stored now. No connection is held while it is replayed.

        Raises `rate_limited` if `who` has kept it waiting too long behind their other replays.
        """
        async with self.turn_of(who):
            async with self._db.report() as db:
                found = await games.owner_of(db, game_id)
            if found is None or (closed_only and found.slot is not None):
                return None
            async with self._lock("game", game_id):
                return await self._catch_up((game_id, found.player, found.created_at))

    async def _catch_up(self, key: tuple[str, str, int]) -> Game | None:
        known = self._cache.pop(key, None)
        async with self._db.report() as db:
            stored = await games.read(db, key[0], known)
        if stored is None:
            return None
        game = await games.rebuild(stored)
        if max(game.seq, game.line.length) > SHORT_STEPS:
            self._cache[key] = game
            if len(self._cache) > LONG_GAMES_CACHED:
                del self._cache[next(iter(self._cache))]
        return game

    @asynccontextmanager
    async def turn_of(self, who: str) -> AsyncIterator[None]:
        """One replay at a time for each caller, since a long one takes megabytes of memory."""
        lock = self._lock("caller", who)
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await lock.acquire()
        except TimeoutError:
            message = "Too many long games at once. Wait a moment."
            raise Refusal("rate_limited", message, retry_after_ms=RETRY_AFTER_MS) from None
        try:
            yield
        finally:
            lock.release()

    def _lock(self, kind: str, name: str) -> asyncio.Lock:
        """It exists only while someone holds it or waits for it."""
        return self._locks.setdefault((kind, name), asyncio.Lock())
