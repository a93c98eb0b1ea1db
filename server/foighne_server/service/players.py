"""Guests: making them, knowing them again, changing them and erasing them."""

import unicodedata
from contextlib import suppress
from datetime import tzinfo

from msgspec import UNSET, UnsetType
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne.protocol.players import Credentials, Stats
from foighne_server.cluster.bus import Bus
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.ids import digest, new_code, new_id, new_token, tidy_code
from foighne_server.play.players import new_name, tidy_name
from foighne_server.store import players, races, results
from foighne_server.store.boards import standings
from foighne_server.store.players import Flag, Visitor

SEEN_EVERY_MS = 24 * 3_600_000
# Four groups of four letters, from 31: 79 bits.
CODE_GROUPS = CODE_GROUP = 4
# By address: enough for a class that all sign in at once, and mistype.
RECOVERIES = RateLimit("tries at a recovery code", 90, 10_000)
GAMES_ERASED_PER_BATCH = 25


class Players:
    def __init__(
        self, zone: tzinfo, clock: Clock, db: Database, bus: Bus, limits: RateLimiter
    ) -> None:
        self._zone = zone
        self._clock = clock
        self._db = db
        self._bus = bus
        self._limits = limits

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
                if not await self._db.writer.run(
                    lambda db: players.mark_seen(db, visitor.id, wall)
                ):
                    # Pruned since the read.
                    return None
        return visitor

    async def stats(self, player: str) -> Stats:
        async with self._db.read() as db:
            return await results.stats_of(db, player)

    async def change(
        self, player: str, name: str | UnsetType, flags: dict[Flag, bool | UnsetType]
    ) -> None:
        tidied = None if name is UNSET else tidy_name(name)

        async def write(db: AsyncConnection) -> list[str]:
            if tidied:
                await players.rename(db, player, tidied)
            for flag, value in flags.items():
                changed = value is not UNSET and await players.set_flag(db, player, flag, value)
                if changed and flag != "introduced":
                    await results.rebuild(db, [player], self._zone)
            return await races.ids_with(db, player)

        self._tell_races(await self._db.writer.run(write))

    async def new_recovery_code(self, player: str) -> str:
        code = "-".join(new_code(CODE_GROUP) for _ in range(CODE_GROUPS))
        await self._db.writer.run(lambda db: players.set_recovery(db, player, _hashed(code)))
        return code

    async def recover(self, code: str, address: str) -> Credentials:
        await self._limits.take(RECOVERIES, address)
        async with self._db.read() as db:
            found = await players.by_recovery(db, _hashed(code))
        if found is None:
            raise Refusal("not_found", "No player has that recovery code.", reason="code")
        token, wall = new_token(), self._clock.now().wall
        await self._db.writer.run(lambda db: players.add_token(db, found.id, digest(token), wall))
        return Credentials(found.id, found.name, token)

    async def sign_out(self, visitor: Visitor) -> None:
        await self._db.writer.run(lambda db: players.revoke_token(db, visitor.token_hash))
        self._bus.broadcast("tokens", visitor.id)

    async def erase(self, player: str) -> None:
        """In pieces, so that moves get their turn. The player goes last, and so can ask again."""

        async def leave_boards(db: AsyncConnection) -> None:
            await results.lock(db, [player])
            await standings.replace(db, [player], [])

        async def finish(db: AsyncConnection) -> list[str]:
            # Again, for a win made meanwhile: a row that went with its player would stay counted.
            await leave_boards(db)
            left = await races.ids_with(db, player)
            await players.erase(db, player)
            return left

        write = self._db.writer.run
        await write(leave_boards)
        while await write(lambda db: players.erase_some_games(db, player, GAMES_ERASED_PER_BATCH)):
            pass
        self._tell_races(await write(finish))
        self._bus.broadcast("tokens", player)

    def _tell_races(self, ids: list[str]) -> None:
        for race in ids:
            self._bus.broadcast("race", race)


def _hashed(code: str) -> str:
    return digest(tidy_code(unicodedata.normalize("NFKC", code)))
