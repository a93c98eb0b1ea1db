"""The admin's list of players: searched, sorted, and with each one's tallies."""

from typing import Literal

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Select,
    func,
    literal,
    null,
    or_,
    select,
    text,
    tuple_,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.admin import PlayerPage, PlayerRow, Tally
from foighne_server.play.clock import timestamp
from foighne_server.play.periods import ALWAYS, Span
from foighne_server.store.admin import totals
from foighne_server.store.players import fold
from foighne_server.store.tables import VALID_WIN, Columns, games, players, results

Sort = Literal["name", "played", "won", "newest"]

_BY_NAME = players.c["folded_name", "id"]
_PLAYERS = select(*players.c["id", "name", "listed", "hidden", "created_at", "bot", "name_locked"])
_PLAYERS = _PLAYERS.where(~players.c.erased)


async def page(
    db: AsyncConnection, span: Span, search: str, sort: Sort, limit: int, offset: int
) -> PlayerPage:
    """Lists every player or, given a span, those who played in it."""
    wanted = _matching(search)
    if span != ALWAYS:
        wanted.append(await totals.played_in(db, span))
    query = _sorted(_PLAYERS.where(*wanted), sort, span).limit(limit).offset(offset)
    return PlayerPage(await _rows(db, query, span), await totals.count_players(db, *wanted))


async def following(
    db: AsyncConnection, span: Span, search: str, after: PlayerRow | None, limit: int
) -> list[PlayerRow]:
    """The same players as `page`, by name and after a given row, for exporting in batches."""
    wanted = _matching(search)
    if span != ALWAYS:
        wanted.append(totals.has_played_in(span))
    if after:
        wanted.append(tuple_(*_BY_NAME) > (fold(after.name), after.id))
    return await _rows(db, _PLAYERS.where(*wanted).order_by(*_BY_NAME).limit(limit), span)


async def one(db: AsyncConnection, player: str) -> PlayerRow | None:
    return next(iter(await _rows(db, _PLAYERS.where(players.c.id == player), ALWAYS)), None)


def _matching(search: str) -> list[ColumnElement[bool]]:
    folded = " ".join(fold(search).split())
    in_name = players.c.folded_name.contains(folded, autoescape=True)
    return [or_(in_name, players.c.id == folded)] if folded else []


def _sorted(query: Select[*Columns], sort: Sort, span: Span) -> Select[*Columns]:
    if sort == "name":
        return query.order_by(*_BY_NAME)
    if sort == "newest":
        return query.order_by(players.c.created_at.desc(), *_BY_NAME)
    closed = select(func.count()).where(results.c.player == players.c.id, totals.closed_in(*span))
    begun = select(func.count()).where(games.c.player == players.c.id, totals.begun_in(*span))
    closed, begun = closed.where(totals.STANDARD_RESULT), begun.where(totals.STANDARD_GAME)
    played = closed.scalar_subquery() + begun.scalar_subquery()
    won = closed.where(text(VALID_WIN)).scalar_subquery()
    return query.order_by((played if sort == "played" else won).desc(), *_BY_NAME)


async def _rows(db: AsyncConnection, query: Select[*Columns], span: Span) -> list[PlayerRow]:
    found = {
        player: PlayerRow(
            player, name, listed, hidden, timestamp(created), None, Tally(), Tally(), *flags
        )
        for player, name, listed, hidden, created, *flags in await db.execute(query)
    }
    tallies = await db.execute(_tallies(list(found), span))
    for player, draw, played, won, best_ms in tallies:
        row = found[player]
        tally = row.draw1 if draw == 1 else row.draw3
        tally.played += played
        if won:
            tally.won, tally.best_ms = won, best_ms
    for player, *moments in await db.execute(_last_plays(list(found))):
        if last_at := max(filter(None, moments), default=None):
            found[player].last_played = timestamp(last_at)
    return list(found.values())


def _last_plays(ids: list[str]) -> Select[*Columns]:
    """When each last closed a game and last began one, whatever span is being shown."""
    closed = select(func.max(results.c.closed_at)).where(results.c.player == players.c.id)
    begun = select(func.max(games.c.started_at)).where(games.c.player == players.c.id)
    query = select(players.c.id, closed.scalar_subquery(), begun.scalar_subquery())
    return query.where(players.c.id.in_(ids))


def _tallies(ids: list[str], span: Span) -> CompoundSelect[*Columns]:
    won = text(VALID_WIN)
    closed = select(
        *results.c["player", "draw"],
        func.count(),
        func.count().filter(won),
        func.min(results.c.elapsed_ms).filter(won, totals.MAY_BE_BEST),
    ).where(results.c.player.in_(ids), totals.closed_in(*span), totals.STANDARD_RESULT)
    begun = select(*games.c["player", "draw"], literal(1), literal(0), null())
    return union_all(
        closed.group_by(*results.c["player", "draw"]),
        begun.where(games.c.player.in_(ids), totals.begun_in(*span), totals.STANDARD_GAME),
    )
