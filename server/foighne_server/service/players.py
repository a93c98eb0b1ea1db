"""Players: creating, identifying and changing them."""

import asyncio
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import UNSET, UnsetType
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne.protocol.players import Credentials, DraftCode, Stats
from foighne.protocol.views import Player
from foighne_server.cluster.bus import Bus
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.classes.login_codes import hash_of_code
from foighne_server.play.clock import DAY_MS, Clock
from foighne_server.play.ids import derived_code, digest, new_id, new_token
from foighne_server.play.players import new_name, tidy_name
from foighne_server.service.rebuilds import Rebuilds
from foighne_server.store import players, races, rebuilds, results
from foighne_server.store.players import Flag, Visitor

SEEN_EVERY_MS = DAY_MS
# Four groups of four letters, from 31: 79 bits.
CODE_GROUPS = CODE_GROUP = 4
# Only wrong codes count. By address, there is enough for a class to mistype.
RECOVERIES = RateLimit("tries at a recovery code", 90, 10_000)
# By player, so that one pupil's guessing does not use up the tries of the whole class.
OWN_RECOVERIES = RateLimit("tries at a code", 10, 60_000)


@dataclass
class Players:
    _clock: Clock
    _db: Database
    _bus: Bus
    _limits: RateLimiter
    _rebuilds: Rebuilds
    _trying_code: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def create(self, name: str | None, *, bot: bool = False) -> Credentials:
        """Makes a guest, with a random name if none is given. Only the token's hash is stored."""
        name = new_name() if name is None else tidy_name(name)
        new = Credentials(new_id(), name, new_token(), bot)
        wall = self._clock.now().wall
        await self._db.writer.run(
            lambda db: players.create(db, new.id, new.name, digest(new.token), wall, bot=bot)
        )
        return new

    async def identify(self, token: str) -> Visitor | None:
        """The player whose token this is, or None. Notes the visit, at most once a day."""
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
        """The player's figures and ratings in each draw mode."""
        async with self._db.read() as db:
            return await results.stats_of(db, player)

    async def reset_vegas_balance(self, player: str) -> Stats:
        """Sets the balance to 0, and returns the player's figures."""
        await self._db.writer.run(lambda db: results.reset_vegas_balance(db, player))
        return await self.stats(player)

    async def change(
        self,
        player: str,
        name: str | UnsetType,
        flags: dict[Flag, bool | UnsetType],
        *,
        in_past_races: bool = False,
        despite_lock: bool = False,
    ) -> None:
        """Renames a player and sets flags. `listed`, `hidden` and `bot` change the boards at once.

        A race that has started keeps the old name, unless `in_past_races` asks to remove it.
        Raises `forbidden` for a name that an admin has locked, unless `despite_lock` is set.
        """
        tidied = None if name is UNSET else tidy_name(name)

        async def write(db: AsyncConnection) -> list[str]:
            if tidied and not despite_lock:
                await players.require_renamable(db, player, tidied)
            if tidied:
                await players.rename(db, player, tidied)
            if tidied and in_past_races:
                await races.replace_name(db, player, tidied)
            for flag, value in flags.items():
                changed = value is not UNSET and await players.set_flag(db, player, flag, value)
                if changed and flag not in ("introduced", "name_locked"):
                    await rebuilds.request(db, player)
            return await races.ids_with(db, player)

        for race in await self._db.writer.attempt(write):
            self._bus.deliver("race", race)
        await self._rebuilds.finish(player)

    def draft_recovery_code(self, player: str) -> DraftCode:
        """A new code to show the player before it replaces their old one. Nothing is stored."""
        draft = new_token()
        return DraftCode(_code_of(player, draft), draft)

    async def set_recovery_code(self, player: str, draft: str) -> str:
        """Replaces the player's recovery code with a draft's. Only its hash is stored."""
        code = _code_of(player, draft)
        await self._db.writer.run(lambda db: players.set_recovery(db, player, hash_of_code(code)))
        return code

    async def recover(self, code: str, address: str, asker: str | None) -> Credentials:
        """A new token for the player with this recovery code or login code.

        `asker` is the player who is signed in now, if any. Raises `not_found` or `rate_limited`.
        """
        code_hash, token, wall = hash_of_code(code), new_token(), self._clock.now().wall
        limits = [(OWN_RECOVERIES, asker)] if asker else []
        limits.append((RECOVERIES, address))
        # One at a time, or many right codes at once would hold all the tries between them.
        async with self._trying_code:
            for limit, who in limits:
                await self._limits.take(limit, who)
            async with self._db.read() as db:
                _found(await players.by_recovery(db, code_hash))
            for limit, who in limits:
                await self._limits.give_back(limit, who)

        async def write(db: AsyncConnection) -> Player:
            # Again, under a lock: replacing a login code must end every sign-in made with it.
            found = _found(await players.by_recovery(db, code_hash, lock=True))
            await players.add_token(db, found.id, digest(token), wall)
            return found

        player = await self._db.writer.attempt(write)
        return Credentials(player.id, player.name, token, player.bot)

    async def sign_out(self, visitor: Visitor) -> None:
        """Revokes one token, and closes the connections that used it."""
        await self._db.writer.run(lambda db: players.revoke_token(db, visitor.token_hash))
        self._bus.broadcast("tokens", visitor.id)


def _code_of(player: str, draft: str) -> str:
    """Derived by a hash, so that a client cannot choose its code, or try other players' codes."""
    letters = derived_code(f"{player}:{draft}", CODE_GROUPS * CODE_GROUP)
    return "-".join(textwrap.wrap(letters, CODE_GROUP))


def _found(player: Player | None) -> Player:
    if player is None:
        raise Refusal("not_found", "No player has that recovery code.", reason="code")
    return player
