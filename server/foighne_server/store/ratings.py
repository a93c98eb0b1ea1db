"""Players' ratings.

A rating is the first one plus the changes of its player's duels, so one duel can be taken out of
it, or put back, without replaying the others.
"""

from typing import NamedTuple

from sqlalchemy import (
    bindparam,
    case,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.duels import Rating
from foighne_server.play.ratings import Skill
from foighne_server.store.tables import ratings


class Change(NamedTuple):
    """What is added to the columns of these names."""

    rating: int
    deviation: float
    duels: int
    wins: int


_THEIRS = ratings.c.player == bindparam("whose"), ratings.c.draw == bindparam("mode")
_SKILL = select(*ratings.c[Skill._fields]).where(*_THEIRS)
_ADD = (
    update(ratings)
    .where(*_THEIRS)
    .values(
        last_at=case(
            (ratings.c.last_at > bindparam("at"), ratings.c.last_at), else_=bindparam("at")
        ),
        **{name: ratings.c[name] + bindparam(f"more_{name}") for name in Change._fields},
    )
)


async def skill_of(db: AsyncConnection, player: str, draw: int) -> Skill:
    return Skill(*(await db.execute(_SKILL, {"whose": player, "mode": draw})).first() or ())


async def by_mode(db: AsyncConnection, player: str) -> dict[int, Rating]:
    """A player's ratings in the draw modes that they have duelled in."""
    query = select(ratings).where(ratings.c.player == player, ratings.c.duels > 0)
    return {
        row.draw: Rating(row.rating, Skill(row.rating, row.deviation).is_provisional, row.duels)
        for row in await db.execute(query)
    }


async def add(db: AsyncConnection, player: str, draw: int, change: Change, wall: int) -> None:
    """`wall` is when the duel closed. The caller has called `lock_player`."""
    amounts = {f"more_{name}": amount for name, amount in change._asdict().items()}
    values = {"whose": player, "mode": draw, "at": wall} | amounts
    if not (await db.execute(_ADD, values)).rowcount:
        first = {"player": player, "draw": draw, "duels": 0, "wins": 0, "last_at": wall}
        await db.execute(insert(ratings), first | Skill()._asdict())
        await db.execute(_ADD, values)
