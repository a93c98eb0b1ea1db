"""Groups and their members.

A writer locks a player's row before a group's. Each limit is counted under the lock of the row
that it belongs to, so it holds when several processes write at once.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Select, and_, bindparam, case, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne.protocol.groups import ExportedGroup, Group, GroupMember, GroupRace, GroupSummary
from foighne.protocol.limits import MAX_GROUP_MEMBERS, MAX_GROUP_RACES, MAX_GROUPS
from foighne.protocol.views import Player
from foighne_server.play.clock import timestamp
from foighne_server.play.races.events import follow_group
from foighne_server.play.races.race import Race
from foighne_server.store import races
from foighne_server.store.players import PLAYER, fold
from foighne_server.store.tables import Columns, group_members, group_removals, groups, players


class StoredGroup(Struct, frozen=True):
    id: str
    name: str
    code: str
    leader: str
    created_at: int


_SIZE = select(func.count()).where(group_members.c.group == groups.c.id).correlate(groups)
_SUMMARIES = select(groups.c.id, groups.c.name, _SIZE.scalar_subquery(), *PLAYER).join_from(
    groups, players, players.c.id == groups.c.leader
)
_WITH_MEMBER = (
    select(groups)
    .join(group_members)
    .where(group_members.c.group == bindparam("group"))
    .where(group_members.c.player == bindparam("player"))
)
_MANAGED = select(group_members.c.player).where(group_members.c.managed).correlate(None)


def member_ids(group: str) -> Select[Any]:
    """Selects the ids of a group's members, for use in other queries."""
    return select(group_members.c.player).where(group_members.c.group == group)


async def require_member(
    db: AsyncConnection, group: str, player: str | None, *, lock: bool = False
) -> StoredGroup:
    """The group. Raises `not_found` for anyone outside it, as for a group that does not exist."""
    if lock:
        await _lock(db, group)
    row = (await db.execute(_WITH_MEMBER, {"group": group, "player": player})).first()
    if row is None:
        raise _unknown_group()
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
    # Erasure leaves a player's groups once, so none may be joined or made behind its back.
    if await db.scalar(select(players.c.erased).where(players.c.id == player)) is not False:
        raise Refusal("unauthorized", "This player has been erased.")
    count = await db.scalar(select(func.count()).where(group_members.c.player == player)) or 0
    if count >= MAX_GROUPS:
        message = f"A player can be in at most {MAX_GROUPS} groups. Leave one first."
        raise Refusal("limit_reached", message, reason="too_many_groups")


async def lock_by_code(db: AsyncConnection, code: str) -> str:
    """Gives the group's id. Raises `not_found`."""
    query = select(groups.c.id).where(groups.c.code == code).with_for_update(key_share=True)
    group: str | None = await db.scalar(query)
    if group is None:
        raise _unknown_code()
    return group


async def is_member(db: AsyncConnection, group: str, player: str | None) -> bool:
    return await db.scalar(member_ids(group).where(group_members.c.player == player)) is not None


async def is_managed(db: AsyncConnection, player: str, by: str | None = None) -> bool:
    """Whether the player is managed by this group or, with none given, by any."""
    query = _MANAGED.where(group_members.c.player == player)
    return await db.scalar(query.where(group_members.c.group == by) if by else query) is not None


async def was_removed(db: AsyncConnection, group: str, player: str) -> bool:
    theirs = and_(group_removals.c.group == group, group_removals.c.player == player)
    return await db.scalar(select(group_removals.c.player).where(theirs)) is not None


async def summary_by_code(db: AsyncConnection, code: str) -> GroupSummary:
    found = await _summaries(db, _SUMMARIES.where(groups.c.code == code))
    if not found:
        raise _unknown_code()
    return found[0]


async def summaries_of(db: AsyncConnection, player: str) -> list[GroupSummary]:
    theirs = select(group_members.c.group).where(group_members.c.player == player)
    found = await _summaries(db, _SUMMARIES.where(groups.c.id.in_(theirs)))
    return sorted(found, key=lambda group: (fold(group.name), group.id))


async def view(db: AsyncConnection, group: str, player: str) -> Group:
    """The group as this member sees it. Raises as `require_member` does."""
    found = await require_member(db, group, player)
    # The leader is read with the members, so that a handover cannot come between the two.
    columns = (*PLAYER, *group_members.c["joined_at", "managed"])
    query = select(*columns, groups.c.leader).select_from(group_members.join(groups))
    query = query.join(players, players.c.id == group_members.c.player).where(groups.c.id == group)
    rows = (await db.execute(query.order_by(players.c.folded_name, players.c.id))).all()
    if not rows:
        raise _unknown_group()
    members = [GroupMember(m.id, m.name, timestamp(m.joined_at), m.managed, m.bot) for m in rows]
    leader = next(Player(m.id, m.name, m.bot) for m in rows if m.id == m.leader)
    code = found.code if player == leader.id else None
    open_races = await races.unfinished_in_group(db, group)
    racing = [GroupRace(race.id, race.code, race.draw, race.status) for race in open_races]
    return Group(found.id, found.name, leader, len(members), code, members, racing)


async def exported(db: AsyncConnection, player: str) -> list[ExportedGroup]:
    """The groups that the player is in, and those that remember having removed them."""
    member = group_members.c
    role = case((groups.c.leader == player, "leader"), (member.managed, "managed"), else_="member")
    joined = select(groups.c.id, groups.c.name, role, member.joined_at).join(group_members)
    removed = select(groups.c.id, groups.c.name).join(group_removals)
    rows = await db.execute(joined.where(member.player == player).order_by(member.joined_at))
    found = [ExportedGroup(group, name, role, timestamp(at)) for group, name, role, at in rows]
    removals = await db.execute(removed.where(group_removals.c.player == player))
    return found + [ExportedGroup(group, name, "removed", None) for group, name in removals]


async def create(db: AsyncConnection, group: StoredGroup) -> None:
    await db.execute(insert(groups), asdict(group))
    await add_members(db, group.id, [group.leader], group.created_at)


async def add_members(db: AsyncConnection, group: str, ids: Sequence[str], wall: int) -> None:
    """The caller has checked `require_room`."""
    rows = [{"group": group, "player": player, "joined_at": wall} for player in ids]
    await db.execute(insert(group_members), rows)


async def change(db: AsyncConnection, group: str, **values: str) -> None:
    await db.execute(update(groups).where(groups.c.id == group).values(values))


async def replace_code(db: AsyncConnection, group: str, code: str) -> None:
    """Also forgets who was removed, so that the leader can let them back with the new code."""
    await change(db, group, code=code)
    await db.execute(delete(group_removals).where(group_removals.c.group == group))


async def drop_member(db: AsyncConnection, group: str, player: str, *, barred: bool) -> None:
    theirs = and_(group_members.c.group == group, group_members.c.player == player)
    dropped = await db.execute(delete(group_members).where(theirs))
    if barred and dropped.rowcount:
        await db.execute(insert(group_removals), {"group": group, "player": player})


async def end(db: AsyncConnection, group: str) -> None:
    """Its members stay, as players. Those whom it managed now manage themselves."""
    await db.execute(delete(groups).where(groups.c.id == group))


async def leave_all(db: AsyncConnection, player: str, wall: int) -> list[str]:
    """Takes a player who is being erased out of every group. Gives the races that this changed.

    A group that they led passes to its longest-standing member. It ends instead if it manages
    players, so that nobody whom the leader did not choose gets their logins.
    """
    theirs = select(group_members.c.group).where(group_members.c.player == player)
    changed = []
    for group in list(await db.scalars(theirs.order_by(group_members.c.group))):
        await _lock(db, group)
        await drop_member(db, group, player, barred=False)
        if await db.scalar(select(groups.c.leader).where(groups.c.id == group)) != player:
            continue
        if heir := await _heir(db, group):
            await change(db, group, leader=heir)
        else:
            await end(db, group)
            changed += await update_races(db, group, wall)
    return changed


async def open_race(db: AsyncConnection, race: Race, group: str, maker: str) -> Race:
    """A new race with the group's members invited.

    Raises `not_found`, `limit_reached`, or `forbidden` if the group manages its maker.
    """
    await require_member(db, group, maker, lock=True)
    # Or one pupil could put a notice on every screen in the class.
    if await is_managed(db, maker, group):
        message = "A managed player cannot call their group to a race."
        raise Refusal("forbidden", message, reason="managed")
    if len(await races.unfinished_in_group(db, group)) >= MAX_GROUP_RACES:
        message = f"A group has at most {MAX_GROUP_RACES} races at once. End one first."
        raise Refusal("limit_reached", message, reason="group_races")
    return follow_group(race, await _members(db, group), race.created_at)


async def update_races(db: AsyncConnection, group: str, wall: int) -> list[str]:
    """Call it after changing who is in a group. Gives the races to announce on the bus."""
    unfinished = [race.id for race in await races.unfinished_in_group(db, group)]
    members = await _members(db, group) if unfinished else []
    for race in unfinished:
        await races.change(db, race, wall, partial(follow_group, members=members, wall=wall))
    return unfinished


async def _members(db: AsyncConnection, group: str) -> list[Player]:
    query = select(*PLAYER).where(players.c.id.in_(member_ids(group)))
    return [Player(*row) for row in await db.execute(query.order_by(players.c.folded_name))]


async def _heir(db: AsyncConnection, group: str) -> str | None:
    if await db.scalar(member_ids(group).where(group_members.c.managed).limit(1)):
        return None
    able = member_ids(group).where(group_members.c.player.not_in(_MANAGED))
    heir: str | None = await db.scalar(able.order_by(*group_members.c["joined_at", "player"]))
    return heir


async def _lock(db: AsyncConnection, group: str) -> None:
    """A statement of its own, so that the next one sees what the lock's last holder committed."""
    query = select(groups.c.id).where(groups.c.id == group)
    await db.execute(query.with_for_update(key_share=True))


async def _summaries(db: AsyncConnection, query: Select[*Columns]) -> list[GroupSummary]:
    return [
        GroupSummary(group, name, Player(*leader), size)
        for group, name, size, *leader in await db.execute(query)
    ]


def _unknown_group() -> Refusal:
    return Refusal("not_found", "You are in no such group.", reason="group")


def _unknown_code() -> Refusal:
    return Refusal("not_found", "No group has that code.", reason="group_code")
