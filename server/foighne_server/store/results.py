"""Results, and the statistics and board rows that follow from them."""

from collections import defaultdict
from datetime import tzinfo
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Row, Table, and_, bindparam, insert, literal, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.players import ByMode, ModeStats, RatedStats, Stats
from foighne.protocol.views import HOUSE_RULES, LEVELS
from foighne_server.play.clock import day_of
from foighne_server.play.games.ranking import Result
from foighne_server.play.statistics import counted
from foighne_server.store import ratings
from foighne_server.store.boards import standings
from foighne_server.store.boards.audience import LISTING
from foighne_server.store.players import lock_player
from foighne_server.store.tables import (
    IN_PLAY,
    games,
    level_stats,
    players,
    results,
    stats,
    variant_stats,
)

_FIGURES = stats.c[ModeStats.__struct_fields__]
# A result's day is not stored, since the host may change time zone.
STORED = results.c[tuple(name for name in Result._fields if name != "day")]
# The same rule as `sets_records` in SQL. Use it together with VALID_WIN.
SETS_RECORDS = and_(~results.c.assisted, ~results.c.repeat, results.c.elapsed_ms.is_not(None))

_IN_MODE = and_(stats.c.player == bindparam("whose"), stats.c.draw == bindparam("mode"))
_BEFORE = (
    select(LISTING, *_FIGURES)
    .select_from(players.outerjoin(stats, _IN_MODE))
    .where(players.c.id == bindparam("whose"))
)
_ADD_RESULT = insert(results)
_ADD_STATS = insert(stats)
_CHANGE_STATS = update(stats).where(_IN_MODE)


async def record(db: AsyncConnection, result: Result) -> None:
    """Saves a result, and updates its player's statistics and boards, as its game closes."""
    await lock_player(db, result.player)
    if result.variant != "standard":
        await _record_with_house_rules(db, result)
        return
    key = {"whose": result.player, "mode": result.draw}
    listing, *saved = (await db.execute(_BEFORE, key)).one()
    is_first = saved[0] is None
    after = counted(ModeStats() if is_first else ModeStats(*saved), result)
    await db.execute(_ADD_RESULT, stored(result, after.played))
    if is_first:
        await db.execute(_ADD_STATS, {"player": result.player, "draw": result.draw} | asdict(after))
    else:
        await db.execute(_CHANGE_STATS, key | asdict(after))
    if result.level:
        await _count_in(db, level_stats, result)
    await standings.add_win(db, result, listing)


async def _record_with_house_rules(db: AsyncConnection, result: Result) -> None:
    after = await _count_in(db, variant_stats, result)
    await db.execute(_ADD_RESULT, stored(result, after.played))
    if result.variant == "vegas":
        theirs = update(players).where(players.c.id == result.player)
        await db.execute(theirs.values(vegas_balance=players.c.vegas_balance + result.score))


async def reset_vegas_balance(db: AsyncConnection, player: str) -> None:
    await db.execute(update(players).where(players.c.id == player).values(vegas_balance=0))


async def _count_in(db: AsyncConnection, table: Table, result: Result) -> ModeStats:
    """Adds a result to its row in a table of statistics, whose key is fields of a result."""
    key = {column.name: getattr(result, column.name) for column in table.primary_key}
    query = select(*table.c[ModeStats.__struct_fields__]).filter_by(**key)
    saved = (await db.execute(query)).first()
    after = counted(ModeStats(*saved or ()), result)
    write = update(table).filter_by(**key) if saved else insert(table).values(key)
    await db.execute(write, asdict(after))
    return after


def stored(result: Result, number: int) -> dict[str, object]:
    row = result._asdict() | {"number": number}
    del row["day"]
    return row


def result_from(row: Row[*tuple[Any, ...]], zone: tzinfo) -> Result:
    """From a row that begins with STORED."""
    return Result._make((*row[: len(STORED)], day_of(row.closed_at, zone).isoformat()))


async def stats_of(db: AsyncConnection, player: str) -> Stats:
    """A game counts as played from its first move, though it has no result yet."""
    # By draw, and by level or variant. The variant "standard" has a mode's main figures.
    rows: dict[tuple[int, str | None], ModeStats] = defaultdict(ModeStats)
    groups = literal("standard"), level_stats.c.level, variant_stats.c.variant
    for table, group in zip((stats, level_stats, variant_stats), groups, strict=True):
        query = select(table.c.draw, group, *table.c[ModeStats.__struct_fields__])
        for draw, name, *figures in await db.execute(query.where(table.c.player == player)):
            rows[draw, name] = ModeStats(*figures)
    begun = select(*games.c["draw", "level", "variant"]).where(text(IN_PLAY))
    for draw, level, variant in await db.execute(begun.where(games.c.player == player)):
        rows[draw, level].played += 1
        rows[draw, variant].played += 1
    levels = {level: ByMode(rows[1, level], rows[3, level]) for level in LEVELS}
    variants = {variant: ByMode(rows[1, variant], rows[3, variant]) for variant in HOUSE_RULES}
    balance = await db.scalar(select(players.c.vegas_balance).where(players.c.id == player))
    rated = await ratings.by_mode(db, player)
    draw1, draw3 = (RatedStats(**asdict(rows[d, "standard"]), rating=rated.get(d)) for d in (1, 3))
    return Stats(draw1, draw3, levels, variants, balance or 0)
