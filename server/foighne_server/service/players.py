"""Guests: making them, and knowing them again."""

from contextlib import suppress

from foighne.protocol.errors import Refusal
from foighne.protocol.players import Credentials, Stats
from foighne_server.play.clock import Clock
from foighne_server.play.ids import digest, new_id, new_token
from foighne_server.play.names import new_name, tidy_name
from foighne_server.store import players, results
from foighne_server.store.database import Database
from foighne_server.store.players import Visitor

SEEN_EVERY_MS = 24 * 3_600_000


class Players:
    def __init__(self, clock: Clock, db: Database) -> None:
        self._clock = clock
        self._db = db

    async def create(self, name: str | None) -> Credentials:
        new = Credentials(new_id(), new_name() if name is None else tidy_name(name), new_token())
        wall = self._clock.now().wall
        await self._db.writer.run(
            lambda db: players.create(db, new.id, new.name, digest(new.token), wall)
        )
        return new

    async def identify(self, token: str) -> Visitor | None:
        async with self._db.read() as db:
            visitor = await players.by_token(db, digest(token))
        wall = self._clock.now().wall
        if visitor and wall - visitor.seen_at > SEEN_EVERY_MS:
            # A full disk must not keep a player from seeing their game.
            with suppress(Refusal):
                await self._db.writer.run(lambda db: players.mark_seen(db, visitor.id, wall))
        return visitor

    async def stats(self, player: str) -> Stats:
        async with self._db.read() as db:
            return await results.stats_of(db, player)
