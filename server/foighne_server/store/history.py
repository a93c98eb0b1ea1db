"""Lists of games, newest first, read without their logs."""

from typing import Literal, NamedTuple

from sqlalchemy import Row, Select, and_, case, func, or_, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.games import ExportedRace
from foighne.protocol.players import WinningTime
from foighne.protocol.views import DRAWS, Player
from foighne_server.play.clock import timestamp
from foighne_server.play.games.summary import Summary
from foighne_server.play.periods import Span
from foighne_server.store import erasure
from foighne_server.store.admin.totals import closed_in
from foighne_server.store.results import SETS_RECORDS
from foighne_server.store.tables import (
    AWAITING_RELEASE,
    VALID_WIN,
    VOIDED,
    Columns,
    dailies,
    games,
    players,
    race_members,
    races,
    results,
)

Show = Literal["all", "won", "held", "voided"]

_SHOW = {"all": "true", "won": VALID_WIN, "held": AWAITING_RELEASE, "voided": VOIDED}


class Cursor(NamedTuple):
    """The time and id of the last game on a page, from which the next page starts."""

    at: int
    game: str


async def played(
    db: AsyncConnection, player: str, draw: int | None, after: Cursor | None, limit: int
) -> list[Cursor]:
    order = games.c["started_at", "id"]
    query = select(*order).where(games.c.player == player, games.c.started_at.is_not(None))
    if draw:
        query = query.where(games.c.draw == draw)
    return await _page(db, query, after, limit)


async def closed(
    db: AsyncConnection,
    show: Show,
    player: str | None,
    draw: int | None,
    span: Span,
    after: Cursor | None,
    limit: int,
) -> list[Cursor]:
    query = select(*results.c["closed_at", "game"]).where(text(_SHOW[show]), closed_in(*span))
    query = query.where(erasure.not_erased(results.c.player))
    if player:
        query = query.where(results.c.player == player)
    # One query a mode, since the large indexes start with `draw`. Where a smaller index fits,
    # `+ 0` stops SQLite from choosing the index on `draw`.
    mode = results.c.draw + 0 if player or show in ("held", "voided") else results.c.draw
    found = []
    for wanted in [draw] if draw else DRAWS:
        found += await _page(db, query.where(mode == wanted), after, limit)
    return sorted(found, reverse=True)[:limit]


async def summaries(db: AsyncConnection, ids: list[str]) -> dict[str, tuple[Summary, Player]]:
    """By id, each of these games that has a result, with its player."""
    its_daily = and_(dailies.c.day == games.c.day, dailies.c.draw == games.c.draw)
    its_racer = and_(race_members.c.race == games.c.race, race_members.c.player == games.c.player)
    query = select(
        *games.c["id", "player", "kind", "draw", "seed", "day", "race", "repeat", "started_at"],
        *results.c["closed_at", "assisted", "held", "late", "voided"],
        *results.c["moves", "undos", "elapsed_ms", "ranked_ms"],
        case((results.c.won, "won"), else_="abandoned"),
        func.coalesce(dailies.c.revealed, races.c.status == "over", False),
        games.c.level,
        games.c.variant,
        race_members.c.time_ms,
        *players.c["name", "bot"],
    ).select_from(
        games.join(results, results.c.game == games.c.id)
        .join(players, players.c.id == games.c.player)
        .outerjoin(dailies, its_daily)
        .outerjoin(races, races.c.id == games.c.race)
        .outerjoin(race_members, its_racer)
    )
    rows = await db.execute(query.where(games.c.id.in_(ids), ~players.c.erased))
    return {row.id: (Summary._make(row[:-2]), Player(row.player, *row[-2:])) for row in rows}


async def mark(db: AsyncConnection, game: str, flag: Literal["held", "voided"], on: bool) -> None:
    await db.execute(update(results).where(results.c.game == game).values({flag: on}))


async def outcomes(db: AsyncConnection, player: str, draw: int, limit: int) -> list[Row[*Columns]]:
    """When each of the latest games closed, and whether it is a win that has not been voided."""
    query = select(results.c.closed_at, and_(results.c.won, ~results.c.voided))
    return list(await db.execute(_latest(query, player, draw, limit)))


async def winning_times(
    db: AsyncConnection, player: str, draw: int, limit: int
) -> list[WinningTime]:
    query = select(*results.c["game", "closed_at", "elapsed_ms", "moves"])
    wins = query.where(results.c.won, ~results.c.voided, SETS_RECORDS)
    rows = await db.execute(_latest(wins, player, draw, limit))
    return [WinningTime(game, timestamp(at), ms, moves) for game, at, ms, moves in rows]


async def races_of(
    db: AsyncConnection, player: str, after: Cursor | None, limit: int
) -> list[tuple[Cursor, ExportedRace]]:
    theirs = select(*races.c["created_at", "id"]).join_from(races, race_members)
    theirs = theirs.where(race_members.c.player == player)
    query = newest_first(theirs, after, limit).add_columns(
        races.c.draw, *race_members.c["role", "place", "name_at_start"]
    )
    return [
        (Cursor(at, race), ExportedRace(race, draw, timestamp(at), *part))
        for at, race, draw, *part in await db.execute(query)
    ]


async def _page(
    db: AsyncConnection, query: Select[*Columns], after: Cursor | None, limit: int
) -> list[Cursor]:
    return [Cursor(*row) for row in await db.execute(newest_first(query, after, limit))]


def newest_first(query: Select[*Columns], after: Cursor | None, limit: int) -> Select[*Columns]:
    """The next page, newest first, of a query that selects a time and an id."""
    at, game = query.selected_columns
    if after:
        query = query.where(at <= after.at, or_(at < after.at, game < after.game))
    return query.order_by(at.desc(), game.desc()).limit(limit)


def _latest(query: Select[*Columns], player: str, draw: int, limit: int) -> Select[*Columns]:
    # `+ 0` makes SQLite choose the index on `player`, not the one on `draw`.
    theirs = query.where(results.c.player == player, results.c.draw + 0 == draw)
    theirs = theirs.where(results.c.variant == "standard")
    return theirs.order_by(results.c.closed_at.desc(), results.c.number.desc()).limit(limit)
