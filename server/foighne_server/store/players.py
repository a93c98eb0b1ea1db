"""Players and their tokens."""

from msgspec import Struct
from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.store.tables import players, tokens


class Visitor(Struct, frozen=True, gc=False):
    """A player, as known by one of their tokens."""

    id: str
    name: str
    listed: bool
    introduced: bool
    recoverable: bool
    seen_at: int
    token_hash: str


_BY_TOKEN = (
    select(
        players.c.id,
        players.c.name,
        players.c.listed,
        players.c.introduced,
        players.c.recovery_hash.is_not(None),
        players.c.seen_at,
        tokens.c.hash,
    )
    .join_from(tokens, players)
    .where(tokens.c.hash == bindparam("hash"))
)


async def create(db: AsyncConnection, player: str, name: str, token_hash: str, wall: int) -> None:
    flags = {"listed": True, "hidden": False, "introduced": False, "played": False}
    row = {"id": player, "name": name, "created_at": wall, "seen_at": wall, **flags}
    await db.execute(insert(players), row)
    await add_token(db, player, token_hash, wall)


async def add_token(db: AsyncConnection, player: str, token_hash: str, wall: int) -> None:
    await db.execute(insert(tokens), {"hash": token_hash, "player": player, "created_at": wall})


async def by_token(db: AsyncConnection, token_hash: str) -> Visitor | None:
    row = (await db.execute(_BY_TOKEN, {"hash": token_hash})).first()
    return Visitor(*row) if row else None


async def token_hashes(db: AsyncConnection, player: str) -> set[str]:
    return set(await db.scalars(select(tokens.c.hash).where(tokens.c.player == player)))


async def name_of(db: AsyncConnection, player: str) -> str | None:
    name: str | None = await db.scalar(select(players.c.name).where(players.c.id == player))
    return name


async def mark_seen(db: AsyncConnection, player: str, wall: int) -> None:
    await db.execute(update(players).where(players.c.id == player).values(seen_at=wall))
