"""Ratings, and their board.

A rating is the first one plus the changes of its player's duels, so one duel can be taken out of
it, or put back, without replaying the others.
"""

from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Row,
    Select,
    bindparam,
    case,
    func,
    insert,
    select,
    text,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.duels import Rating
from foighne.protocol.views import Player
from foighne_server.play.ratings import RECENT_MS, SURE_DEVIATION, Skill
from foighne_server.store.tables import AWAITING_RELEASE, Columns, players, ratings, results


class Change(NamedTuple):
    """What is added to the columns of these names."""

    rating: int
    deviation: float
    duels: int
    wins: int


class Place(NamedTuple):
    """A row of the board. `wins` and `duels` count duels."""

    rank: int
    player: Player
    rating: int
    wins: int
    duels: int


class RatingPage(NamedTuple):
    places: list[Place]
    me: Place | None
    total: int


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
    """`wall` is when the duel closed. The caller holds the lock on the player's results."""
    amounts = {f"more_{name}": amount for name, amount in change._asdict().items()}
    values = {"whose": player, "mode": draw, "at": wall} | amounts
    if not (await db.execute(_ADD, values)).rowcount:
        first = {"player": player, "draw": draw, "duels": 0, "wins": 0, "last_at": wall}
        await db.execute(insert(ratings), first | Skill()._asdict())
        await db.execute(_ADD, values)


async def page(
    db: AsyncConnection,
    draw: int,
    wall: int,
    among: ColumnElement[bool],
    *,
    limit: int,
    offset: int,
    player: str | None,
    few: bool = False,
) -> RatingPage:
    """Recent players whose rating is sure, best first. `among` is a condition on `players`.

    `few` says that it picks few of them, as a group's members are.
    """
    # As on the other boards, a win that is too fast for a person earns no place until released.
    held = select(results.c.player).where(text(AWAITING_RELEASE), results.c.kind == "duel")
    rows: Select[*Columns] = (
        select(*players.c["id", "name", "bot"], *ratings.c["rating", "wins", "duels"])
        .join_from(ratings, players)
        .where(ratings.c.draw == draw, ratings.c.deviation <= SURE_DEVIATION)
        .where(ratings.c.last_at > wall - RECENT_MS, among, ratings.c.player.not_in(held))
    )
    # `+ 0` makes SQLite begin with those few players, and not with the index of all ratings.
    order = ratings.c.rating + 0 if few else ratings.c.rating, ratings.c.player
    count = rows.with_only_columns(func.count())
    me = None
    if own := (await db.execute(rows.where(ratings.c.player == player))).first():
        ahead = await db.scalar(count.where(tuple_(*order) > (own.rating, own.id)))
        me = _place((ahead or 0) + 1, own)
    found = await db.execute(
        rows.order_by(*(key.desc() for key in order)).limit(limit).offset(offset)
    )
    places = [_place(rank, row) for rank, row in enumerate(found, offset + 1)]
    return RatingPage(places, me, await db.scalar(count) or 0)


def _place(rank: int, row: Row[*Columns]) -> Place:
    return Place(rank, Player(*row[:3]), *row[3:])
