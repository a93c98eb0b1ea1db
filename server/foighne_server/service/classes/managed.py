"""Managed players: a leader makes them, hands out their login codes, renames and erases them.

Every entry point raises `not_found` unless the caller is in the group, and `forbidden` unless they
lead it. Those that name a player raise the same if that player is not in it, or not managed by it.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.classes import ManagedPlayer, NameList, PastedList
from foighne.protocol.errors import Refusal
from foighne.protocol.limits import MAX_GROUP_MEMBERS
from foighne_server.cluster.bus import Bus
from foighne_server.cluster.limits import NEW_PLAYERS, RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.classes.login_codes import hash_of_code, login_code
from foighne_server.play.classes.name_lists import read_names
from foighne_server.play.clock import Clock
from foighne_server.play.ids import derived_id, new_token
from foighne_server.play.players import tidy_name
from foighne_server.service.erasure import Erasure
from foighne_server.service.players import Players
from foighne_server.store import groups
from foighne_server.store.classes import managed
from foighne_server.store.players import lock_player

# By leader. A full group can be given new cards at once.
CLASS_CHANGES = RateLimit("changes to managed players", 2 * MAX_GROUP_MEMBERS, 500)
LISTS = RateLimit("lists", 30, 2_000)


@dataclass
class ManagedPlayers:
    _clock: Clock
    _db: Database
    _bus: Bus
    _limits: RateLimiter
    _players: Players
    _erasure: Erasure

    async def read_list(self, group: str, leader: str, pasted: PastedList) -> NameList:
        """The names in a pasted list. Nobody is made. Raises `bad_request` if it is huge."""
        await self._limits.take(LISTS, leader)
        async with self._db.read() as db:
            await groups.require_leader(db, group, leader)
        # In a thread, so that the longest list holds up nobody's move.
        return await asyncio.to_thread(read_names, pasted.text, pasted.layout)

    async def create(
        self, group: str, leader: str, names: Sequence[str], key: str | None, address: str
    ) -> list[ManagedPlayer]:
        """Makes a player for each name, all or none. Each counts as a new player at this address.

        Ids and codes follow from `key`, so a name that was sent with it before gets the same player
        again. Raises `bad_request`, `limit_reached`, `rate_limited`, or `stale` if such a player's
        code has since been replaced.
        """
        async with self._db.read() as db:
            await groups.require_leader(db, group, leader)
            if len(names) > MAX_GROUP_MEMBERS:
                await groups.require_room(db, group, len(names))
            wanted = list(_planned(names, f"{group}:{key or new_token()}"))
            missing = await _yet_to_make(db, group, wanted)
        await self._limits.take(NEW_PLAYERS, address, len(missing) or 1)
        wall = self._clock.now().wall

        async def write(db: AsyncConnection) -> list[str]:
            await groups.require_leader(db, group, leader, lock=True)
            # Again under the lock, since a second press may be running beside this one.
            if new := await _yet_to_make(db, group, missing):
                await managed.create(db, group, new, wall)
            return await groups.update_races(db, group, wall)

        for race in await self._db.writer.attempt(write):
            self._bus.deliver("race", race)
        return wanted

    async def renew_code(self, group: str, leader: str, player: str) -> str:
        """A new login code. The old one stops working, and the player is signed out everywhere."""
        await self._limits.take(CLASS_CHANGES, leader)
        code = login_code(new_token())

        async def write(db: AsyncConnection) -> None:
            await lock_player(db, player)
            await groups.require_leader(db, group, leader, lock=True)
            await managed.require_managed(db, group, player)
            await managed.replace_code(db, player, code)

        await self._db.writer.attempt(write)
        self._bus.broadcast("tokens", player)
        return code

    async def rename(self, group: str, leader: str, player: str, name: str) -> None:
        """Raises `bad_request` for a name that no player can have."""
        await self._require_manager(group, leader, player)
        await self._players.change(player, name, {})

    async def erase(self, group: str, leader: str, player: str) -> None:
        """Erases the player and everything of theirs."""
        await self._require_manager(group, leader, player)
        await self._erasure.erase(player)

    async def _require_manager(self, group: str, leader: str, player: str) -> None:
        await self._limits.take(CLASS_CHANGES, leader)
        async with self._db.read() as db:
            await groups.require_leader(db, group, leader)
            await managed.require_managed(db, group, player)


def _planned(names: Sequence[str], secret: str) -> Iterator[ManagedPlayer]:
    """Each follows from its name and not its line, so a corrected list keeps the others."""
    seen: Counter[str] = Counter()
    for number, typed in enumerate(names, 1):
        try:
            name = tidy_name(typed)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Name {number}: {refusal}", reason="name") from None
        seen[name] += 1
        source = f"{secret}:{seen[name]}:{name}"
        yield ManagedPlayer(derived_id(f"id:{source}"), name, login_code(f"code:{source}"))


async def _yet_to_make(
    db: AsyncConnection, group: str, wanted: list[ManagedPlayer]
) -> list[ManagedPlayer]:
    """Those who do not exist. Raises unless they fit, and the others' codes are still good."""
    stored = await managed.code_hashes(db, [player.id for player in wanted])
    for player in wanted:
        if player.id in stored and stored[player.id] != hash_of_code(player.login_code):
            message = f"{player.name} was made with this key, and their code has been replaced."
            raise Refusal("stale", message, reason="key")
    missing = [player for player in wanted if player.id not in stored]
    await groups.require_room(db, group, len(missing))
    return missing
