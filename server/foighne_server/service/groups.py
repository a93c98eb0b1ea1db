"""Groups: making, joining, leading and leaving them."""

from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.groups import Group, MyGroups
from foighne.protocol.limits import GROUP_CODE_LENGTH
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.ids import new_code, new_id, tidy_code
from foighne_server.play.players import tidy_name
from foighne_server.store import groups, results
from foighne_server.store.groups import StoredGroup


@dataclass
class Groups:
    _clock: Clock
    _db: Database

    async def create(self, player: str, name: str) -> Group:
        """Makes a group that this player leads. Raises `bad_request` or `limit_reached`."""
        code, wall = new_code(GROUP_CODE_LENGTH), self._clock.now().wall
        group = StoredGroup(new_id(), tidy_name(name), code, player, wall)

        async def write(db: AsyncConnection) -> None:
            await results.lock(db, [player])
            await groups.require_free_place(db, player)
            await groups.create(db, group)

        await self._db.writer.attempt(write)
        return await self.look_at(group.id, player)

    async def join(self, player: str, code: str) -> Group:
        """Puts the player in the group with this code. Raises `not_found` or `limit_reached`."""
        wall = self._clock.now().wall

        async def write(db: AsyncConnection) -> str:
            await results.lock(db, [player])
            group = (await groups.by_code(db, tidy_code(code), lock=True)).id
            if not await groups.is_member(db, group, player):
                await groups.require_room(db, group)
                await groups.require_free_place(db, player)
                await groups.add_members(db, group, [player], wall)
            return group

        return await self.look_at(await self._db.writer.attempt(write), player)

    async def of(self, player: str) -> MyGroups:
        async with self._db.read() as db:
            return MyGroups(await groups.summaries_of(db, player))

    async def look_at(self, group: str, player: str) -> Group:
        """A group as this member sees it. Raises `not_found` for anyone else."""
        async with self._db.report() as db:
            return await groups.view(db, group, player)
