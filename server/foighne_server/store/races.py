"""Races and the people in them."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace
from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Row,
    Select,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    union,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.errors import Refusal
from foighne_server.play.ids import tidy_code
from foighne_server.play.races.race import GRACE_MS, Member, Race
from foighne_server.play.races.settling import settle
from foighne_server.store.tables import actions, games, group_members, players, race_members, races


def _latest(name: str, otherwise: ColumnElement[Any] | int) -> ColumnElement[Any]:
    """Read from the last action of a racer's game, so that a move needs no write to the race."""
    latest = select(actions.c[name]).where(actions.c.game == race_members.c.game)
    live = latest.order_by(actions.c.seq.desc()).limit(1).scalar_subquery()
    return case((races.c.status == "running", func.coalesce(live, 0)), else_=otherwise)


_MEMBERS = (
    select(
        race_members.c.race,
        race_members.c.player,
        players.c.name,
        *race_members.c["joined", "role", "present", "status", "game"],
        _latest("home", race_members.c.home),
        _latest("moves", race_members.c.moves),
        *race_members.c["place", "time_ms", "away_since", "is_maker", "invitation"],
        race_members.c.name_at_start,
        players.c.hidden,
        _latest("at", 0),
        players.c.bot,
    )
    .select_from(race_members.join(races).join(players, players.c.id == race_members.c.player))
    .where(race_members.c.race.in_(bindparam("races", expanding=True)), ~players.c.erased)
    .order_by(race_members.c.joined)
)
_ONE = select(races).where(or_(races.c.id == bindparam("id"), races.c.code == bindparam("code")))
_CLOSED_TO = _ONE.with_only_columns(races.c.id).where(
    races.c.members_only,
    ~exists().where(
        group_members.c.group == races.c.group, group_members.c.player == bindparam("player")
    ),
    # A former member may still look back at the standings of a race that they ran.
    ~exists().where(
        races.c.status == "over",
        race_members.c.race == races.c.id,
        race_members.c.player == bindparam("player"),
        race_members.c.game.is_not(None),
    ),
)
_UNFINISHED = races.c.status.in_(["waiting", "starting", "running"])
_AT_THE_RACE = race_members.c.away_since.is_(None)
# The fields of a Member that are read from other tables.
_NOT_STORED = ("name", "hidden", "acted_at", "bot")


def _unsettled() -> CompoundSelect[Any]:
    anyone = select(race_members.c.player).where(race_members.c.race == races.c.id)
    member = race_members.c
    here = and_(member.present, _AT_THE_RACE)
    awaited = anyone.where(or_(_AT_THE_RACE, member.away_since > bindparam("long_ago")))
    playing = and_(member.role == "racer", member.status == "playing")
    attended = races.c.id.in_(select(member.race).where(here).correlate(None))
    return union(
        select(races.c.id).where(attended, ~awaited.where(member.player == races.c.host).exists()),
        select(races.c.id).where(
            races.c.status == "running",
            ~awaited.where(playing).exists(),
            or_(anyone.where(here).exists(), ~anyone.where(playing).exists()),
        ),
    )


_UNSETTLED = _unsettled()


async def load(db: AsyncConnection, id_or_code: str, *, lock: bool = False) -> Race:
    query = _ONE.with_for_update(key_share=True) if lock else _ONE
    found = await _load(db, query, {"id": id_or_code, "code": tidy_code(id_or_code)})
    if not found:
        raise Refusal("not_found", "There is no such race. Check the link or the code.")
    return found[0]


async def unfinished(db: AsyncConnection) -> list[Race]:
    """Every unfinished race, without its members."""
    rows = await db.execute(select(races).where(_UNFINISHED))
    return [Race(**row._asdict(), members=()) for row in rows]


async def unfinished_in_group(db: AsyncConnection, group: str) -> list[Race]:
    """A group's unfinished races, newest first, without their members."""
    query = select(races).where(_UNFINISHED, races.c.group == group)
    rows = await db.execute(query.order_by(races.c.created_at.desc(), races.c.id))
    return [Race(**row._asdict(), members=()) for row in rows]


async def is_closed_to(db: AsyncConnection, id_or_code: str, player: str | None) -> bool:
    """Whether this is a race for members only, which the player may not even look at."""
    values = {"id": id_or_code, "code": tidy_code(id_or_code), "player": player}
    return await db.scalar(_CLOSED_TO, values) is not None


async def unsettled(db: AsyncConnection, wall: int) -> list[str]:
    """The races that may be waiting for a host or a racer who has been erased, or long away."""
    return list(await db.scalars(_UNSETTLED, {"long_ago": wall - GRACE_MS}))


async def attendance(db: AsyncConnection, race_id: str | None) -> set[tuple[str, str]]:
    """Each race and player recorded as being at it, for one race or for all."""
    query = select(*race_members.c["race", "player"]).where(_AT_THE_RACE)
    if race_id:
        query = query.where(race_members.c.race == race_id)
    return {(race, player) for race, player in await db.execute(query)}


async def past(db: AsyncConnection, limit: int, offset: int) -> list[Race]:
    """Races that were run, newest first."""
    query = select(races).where(races.c.status == "over", races.c.ends_at.is_not(None))
    query = query.order_by(races.c.created_at.desc(), races.c.id)
    return await _load(db, query.limit(limit).offset(offset))


async def ids_with(db: AsyncConnection, player: str) -> list[str]:
    """The races that show this player to someone now: unfinished, or with people still at them."""
    attended = select(race_members.c.race).where(_AT_THE_RACE).correlate(None)
    query = select(races.c.id).join(race_members).where(race_members.c.player == player)
    return list(await db.scalars(query.where(or_(_UNFINISHED, races.c.id.in_(attended)))))


async def unfinished_of(db: AsyncConnection, player: str, limit: int) -> list[Race]:
    """The unfinished races that the player is in or is invited to, newest first."""
    member = race_members.c
    invited = and_(member.invitation.is_not(None), races.c.status != "running")
    query = select(races).join(race_members).where(member.player == player, _UNFINISHED)
    query = query.where(or_(member.present, invited))
    return await _load(db, query.order_by(races.c.created_at.desc(), races.c.id).limit(limit))


async def replace_name(db: AsyncConnection, player: str, name: str) -> None:
    """Rewrites a player's name in the races that have started, which would otherwise keep it."""
    theirs = and_(race_members.c.player == player, race_members.c.name_at_start.is_not(None))
    await db.execute(update(race_members).where(theirs).values(name_at_start=name))


async def winning_time(db: AsyncConnection, race_id: str, player: str) -> int | None:
    """The time from a race's start to this racer's win, if they won in it."""
    theirs = and_(race_members.c.race == race_id, race_members.c.player == player)
    time_ms: int | None = await db.scalar(select(race_members.c.time_ms).where(theirs))
    return time_ms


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
        await db.execute(insert(race_members), [_columns(row, *_NOT_STORED) for row in rows])


async def _load(
    db: AsyncConnection, query: Select[Any], values: dict[str, str] | None = None
) -> list[Race]:
    rows = (await db.execute(query, values)).all()
    members: dict[str, list[Member]] = {row.id: [] for row in rows}
    if rows:
        for race, *member in await db.execute(_MEMBERS, {"races": list(members)}):
            members[race].append(Member(*member))
    found = [Race(**row._asdict(), members=tuple(members[row.id])) for row in rows]
    # A host who is being erased is no longer a member, but is still in the race's own row.
    return [race if race.member(race.host) else replace(race, host=None) for race in found]


def _row(race: Race) -> dict[str, Any]:
    return _columns(asdict(race), "members")


def _columns(fields: dict[str, Any], *without: str) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in without}
