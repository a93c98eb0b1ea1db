"""Players whom a group's leader has made. Each is managed for as long as they are in that group."""

from collections.abc import Sequence

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.classes import ManagedPlayer
from foighne.protocol.errors import Refusal
from foighne_server.play.classes.login_codes import hash_of_code
from foighne_server.store.players import new_row, set_recovery
from foighne_server.store.tables import group_members, players, tokens


async def create(db: AsyncConnection, group: str, new: Sequence[ManagedPlayer], wall: int) -> None:
    """The caller has checked `groups.require_room`."""
    # `introduced`, since there is no name or listing to ask them about at their first win.
    flags = {"listed": False, "introduced": True}
    rows = [
        new_row(player.id, player.name, wall)
        | flags
        | {"recovery_hash": hash_of_code(player.login_code)}
        for player in new
    ]
    await db.execute(insert(players), rows)
    membership = {"group": group, "joined_at": wall, "managed": True}
    await db.execute(insert(group_members), [membership | {"player": player.id} for player in new])


async def code_hashes(db: AsyncConnection, ids: Sequence[str]) -> dict[str, str | None]:
    """By id, for those of these players who exist."""
    query = select(players.c.id, players.c.recovery_hash).where(players.c.id.in_(ids))
    return {row.id: row.recovery_hash for row in await db.execute(query)}


async def require_managed(db: AsyncConnection, group: str, player: str) -> None:
    """Raises `not_found` if they are not in the group, or `forbidden` if they joined it."""
    managed = await db.scalar(select(group_members.c.managed).filter_by(group=group, player=player))
    if managed is None:
        raise Refusal("not_found", "The group has no such member.", reason="member")
    if not managed:
        message = "That member joined by themselves, so their player is their own."
        raise Refusal("forbidden", message, reason="not_managed")


async def replace_code(db: AsyncConnection, player: str, code: str) -> None:
    """Also revokes every token of theirs."""
    await set_recovery(db, player, hash_of_code(code))
    await db.execute(delete(tokens).where(tokens.c.player == player))
