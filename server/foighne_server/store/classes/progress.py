"""What a group's members played between two instants, read without replaying any game."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, and_, case, func, literal_column, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.play.classes.progress import Tally
from foighne_server.play.periods import Span
from foighne_server.store.groups import member_ids
from foighne_server.store.tables import Columns, actions, games, race_members, races, results

# Every time zone's midnight falls on a quarter of an hour, so none of these spans two weeks.
_QUARTER_MS = 900_000
_QUARTER = games.c.started_at - games.c.started_at % literal_column(f"{_QUARTER_MS}")

_LATEST = select(actions.c.home).where(actions.c.game == games.c.id).order_by(actions.c.seq.desc())
# An open game has no result yet, so its cards home are those of its last action.
_HOME = func.coalesce(results.c.home, _LATEST.limit(1).scalar_subquery(), 0)
_WINS = func.count(case((and_(results.c.won, ~results.c.voided), 1)))


async def by_member(db: AsyncConnection, group: str, span: Span) -> dict[str, Tally]:
    """By id, for the members who began a game."""
    rows = await _tallies(db, games.c.player, group, span)
    return {player: Tally(*figures) for player, *figures in rows}


async def by_time(db: AsyncConnection, group: str, span: Span) -> Sequence[Row[*Columns]]:
    """The start of each quarter of an hour in which a member began a game, and a Tally's fields."""
    return await _tallies(db, _QUARTER, group, span)


async def places(db: AsyncConnection, group: str, span: Span) -> Sequence[Row[*Columns]]:
    """A member, their place and the last place, in the span's finished races, oldest first."""
    others = race_members.alias()
    # The last place, since a count would shrink when a racer is erased.
    racers = select(func.max(others.c.place)).where(others.c.race == races.c.id).scalar_subquery()
    query = (
        select(race_members.c.player, race_members.c.place, racers)
        .join_from(race_members, races)
        .where(race_members.c.player.in_(member_ids(group)), race_members.c.place.is_not(None))
        # With `status = 'over'`, SQLite would start from every race that there has ever been.
        .where(races.c.status != "running", races.c.starts_at.between(span.start, span.end - 1))
        .order_by(races.c.starts_at, races.c.id)
    )
    return (await db.execute(query)).all()


async def _tallies(
    db: AsyncConnection, key: ColumnElement[Any], group: str, span: Span
) -> Sequence[Row[*Columns]]:
    query = (
        select(key, func.count(), _WINS, func.sum(_HOME))
        .select_from(games.outerjoin(results, results.c.game == games.c.id))
        .where(games.c.player.in_(member_ids(group)))
        .where(games.c.started_at.between(span.start, span.end - 1))
        .group_by(key)
    )
    return (await db.execute(query)).all()
