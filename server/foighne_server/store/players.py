"""Players and their tokens."""

import unicodedata
from typing import Literal

from msgspec import Struct
from sqlalchemy import and_, bindparam, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne.protocol.views import Player
from foighne_server.db.dialects import is_sqlite
from foighne_server.store.tables import group_members, players, tokens

Flag = Literal["listed", "hidden", "introduced", "bot", "name_locked"]

IS_SHOWN = and_(players.c.listed, ~players.c.hidden)
IS_MANAGED = (
    exists()
    .where(group_members.c.player == players.c.id, group_members.c.managed)
    .correlate(players)
)
# The fields of a Player, in order.
PLAYER = players.c["id", "name", "bot"]


class Visitor(Struct, frozen=True, gc=False):
    """A player, as known by one of their tokens."""

    id: str
    name: str
    listed: bool
    introduced: bool
    recoverable: bool
    managed: bool
    seen_at: int
    token_hash: str
    bot: bool


_BY_TOKEN = (
    select(
        players.c.id,
        players.c.name,
        players.c.listed,
        players.c.introduced,
        players.c.recovery_hash.is_not(None),
        IS_MANAGED,
        players.c.seen_at,
        tokens.c.hash,
        players.c.bot,
    )
    .join_from(tokens, players)
    .where(tokens.c.hash == bindparam("hash"), ~players.c.erased)
)
_LOCK = select(players.c.id).where(players.c.id == bindparam("id")).with_for_update(key_share=True)
_CREATE = insert(players)
_ADD_TOKEN = insert(tokens)


async def create(
    db: AsyncConnection, player: str, name: str, token_hash: str, wall: int, *, bot: bool = False
) -> None:
    await db.execute(_CREATE, new_row(player, name, wall) | {"bot": bot})
    await add_token(db, player, token_hash, wall)


def new_row(player: str, name: str, wall: int) -> dict[str, object]:
    flags = {"listed": True, "hidden": False, "introduced": False, "played": False}
    return {"id": player, "created_at": wall, "seen_at": wall, **_named(name), **flags}


async def lock_player(db: AsyncConnection, player: str) -> None:
    """Until the transaction ends, no other may change their figures, board rows or groups.

    It is a separate statement, so that the next one sees what the lock's last holder committed.
    """
    if not is_sqlite(db):
        await db.execute(_LOCK, {"id": player})


async def add_token(db: AsyncConnection, player: str, token_hash: str, wall: int) -> None:
    await db.execute(_ADD_TOKEN, {"hash": token_hash, "player": player, "created_at": wall})


async def revoke_token(db: AsyncConnection, token_hash: str) -> None:
    await db.execute(delete(tokens).where(tokens.c.hash == token_hash))


async def by_token(db: AsyncConnection, token_hash: str) -> Visitor | None:
    row = (await db.execute(_BY_TOKEN, {"hash": token_hash})).first()
    return Visitor(*row) if row else None


async def token_hashes(db: AsyncConnection, player: str) -> set[str]:
    return set(await db.scalars(select(tokens.c.hash).where(tokens.c.player == player)))


async def mark_seen(db: AsyncConnection, player: str, wall: int) -> bool:
    """Returns whether the player still exists."""
    seen = await db.execute(update(players).where(players.c.id == player).values(seen_at=wall))
    return bool(seen.rowcount)


async def created_at(db: AsyncConnection, player: str) -> int:
    return await db.scalar(select(players.c.created_at).where(players.c.id == player)) or 0


async def require_renamable(db: AsyncConnection, player: str, name: str) -> None:
    """Raises `forbidden` if an admin has locked the player's name, and this is another."""
    query = select(players.c.name, players.c.name_locked).where(players.c.id == player)
    now = (await db.execute(query.with_for_update(key_share=True))).first()
    if now and now.name_locked and now.name != name:
        raise Refusal("forbidden", "An admin has locked this name.", reason="name_locked")


async def rename(db: AsyncConnection, player: str, name: str) -> None:
    await db.execute(update(players).where(players.c.id == player).values(_named(name)))


async def set_flag(db: AsyncConnection, player: str, flag: Flag, value: bool) -> bool:
    """Returns whether the flag changed."""
    differs = update(players).where(players.c.id == player, players.c[flag] != value)
    return bool((await db.execute(differs.values({flag: value}))).rowcount)


async def set_recovery(db: AsyncConnection, player: str, code_hash: str) -> None:
    await db.execute(update(players).where(players.c.id == player).values(recovery_hash=code_hash))


async def by_recovery(db: AsyncConnection, code_hash: str, *, lock: bool = False) -> Player | None:
    query = select(*PLAYER).where(players.c.recovery_hash == code_hash)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).first()
    return Player(*row) if row else None


async def if_shown(db: AsyncConnection, player: str) -> Player | None:
    """The player, unless they stay off the boards or are hidden."""
    row = (await db.execute(select(*PLAYER).where(players.c.id == player, IS_SHOWN))).first()
    return Player(*row) if row else None


async def named(db: AsyncConnection, ids: list[str]) -> list[Player]:
    """Those who still exist, in the order given."""
    rows = await db.execute(select(*PLAYER).where(players.c.id.in_(ids), ~players.c.erased))
    found = {row.id: Player(*row) for row in rows}
    return [found[player] for player in ids if player in found]


def fold(name: str) -> str:
    """A name without case or accents, for searching and sorting."""
    plain = unicodedata.normalize("NFKD", name).casefold().replace("’", "'")
    return "".join(char for char in plain if not unicodedata.combining(char))


def _named(name: str) -> dict[str, str]:
    return {"name": name, "folded_name": fold(name)}
