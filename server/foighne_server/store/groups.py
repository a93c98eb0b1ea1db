"""Groups and their members.

A writer locks a player's row before a group's. Each limit is counted under the lock of the row
that it belongs to, so it holds when several processes write at once.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Select, and_, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne.protocol.groups import Group, GroupMember, GroupSummary
from foighne.protocol.limits import MAX_GROUP_MEMBERS, MAX_GROUPS
from foighne.protocol.views import Player
from foighne_server.play.clock import timestamp
from foighne_server.store.players import fold
from foighne_server.store.tables import group_members, groups, players


class StoredGroup(Struct, frozen=True):
    id: str
    name: str
    code: str
    leader: str
    created_at: int


_SIZE = select(func.count()).where(group_members.c.group == groups.c.id).correlate(groups)
_SUMMARIES = select(
    groups.c.id, groups.c.name, players.c.id, players.c.name, _SIZE.scalar_subquery()
).join_from(groups, players, players.c.id == groups.c.leader)


def member_ids(group: str) -> Select[Any]:
    """Selects the ids of a group's members, for use in other queries."""
    return select(group_members.c.player).where(group_members.c.group == group)


async def require_member(
    db: AsyncConnection, group: str, player: str | None, *, lock: bool = False
) -> StoredGroup:
    """The group. Raises `not_found` for anyone outside it, as for a group that does not exist."""
    if lock:
        await _lock(db, group)
    theirs = and_(group_members.c.group == group, group_members.c.player == player)
    row = (await db.execute(select(groups).join(group_members).where(theirs))).first()
    if row is None:
        raise Refusal("not_found", "You are in no such group.", reason="group")
    return StoredGroup(*row)


async def require_leader(
    db: AsyncConnection, group: str, player: str | None, *, lock: bool = False
) -> StoredGroup:
    """As `require_member`, and raises `forbidden` for a member who does not lead it."""
    found = await require_member(db, group, player, lock=lock)
    if found.leader != player:
        raise Refusal("forbidden", "Only the group's leader can do that.", reason="not_leader")
    return found


async def require_room(db: AsyncConnection, group: str, wanted: int = 1) -> None:
    """Raises `limit_reached` unless so many more would fit. The caller holds the group's lock."""
    size = await db.scalar(select(func.count()).where(group_members.c.group == group)) or 0
    if size + wanted > MAX_GROUP_MEMBERS:
        message = f"A group has at most {MAX_GROUP_MEMBERS} members, and this one has {size}."
        raise Refusal("limit_reached", message, reason="group_full")


async def require_free_place(db: AsyncConnection, player: str) -> None:
    """Raises `limit_reached` unless the player may be in one more. The caller holds their lock."""
    count = await db.scalar(select(func.count()).where(group_members.c.player == player)) or 0
    if count >= MAX_GROUPS:
        message = f"A player can be in at most {MAX_GROUPS} groups. Leave one first."
        raise Refusal("limit_reached", message, reason="too_many_groups")


async def by_code(db: AsyncConnection, code: str, *, lock: bool = False) -> StoredGroup:
    query = select(groups).where(groups.c.code == code)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).first()
    if row is None:
        raise Refusal("not_found", "No group has that code.", reason="group_code")
    return StoredGroup(*row)


async def is_member(db: AsyncConnection, group: str, player: str | None) -> bool:
    return await db.scalar(member_ids(group).where(group_members.c.player == player)) is not None


async def summaries_of(db: AsyncConnection, player: str) -> list[GroupSummary]:
    theirs = select(group_members.c.group).where(group_members.c.player == player)
    found = await _summaries(db, _SUMMARIES.where(groups.c.id.in_(theirs)))
    return sorted(found, key=lambda group: (fold(group.name), group.id))


async def view(db: AsyncConnection, group: str, player: str) -> Group:
    """The group as this member sees it. Raises as `require_member` does."""
    found = await require_member(db, group, player)
    rows = await db.execute(
        select(players.c.id, players.c.name, *group_members.c["joined_at", "managed"])
        .join_from(group_members, players)
        .where(group_members.c.group == group)
        .order_by(players.c.folded_name, players.c.id)
    )
    members = [GroupMember(row.id, row.name, timestamp(row.joined_at), row.managed) for row in rows]
    leader = next(Player(m.id, m.name) for m in members if m.id == found.leader)
    code = found.code if player == found.leader else None
    return Group(found.id, found.name, leader, len(members), code, members)


async def create(db: AsyncConnection, group: StoredGroup) -> None:
    await db.execute(insert(groups), asdict(group))
    await add_members(db, group.id, [group.leader], group.created_at)


async def add_members(db: AsyncConnection, group: str, ids: Sequence[str], wall: int) -> None:
    """The caller has checked `require_room`."""
    rows = [{"group": group, "player": player, "joined_at": wall} for player in ids]
    await db.execute(insert(group_members), rows)


async def _lock(db: AsyncConnection, group: str) -> None:
    """A statement of its own, so that the next one sees what the lock's last holder committed."""
    query = select(groups.c.id).where(groups.c.id == group)
    await db.execute(query.with_for_update(key_share=True))


async def _summaries(db: AsyncConnection, query: Select[Any]) -> list[GroupSummary]:
    return [
        GroupSummary(group, name, Player(leader, leader_name), size)
        for group, name, leader, leader_name, size in await db.execute(query)
    ]
