"""Groups: making, joining, leading and leaving them.

Every method that takes a group's id raises `not_found` for a player who is not in that group. The
leader's methods raise `forbidden` for any other member.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from msgspec import UNSET
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne.protocol.groups import Group, GroupChange, GroupSummary, MyGroups
from foighne.protocol.limits import GROUP_CODE_LENGTH, MAX_GROUP_MEMBERS, MAX_GROUPS
from foighne_server.cluster.bus import Bus
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.ids import new_code, new_id, tidy_code
from foighne_server.play.players import tidy_name
from foighne_server.store import groups
from foighne_server.store.groups import StoredGroup
from foighne_server.store.players import lock_player

# A player's own allowance is spent first, so one who keeps guessing cannot use up their class's.
TRIES_BY_PLAYER = RateLimit("tries at a group's code", 2 * MAX_GROUPS, 10_000)
TRIES_BY_ADDRESS = RateLimit("tries at groups' codes from here", 4 * MAX_GROUP_MEMBERS, 1_000)
NEW_GROUPS = RateLimit("new groups", 2 * MAX_GROUPS, 60_000)


@dataclass
class Groups:
    _clock: Clock
    _db: Database
    _bus: Bus
    _limits: RateLimiter

    async def create(self, player: str, name: str) -> Group:
        """Makes a group that this player leads.

        Raises `bad_request` for the name, `limit_reached`, or `forbidden` for a managed player.
        """
        code, wall = new_code(GROUP_CODE_LENGTH), self._clock.now().wall
        group = StoredGroup(new_id(), tidy_name(name), code, player, wall)
        await self._limits.take(NEW_GROUPS, player)

        async def write(db: AsyncConnection) -> None:
            await lock_player(db, player)
            await _require_able_to_lead(db, player)
            await groups.require_free_place(db, player)
            await groups.create(db, group)

        await self._db.writer.attempt(write)
        return await self.look_at(group.id, player)

    async def preview(self, player: str, code: str, address: str) -> GroupSummary:
        """What someone with a code may know before joining. Raises as `join` does for the code."""
        await self._count_try(player, address)
        async with self._db.read() as db:
            return await groups.summary_by_code(db, tidy_code(code))

    async def join(self, player: str, code: str, address: str) -> Group:
        """Puts the player in the group with this code, unless they are in it already.

        Raises `not_found`, `rate_limited`, `limit_reached`, or `forbidden` if they were removed.
        """
        await self._count_try(player, address)
        wall = self._clock.now().wall

        async def write(db: AsyncConnection) -> str:
            await lock_player(db, player)
            group = await groups.lock_by_code(db, tidy_code(code))
            if await groups.was_removed(db, group, player):
                message = "The leader removed you from that group. You need a new code from them."
                raise Refusal("forbidden", message, reason="removed")
            if not await groups.is_member(db, group, player):
                await groups.require_room(db, group)
                await groups.require_free_place(db, player)
                await groups.add_members(db, group, [player], wall)
            return group

        return await self.look_at(await self._change_members(write), player)

    async def of(self, player: str) -> MyGroups:
        """The groups that the player is in, by name."""
        async with self._db.report() as db:
            return MyGroups(await groups.summaries_of(db, player))

    async def look_at(self, group: str, player: str) -> Group:
        """The group as this member sees it: only the leader is shown its code."""
        async with self._db.report() as db:
            return await groups.view(db, group, player)

    async def code_of(self, group: str, leader: str) -> str:
        """For the leader: the code by which others join."""
        async with self._db.read() as db:
            return (await groups.require_leader(db, group, leader)).code

    async def change(self, group: str, leader: str, change: GroupChange) -> Group:
        """Renames the group, or hands it to a member who is not a managed player."""

        async def write(db: AsyncConnection) -> None:
            found = await groups.require_leader(db, group, leader, lock=True)
            name = found.name if change.name is UNSET else tidy_name(change.name)
            heir = leader if change.leader is UNSET else change.leader
            if not await groups.is_member(db, group, heir):
                raise Refusal("not_found", "That player is not in this group.", reason="member")
            await _require_able_to_lead(db, heir)
            await groups.change(db, group, name=name, leader=heir)

        await self._db.writer.attempt(write)
        return await self.look_at(group, leader)

    async def replace_code(self, group: str, leader: str) -> Group:
        """The old code, link and QR code stop working. Members stay."""
        code = new_code(GROUP_CODE_LENGTH)

        async def write(db: AsyncConnection) -> None:
            await groups.require_leader(db, group, leader, lock=True)
            await groups.replace_code(db, group, code)

        await self._db.writer.attempt(write)
        return await self.look_at(group, leader)

    async def remove(self, group: str, player: str, member: str) -> None:
        """A player leaves, or the leader removes a member, who then needs a new code to return.

        Raises `forbidden` if that member is the leader, or is managed by this group.
        """
        leaves = member == player
        require = groups.require_member if leaves else groups.require_leader

        async def write(db: AsyncConnection) -> str:
            if (await require(db, group, player, lock=True)).leader == member:
                message = "A leader cannot leave. Hand the group over first, or end it."
                raise Refusal("forbidden", message, reason="leader")
            if await groups.is_managed(db, member, group):
                message = "A managed player stays in their group until its leader erases them."
                raise Refusal("forbidden", message, reason="managed")
            await groups.drop_member(db, group, member, barred=not leaves)
            return group

        await self._change_members(write)

    async def end(self, group: str, leader: str) -> None:
        """Ends the group for good. Its members keep their games, and managed ones their logins."""

        async def write(db: AsyncConnection) -> str:
            await groups.require_leader(db, group, leader, lock=True)
            await groups.end(db, group)
            return group

        await self._change_members(write)

    async def _change_members(self, job: Callable[[AsyncConnection], Awaitable[str]]) -> str:
        """Runs a job that returns a group's id, and updates that group's races with it."""
        wall = self._clock.now().wall

        async def write(db: AsyncConnection) -> tuple[str, list[str]]:
            group = await job(db)
            return group, await groups.update_races(db, group, wall)

        group, races = await self._db.writer.attempt(write)
        for race in races:
            self._bus.deliver("race", race)
        return group

    async def _count_try(self, player: str, address: str) -> None:
        await self._limits.take(TRIES_BY_PLAYER, player)
        await self._limits.take(TRIES_BY_ADDRESS, address)


async def _require_able_to_lead(db: AsyncConnection, player: str) -> None:
    """Whoever manages a player can sign in as them, and would get whatever they led."""
    if await groups.is_managed(db, player):
        raise Refusal("forbidden", "A managed player cannot lead a group.", reason="managed")
