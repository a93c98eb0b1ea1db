"""Stored reviews and analyses of closed games. They are erased with their games."""

from typing import Literal

from sqlalchemy import literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.dialects import upsert
from foighne_server.store.tables import games, reviews

Kind = Literal["review", "analysis"]


async def load(db: AsyncConnection, game: str, kind: Kind) -> str | None:
    query = select(reviews.c.answer).where(reviews.c.game == game, reviews.c.kind == kind)
    answer: str | None = await db.scalar(query)
    return answer


async def save(db: AsyncConnection, game: str, kind: Kind, answer: str) -> None:
    """Does nothing if another process has saved an answer, or the game has been erased."""
    row = select(games.c.id, literal(kind), literal(answer)).where(games.c.id == game)
    insert = upsert(db, reviews).from_select(["game", "kind", "answer"], row)
    await db.execute(insert.on_conflict_do_nothing())
