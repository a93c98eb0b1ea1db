"""Counts of games and players over a span of time, for the admin.

A game is dated by when it closed or, while it is open, by its first move. Each count scans one
range of an index, so that none has to read the table's rows, unless a player is being erased.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    CompoundSelect,
    Select,
    TextClause,
    and_,
    column,
    exists,
    func,
    or_,
    select,
    text,
    union,
    values,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.admin import LevelByMode, LevelFigures, ModeFigures, Tally, VariantByMode
from foighne.protocol.views import DRAWS, HOUSE_RULES, LEVELS, Level, Variant
from foighne_server.play.periods import ALWAYS, Span
from foighne_server.store import erasure
from foighne_server.store.results import SETS_RECORDS
from foighne_server.store.tables import (
    AWAITING_RELEASE,
    ERASED,
    GRADED,
    HAS_HOUSE_RULES,
    IN_PLAY,
    STANDARD_WIN,
    VALID_WIN,
    games,
    players,
    results,
    stats,
)

# Up to this many games, it is quicker to list their players than to ask each player in turn.
FEW_GAMES = 40_000

# A held win may not be a person's, so it sets no best time here until it is released.
MAY_BE_BEST = and_(SETS_RECORDS, ~results.c.held)

# Not in the words of VALID_WIN, which would draw SQLite to an index of all wins.
_IS_WIN = and_(results.c.won, ~results.c.voided)
STANDARD_RESULT = results.c.variant == "standard"
STANDARD_GAME = games.c.variant == "standard"

Bound = int | ColumnElement[int]
Conditions = list[ColumnElement[bool]]


def closed_in(start: Bound, end: Bound) -> ColumnElement[bool]:
    return and_(results.c.closed_at >= start, results.c.closed_at < end)


def begun_in(start: Bound, end: Bound) -> ColumnElement[bool]:
    return and_(text(IN_PLAY), games.c.started_at >= start, games.c.started_at < end)


async def _not_erased(db: AsyncConnection) -> Conditions:
    """Leaves out the results of anyone being erased. It is slow, so it is empty if nobody is."""
    return [erasure.not_erased(results.c.player)] if await erasure.under_way(db) else []


async def mode_figures(db: AsyncConnection, draw: int, span: Span) -> ModeFigures:
    not_erased = await _not_erased(db)
    begun = _ever_played(draw) if span == ALWAYS else _played(draw, *span, not_erased)
    played, won = (await db.execute(select(begun, _won(draw, *span, not_erased)))).one()
    # `+ 0` stops SQLite from choosing the index on `closed_at`: that on `elapsed_ms` needs no sort.
    in_span = (results.c.closed_at + 0).between(span.start, span.end - 1)
    wins = and_(text(STANDARD_WIN), results.c.draw == draw, in_span, *not_erased)
    return await _with_times(db, played, won, select(results.c.elapsed_ms).where(wins))


async def _with_times(
    db: AsyncConnection, played: int, won: int, times: Select[Any]
) -> ModeFigures:
    """Adds the best and the median of the `won` times that a query selects, loading no others."""
    if not won:
        return ModeFigures(played, 0, 0.0 if played else None, None, None)
    in_order = times.where(results.c.elapsed_ms.is_not(None)).order_by(results.c.elapsed_ms)
    best = await db.scalar(in_order.where(MAY_BE_BEST).limit(1))
    untimed = times.with_only_columns(func.count()).where(results.c.elapsed_ms.is_(None))
    timed = won - (await db.scalar(untimed) or 0)
    halfway = in_order.offset(max(timed - 1, 0) // 2).limit(2 - timed % 2)
    middle = list(await db.scalars(halfway))
    median = sum(middle) // len(middle) if middle else None
    return ModeFigures(played, won, won / played, best, median)


async def level_figures(db: AsyncConnection, span: Span) -> dict[Level, LevelByMode]:
    graded = and_(text(GRADED), results.c.level.in_(LEVELS), *await _not_erased(db))
    played, won = await _counts_by(db, "level", span, graded, text(GRADED))

    def figures(level: Level, draw: int) -> LevelFigures:
        count, wins = played[level, draw], won[level, draw]
        return LevelFigures(count, wins, wins / count if count else None)

    return {level: LevelByMode(figures(level, 1), figures(level, 3)) for level in LEVELS}


async def variant_figures(db: AsyncConnection, span: Span) -> dict[Variant, VariantByMode]:
    with_rules = and_(text(HAS_HOUSE_RULES), *await _not_erased(db))
    played, won = await _counts_by(db, "variant", span, with_rules, text(HAS_HOUSE_RULES))
    wins = select(results.c.elapsed_ms).where(with_rules, closed_in(*span), _IS_WIN)

    async def figures(variant: Variant, draw: int) -> ModeFigures:
        times = wins.where(results.c.variant == variant, results.c.draw == draw)
        return await _with_times(db, played[variant, draw], won[variant, draw], times)

    return {
        name: VariantByMode(await figures(name, 1), await figures(name, 3)) for name in HOUSE_RULES
    }


async def _counts_by(
    db: AsyncConnection,
    name: Literal["level", "variant"],
    span: Span,
    of_results: ColumnElement[bool],
    of_games: TextClause,
) -> tuple[Counter[tuple[str, int]], Counter[tuple[str, int]]]:
    """How many games were played and won, by this column and draw, among those that match."""
    closed = select(results.c[name], results.c.draw, func.count(), func.count().filter(_IS_WIN))
    closed = closed.where(of_results, results.c.draw.in_(DRAWS), closed_in(*span))
    begun = select(games.c[name], games.c.draw, func.count())
    begun = begun.where(of_games, games.c.draw.in_(DRAWS), begun_in(*span))
    played: Counter[tuple[str, int]] = Counter()
    won: Counter[tuple[str, int]] = Counter()
    for value, draw, count, wins in await db.execute(closed.group_by(name, "draw")):
        played[value, draw], won[value, draw] = count, wins
    for value, draw, count in await db.execute(begun.group_by(name, "draw")):
        played[value, draw] += count
    return played, won


async def count_players(db: AsyncConnection, *conditions: ColumnElement[bool]) -> int:
    # Subtracts, so that counting everyone need not read the table's rows.
    everyone = select(func.count()).select_from(players).where(*conditions)
    erased = everyone.where(text(ERASED))
    return await db.scalar(select(everyone.scalar_subquery() - erased.scalar_subquery())) or 0


async def count_active(db: AsyncConnection, span: Span) -> int:
    if await _has_few_games(db, span):
        return await db.scalar(_count_active(*span, await _not_erased(db))) or 0
    return await count_players(db, has_played_in(span))


async def played_in(db: AsyncConnection, span: Span) -> ColumnElement[bool]:
    """A condition that picks the players who played in a span, in whichever form is faster."""
    few = await _has_few_games(db, span)
    return players.c.id.in_(_players(*span, [])) if few else has_played_in(span)


def has_played_in(span: Span) -> ColumnElement[bool]:
    """The form of `played_in` that checks player by player. It suits few players or many games."""
    return or_(
        exists().where(results.c.player == players.c.id, closed_in(*span)),
        exists().where(games.c.player == players.c.id, begun_in(*span)),
    )


async def count_held(db: AsyncConnection) -> int:
    held = select(func.count()).select_from(results).where(text(AWAITING_RELEASE))
    return await db.scalar(held.where(*await _not_erased(db))) or 0


async def first_play(db: AsyncConnection) -> int | None:
    return min((at for at in (await db.execute(_first_plays())).one() if at), default=None)


async def series(db: AsyncConnection, spans: Sequence[Span]) -> list[tuple[int, Tally, Tally]]:
    """For each span, how many people played, and a tally for each mode."""
    bounds = values(column("first", BigInteger), column("next", BigInteger), name="spans")
    rows = bounds.data(spans).cte()
    start, end = rows.c.first, rows.c.next
    not_erased = await _not_erased(db)
    query = select(_count_active(start, end, not_erased).scalar_subquery())
    for draw in DRAWS:
        best = _wins(draw, start, end, not_erased).with_only_columns(func.min(results.c.elapsed_ms))
        query = query.add_columns(
            _played(draw, start, end, not_erased),
            _won(draw, start, end, not_erased),
            best.where(MAY_BE_BEST, STANDARD_RESULT).scalar_subquery(),
        )
    found = await db.execute(query.select_from(rows).order_by(start))
    return [(row[0], Tally(*row[1:4]), Tally(*row[4:])) for row in found]


async def _has_few_games(db: AsyncConnection, span: Span) -> bool:
    closed = select(results.c.draw).where(results.c.draw.in_(DRAWS), closed_in(*span))
    return await db.scalar(closed.offset(FEW_GAMES).limit(1)) is None


def _count_active(start: Bound, end: Bound, not_erased: Conditions) -> Select[Any]:
    return select(func.count()).select_from(_players(start, end, not_erased).subquery())


def _ever_played(draw: int) -> ColumnElement[int]:
    """Sums the players' statistics, which have far fewer rows than their results."""
    closed = select(func.coalesce(func.sum(stats.c.played), 0)).where(stats.c.draw == draw)
    begun = select(func.count()).where(games.c.draw == draw, text(IN_PLAY), STANDARD_GAME)
    return closed.scalar_subquery() + begun.scalar_subquery()


def _played(draw: int, start: Bound, end: Bound, not_erased: Conditions) -> ColumnElement[int]:
    closed = select(func.count()).where(results.c.draw == draw, closed_in(start, end), *not_erased)
    begun = select(func.count()).where(games.c.draw == draw, begun_in(start, end), STANDARD_GAME)
    return _less_house_rules(closed, closed) + begun.scalar_subquery()


def _won(draw: int, start: Bound, end: Bound, not_erased: Conditions) -> ColumnElement[int]:
    closed = select(func.count()).where(results.c.draw == draw, closed_in(start, end), *not_erased)
    return _less_house_rules(_wins(draw, start, end, not_erased), closed.where(_IS_WIN))


def _less_house_rules(count: Select[Any], same: Select[Any]) -> ColumnElement[int]:
    """Subtracts, because a filter on `variant` would make the large count read the table's rows.

    `same` counts the same games in words that match no other partial index.
    """
    return count.scalar_subquery() - same.where(text(HAS_HOUSE_RULES)).scalar_subquery()


def _wins(draw: int, start: Bound, end: Bound, not_erased: Conditions) -> Select[Any]:
    in_mode = select(func.count()).where(results.c.draw == draw)
    return in_mode.where(text(VALID_WIN), closed_in(start, end), *not_erased)


def _players(start: Bound, end: Bound, not_erased: Conditions) -> CompoundSelect[Any]:
    closed = select(results.c.player).where(
        results.c.draw.in_(DRAWS), closed_in(start, end), *not_erased
    )
    begun = select(games.c.player).where(games.c.draw.in_(DRAWS), begun_in(start, end))
    return union(closed.correlate_except(results), begun.correlate_except(games))


@cache
def _first_plays() -> Select[Any]:
    closed = [select(func.min(results.c.closed_at)).where(results.c.draw == d) for d in DRAWS]
    begun = select(func.min(games.c.started_at)).where(text(IN_PLAY))
    firsts = [*closed, *(begun.where(games.c.draw == draw) for draw in DRAWS)]
    return select(*(first.scalar_subquery() for first in firsts))
