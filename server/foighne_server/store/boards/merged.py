"""Reads a board that no index has in order, by scanning its rows.

That is a range of days, or a deal's board with the wins made while it was secret.
"""

import operator
from functools import cache, reduce
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Subquery,
    Text,
    and_,
    bindparam,
    cast,
    exists,
    func,
    literal,
    or_,
    select,
    text,
    true,
    tuple_,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.boards import Board, Entry
from foighne.protocol.views import Player
from foighne_server.play.boards import By, Standing, merged
from foighne_server.store.boards.audience import departed, includes
from foighne_server.store.boards.pages import ORDER, PageRequest, entry_of, named
from foighne_server.store.boards.standings import ROW
from foighne_server.store.tables import (
    SECRET_WIN,
    Columns,
    dailies,
    games,
    players,
    races,
    results,
    standings,
)


class Deal(NamedTuple):
    draw: int
    seed: str


class _Source(NamedTuple):
    """The choices that change the shape of a query."""

    bots: bool
    in_group: bool
    of_deal: bool


_RESULT = results.c
_IS_REVEALED = or_(
    _RESULT.kind.in_(["random", "winnable"]),
    exists().where(
        dailies.c.day == _RESULT.daily, dailies.c.draw == _RESULT.draw, dailies.c.revealed
    ),
    exists().where(
        games.c.id == _RESULT.game, races.c.id == games.c.race, races.c.status == "over"
    ),
)
# The wins on a deal while it was secret, which it no longer is. They have no rows on its board,
# as nearly every deal is played once and never looked up. The flags are `off_boards_because`'s.
_SECRET_WINS = and_(
    text(SECRET_WIN),
    _RESULT.seed == bindparam("seed"),
    _RESULT.draw + 0 == bindparam("draw"),  # `+ 0` stops SQLite from choosing an index on `draw`
    _RESULT.variant == "standard",
    *(~flag for flag in _RESULT["voided", "assisted", "held", "repeat", "late"]),
    _IS_REVEALED,
)
_ANY_SECRET_WIN = select(_RESULT.draw).where(_SECRET_WINS).limit(1)


async def has_secret_wins(db: AsyncConnection, deal: Deal) -> bool:
    return await db.scalar(_ANY_SECRET_WIN, deal._asdict()) is not None


async def read(
    db: AsyncConnection, boards: list[str], request: PageRequest, deal: Deal | None = None
) -> Board:
    """Reads several boards as one, with a deal's secret wins if it is given."""
    audience = request.audience
    source = _Source(audience.bots, audience.group is not None, deal is not None)
    values = {"boards": audience.names(boards), "group": audience.group}
    values |= request._asdict() | (deal._asdict() if deal else {})
    ranks = (await db.execute(_ranks(source, request.by), values)).all()
    on_page = [ranked.player for ranked in ranks]
    rows: dict[str, Standing] = {}
    people = {}
    parts = await db.execute(_parts(source), values | {"players": [*on_page, request.player]})
    for *part, name, bot in parts:
        row = Standing(*part)
        rows[row.player] = merged(rows[row.player], row) if row.player in rows else row
        people[row.player] = Player(row.player, name, bot)

    def entry(rank: int, player: str | None) -> Entry | None:
        return entry_of(rank, rows[player], people[player]) if player in rows else None

    entries = [entry(rank, player) for rank, player in enumerate(on_page, request.offset + 1)]
    size, ahead, _ = ranks[0]
    return Board(list(filter(None, entries)), entry(ahead + 1, request.player), size)


def _rows(source: _Source) -> Subquery:
    """Selects Standings, of which one player may have several."""
    shown = includes(bindparam("group") if source.in_group else None, source.bots)
    stored = select(*ROW).where(standings.c.board.in_(bindparam("boards", expanding=True)))
    if source.in_group:
        stored = stored.where(standings.c.player.in_(select(players.c.id).where(shown)))
    else:
        stored = stored.where(~departed(standings.c.player, source.bots))
    if not source.of_deal:
        return stored.subquery()
    at = _RESULT.closed_at
    secret = select(
        *(_RESULT.player, literal(""), literal(-1), at.label("last_at")),
        *(_RESULT.ranked_ms, _RESULT.moves, at, *_RESULT["kind", "game", "level"]),
    ).where(_SECRET_WINS, exists().where(players.c.id == _RESULT.player, shown))
    return stored.union_all(secret).subquery()


@cache
def _parts(source: _Source) -> Select[*Columns]:
    rows = _rows(source)
    return named(rows).where(rows.c.player.in_(bindparam("players", expanding=True)))


@cache
def _ranks(source: _Source, by: By) -> Select[*Columns]:
    """Selects each id on the page, with the board's size and the count ahead of the player."""
    row = _rows(source).c
    keys: list[ColumnElement[Any]] = [func.sum(row.minus_wins), func.max(row.last_at)]
    if by == "time":
        # Join the sort keys as fixed-width text, so that MIN finds a player's best row.
        digits = [cast(cast(row[name], BigInteger) + 10**15, Text) for name in ORDER[by][:-1]]
        keys = [func.min(reduce(operator.add, digits))]
    labelled = [key.label(f"key{n}") for n, key in enumerate(keys)]
    totals = select(*labelled, row.player).group_by(row.player).cte()
    theirs = totals.alias()
    mine = select(theirs).where(theirs.c.player == bindparam("player")).scalar_subquery()
    ahead = func.count().filter(tuple_(*totals.c) < mine)
    counts = select(func.count().label("size"), ahead.label("ahead")).select_from(totals).subquery()
    ordered = select(totals).order_by(*totals.c)
    page = ordered.limit(bindparam("limit")).offset(bindparam("offset")).subquery()
    both = counts.outerjoin(page, true())
    return select(counts, page.c.player).select_from(both).order_by(*page.c)
