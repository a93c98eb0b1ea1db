"""Games shared as challenges, and the attempts at them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    Table,
    and_,
    exists,
    func,
    not_,
    or_,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.admin import ChallengeFigures
from foighne.protocol.challenges import (
    ChallengeAttempt,
    ExportedAttempt,
    ExportedChallenge,
    Side,
    WaitingChallenge,
)
from foighne.protocol.views import Player
from foighne_server.db.dialects import upsert
from foighne_server.play.challenges import outcome_of
from foighne_server.play.clock import timestamp
from foighne_server.play.games.game import Game
from foighne_server.play.periods import Span
from foighne_server.store.history import Cursor, newest_first
from foighne_server.store.players import IS_SHOWN, PLAYER
from foighne_server.store.tables import Columns, challenges, games, results
from foighne_server.store.tables import challenge_attempts as attempts

# Each side needs its own copy of `players` and `results`. A name is joined only if it is shown.
_TAKER, _SENDER = (select(*PLAYER).where(IS_SHOWN).subquery() for _ in range(2))
_TARGET = results.alias("target")


def _side(who: FromClause, result: FromClause, *ending: ColumnElement[Any]) -> list[Any]:
    """The columns that `_read_side` reads. `ending` is the game, its cards home and its time."""
    return [*ending, *result.c["assisted", "repeat"], *who.c]


def _read_side(row: Sequence[Any]) -> Side:
    game, home, time_ms, assisted, repeat, player, name, bot = row
    shown = Player(player, name, bot) if player else None
    return Side(game, shown, home, time_ms, bool(assisted), bool(repeat))


_OWN_SIDE = _side(_SENDER, results, *results.c["game", "home", "ranked_ms"])
_SIDE_COLUMNS = len(_OWN_SIDE)
_SIDES = (
    select(*_OWN_SIDE)
    .select_from(results.outerjoin(_SENDER, _SENDER.c.id == results.c.player))
    .where(~results.c.voided)
)
_WITH_GAME = attempts.join(games, games.c.id == attempts.c.game)
_BEGUN = games.c.started_at.is_not(None)
_ATTEMPTS = (
    select(
        *_side(_SENDER, _TARGET, *attempts.c["challenge", "sender_home", "sender_ms"]),
        *_side(_TAKER, results, attempts.c.game, *results.c["home", "ranked_ms"]),
        *attempts.c["player", "created_at"],
        results.c.closed_at,
        exists().where(challenges.c.game == attempts.c.game),
    )
    .select_from(
        _WITH_GAME.outerjoin(results, results.c.game == attempts.c.game)
        .outerjoin(_TARGET, _TARGET.c.game == attempts.c.challenge)
        .outerjoin(_TAKER, _TAKER.c.id == attempts.c.player)
        .outerjoin(_SENDER, _SENDER.c.id == attempts.c.sender)
    )
    .where(results.c.voided.is_not(True))
    .order_by(attempts.c.created_at.desc(), attempts.c.game.desc())
)


async def side_of(db: AsyncConnection, game: str) -> Side | None:
    """None for a game with no result, such as an untouched deal, or with a voided one."""
    row = (await db.execute(_SIDES.where(results.c.game == game))).first()
    return _read_side(row) if row else None


async def share(db: AsyncConnection, game: Game, wall: int) -> None:
    row = {"game": game.id, "player": game.player, "created_at": wall}
    await db.execute(upsert(db, challenges).on_conflict_do_nothing(), row)


async def can_take_up(db: AsyncConnection, challenge: Game, player: str, game: str) -> bool:
    """Whether the player's own game on the challenge's deal is untouched, or set against it."""
    already = exists().where(attempts.c.game == game, attempts.c.challenge == challenge.id)
    same = {"seed": challenge.seed, "draw": challenge.draw, "variant": challenge.variant}
    query = select(games.c.id).filter_by(id=game, player=player, kind="seeded", **same)
    query = query.where(or_(and_(games.c.slot.is_not(None), not_(_BEGUN)), already))
    return await db.scalar(query) is not None


async def take_up(
    db: AsyncConnection, challenge: Game, sender: Side, player: str, game: str, wall: int
) -> None:
    """An untouched game may pass from one challenge on its deal to another."""
    against = {"challenge": challenge.id, "sender": challenge.player}
    result = {"sender_home": sender.home, "sender_ms": sender.time_ms}
    row = upsert(db, attempts).values(
        game=game, player=player, created_at=wall, **against, **result
    )
    await db.execute(row.on_conflict_do_update(index_elements=["game"], set_=against | result))


async def attempts_at(
    db: AsyncConnection, challenge: Game, player: str, limit: int
) -> list[ChallengeAttempt]:
    """The sender gets everyone's. Others get their own, and this game if it answers them."""
    at_it = attempts.c.challenge == challenge.id
    if player == challenge.player:
        return await _attempts(db, player, at_it, limit)
    answering = and_(attempts.c.game == challenge.id, attempts.c.sender == player)
    own = await _attempts(db, player, and_(at_it, attempts.c.player == player), limit)
    return own + await _attempts(db, player, answering, 1)


async def attempts_of(db: AsyncConnection, player: str, limit: int) -> list[ChallengeAttempt]:
    """The latest by this player and the latest against them, newest first."""
    both = await _attempts(db, player, attempts.c.player == player, limit)
    both += await _attempts(db, player, attempts.c.sender == player, limit)
    return sorted(both, key=lambda attempt: attempt.taken_at, reverse=True)


async def _attempts(
    db: AsyncConnection, asker: str, which: ColumnElement[bool], limit: int
) -> list[ChallengeAttempt]:
    # An untouched deal is no attempt yet, except to its own player, who may come back to it.
    waiting = and_(attempts.c.player == asker, games.c.slot.is_not(None))
    found = []
    for row in await db.execute(_ATTEMPTS.where(which, or_(_BEGUN, waiting)).limit(limit)):
        sender, taker = (
            _read_side(row[:_SIDE_COLUMNS]),
            _read_side(row[_SIDE_COLUMNS : 2 * _SIDE_COLUMNS]),
        )
        player, taken_at, closed_at, answered = row[2 * _SIDE_COLUMNS :]
        times = timestamp(taken_at), None if closed_at is None else timestamp(closed_at)
        outcome = outcome_of(taker, sender)
        found.append(ChallengeAttempt(sender, taker, player == asker, *times, outcome, answered))
    return found


async def waiting(db: AsyncConnection, player: str, limit: int) -> list[WaitingChallenge]:
    """A player's latest challenges that nobody has made a move against."""
    taken = select(1).select_from(_WITH_GAME).where(attempts.c.challenge == challenges.c.game)
    query = _SIDES.join(challenges, challenges.c.game == results.c.game)
    query = query.where(challenges.c.player == player, ~taken.where(_BEGUN).exists())
    query = query.add_columns(challenges.c.created_at).order_by(challenges.c.created_at.desc())
    rows = await db.execute(query.limit(limit))
    return [WaitingChallenge(_read_side(row[:-1]), timestamp(row[-1])) for row in rows]


async def figures(db: AsyncConnection, span: Span) -> ChallengeFigures:
    def count(table: Table) -> Select[int]:
        return select(func.count()).where(table.c.created_at.between(span.start, span.end - 1))

    taken = count(attempts).select_from(_WITH_GAME).where(_BEGUN)
    return ChallengeFigures(await db.scalar(count(challenges)) or 0, await db.scalar(taken) or 0)


async def exported(
    db: AsyncConnection, player: str, after: Cursor | None, limit: int
) -> list[tuple[Cursor, ExportedChallenge]]:
    rows = await db.execute(_page(challenges, player, after, limit))
    return [(Cursor(at, game), ExportedChallenge(game, timestamp(at))) for at, game in rows]


async def exported_attempts(
    db: AsyncConnection, player: str, after: Cursor | None, limit: int
) -> list[tuple[Cursor, ExportedAttempt]]:
    query = _page(attempts, player, after, limit)
    rows = await db.execute(query.add_columns(*attempts.c["challenge", "sender_home", "sender_ms"]))
    return [
        (Cursor(at, game), ExportedAttempt(game, challenge, timestamp(at), *result))
        for at, game, challenge, *result in rows
    ]


def _page(table: Table, player: str, after: Cursor | None, limit: int) -> Select[*Columns]:
    theirs = select(*table.c["created_at", "game"]).where(table.c.player == player)
    return newest_first(theirs, after, limit)
