"""Races and the people in them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import (
    ColumnElement,
    Row,
    Select,
    and_,
    bindparam,
    case,
    delete,
    func,
    insert,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne_server.play.ids import tidy_code
from foighne_server.play.races import Member, Race, settle
from foighne_server.store.tables import actions, games, players, race_members, races


def _progress(name: str) -> ColumnElement[Any]:
    """Read from the last action of a racer's game, so that a move needs no write to the race."""
    latest = select(actions.c[name]).where(actions.c.game == race_members.c.game)
    live = latest.order_by(actions.c.seq.desc()).limit(1).scalar_subquery()
    return case((races.c.status == "running", func.coalesce(live, 0)), else_=race_members.c[name])


_MEMBERS = (
    select(
        race_members.c.race,
        race_members.c.player,
        players.c.name,
        *race_members.c["joined", "role", "present", "status", "game"],
        _progress("home"),
        _progress("moves"),
        *race_members.c["place", "time_ms"],
    )
    .select_from(race_members.join(races).join(players, players.c.id == race_members.c.player))
    .where(race_members.c.race.in_(bindparam("races", expanding=True)))
    .order_by(race_members.c.joined)
)
_ONE = select(races).where(or_(races.c.id == bindparam("id"), races.c.code == bindparam("code")))
_UNFINISHED = races.c.status.in_(["waiting", "starting", "running"])
_ANYONE = select(race_members.c.player).where(race_members.c.race == races.c.id)
_IS_RACING = and_(race_members.c.role == "racer", race_members.c.status == "playing")
_UNFINISHED_ROWS = select(
    races,
    or_(
        and_(races.c.host.is_(None), _ANYONE.where(race_members.c.present).exists()),
        and_(races.c.status == "running", ~_ANYONE.where(_IS_RACING).exists()),
    ),
).where(_UNFINISHED)


async def load(db: AsyncConnection, id_or_code: str, *, lock: bool = False) -> Race:
    query = _ONE.with_for_update(key_share=True) if lock else _ONE
    found = await _load(db, query, {"id": id_or_code, "code": tidy_code(id_or_code)})
    if not found:
        raise Refusal("not_found", "There is no such race. Check the link or the code.")
    return found[0]


class Unfinished(NamedTuple):
    """Enough of an unfinished race to tell whether `settle` would change it."""

    race: Race  # without its members
    unsettled: bool  # an erasure has taken its host, or the last racer that it waited for


async def unfinished(db: AsyncConnection) -> list[Unfinished]:
    return [
        Unfinished(Race(**dict(zip(races.c.keys(), row, strict=False)), members=()), bool(row[-1]))
        for row in await db.execute(_UNFINISHED_ROWS)
    ]


async def past(db: AsyncConnection, limit: int, offset: int) -> list[Race]:
    """Races that were run, newest first."""
    query = select(races).where(races.c.status == "over", races.c.ends_at.is_not(None))
    query = query.order_by(races.c.created_at.desc(), races.c.id)
    return await _load(db, query.limit(limit).offset(offset))


async def ids_with(db: AsyncConnection, player: str) -> list[str]:
    """The unfinished races that a player is in."""
    query = select(races.c.id).join(race_members).where(race_members.c.player == player)
    return list(await db.scalars(query.where(_UNFINISHED)))


async def attended(db: AsyncConnection, player: str, limit: int) -> list[Race]:
    """The unfinished races that the player has not left or been removed from, newest first."""
    query = select(races).join(race_members).where(race_members.c.player == player, _UNFINISHED)
    query = query.where(race_members.c.present).order_by(races.c.created_at.desc(), races.c.id)
    return await _load(db, query.limit(limit))


async def games_left_open(db: AsyncConnection) -> list[Row[Any]]:
    """The `player`, `id` and `race` of each open game whose race has gone on without it."""
    theirs = and_(race_members.c.race == games.c.race, race_members.c.player == games.c.player)
    member = race_members.c
    query = (
        select(games.c.player, games.c.id, games.c.race)
        .select_from(games.join(races, races.c.id == games.c.race).join(race_members, theirs))
        .where(games.c.race.is_not(None), games.c.slot.is_not(None))
        .where(or_(races.c.status == "over", member.status == "left", member.role == "removed"))
    )
    return list(await db.execute(query))


async def create(db: AsyncConnection, race: Race) -> None:
    await db.execute(insert(races), _row(race))
    await _add_members(db, race, list(race.members))


async def change(
    db: AsyncConnection, id_or_code: str, wall: int, event: Callable[[Race], Race]
) -> tuple[Race, Race]:
    """Applies an event with the race's row locked. Returns the race before and after."""
    before = await load(db, id_or_code, lock=True)
    after = settle(event(settle(before, wall)), wall)
    await save(db, before, after)
    return before, after


async def save(db: AsyncConnection, before: Race, after: Race) -> None:
    if _row(before) != _row(after):
        await db.execute(update(races).where(races.c.id == after.id), _row(after))
    old, new = set(before.members), set(after.members)
    # Delete before inserting, so that places can change without breaking their UNIQUE constraint.
    if gone := [member.player for member in old - new]:
        theirs = and_(race_members.c.race == after.id, race_members.c.player.in_(gone))
        await db.execute(delete(race_members).where(theirs))
    await _add_members(db, after, list(new - old))


async def _add_members(db: AsyncConnection, race: Race, members: list[Member]) -> None:
    if rows := [asdict(member) | {"race": race.id} for member in members]:
        await db.execute(insert(race_members), [_columns(row, "name") for row in rows])


async def _load(
    db: AsyncConnection, query: Select[Any], values: dict[str, str] | None = None
) -> list[Race]:
    rows = (await db.execute(query, values)).all()
    members: dict[str, list[Member]] = {row.id: [] for row in rows}
    if rows:
        for race, *member in await db.execute(_MEMBERS, {"races": list(members)}):
            members[race].append(Member(*member))
    return [Race(**row._asdict(), members=tuple(members[row.id])) for row in rows]


def _row(race: Race) -> dict[str, Any]:
    return _columns(asdict(race), "members")


def _columns(fields: dict[str, Any], without: str) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name != without}
