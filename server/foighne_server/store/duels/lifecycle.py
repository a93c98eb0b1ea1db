"""A duel's row, from the deal to its outcome."""

from msgspec import json
from sqlalchemy import Row, and_, bindparam, func, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.duels import Duel, ExportedDuel, Opponent, RatingPoint, Score
from foighne_server.db.dialects import upsert
from foighne_server.play.clock import timestamp
from foighne_server.play.duels.scoring import LIMIT_MS, Recording, ends_at, outcome_of, score_from
from foighne_server.play.games.game import Game
from foighne_server.play.periods import Span
from foighne_server.play.ratings import Skill, after_duel
from foighne_server.store import ratings
from foighne_server.store.players import IS_SHOWN, lock_player
from foighne_server.store.tables import Columns, duels, games, players, withdrawn_seeds

_theirs = duels.alias("theirs")
_THIS = duels.c.game == bindparam("duel")
_PLAYER_OF = (
    select(players.c.bot)
    .join_from(_theirs, players, players.c.id == _theirs.c.player)
    .where(_theirs.c.game == bindparam("duel"))
)
_earlier = select(func.max(_theirs.c.number)).where(
    _theirs.c.player == duels.c.player, _theirs.c.draw == duels.c.draw
)
_OPEN = select(
    *duels.c["draw", "opponent_rating", "opponent_deviation", "opponent_home", "opponent_ms"],
    _earlier.scalar_subquery().label("earlier"),
).where(_THIS)
_CREATE = insert(duels)
_CLOSE = update(duels).where(_THIS)
# Adds the opponent's present name and `bot` flag, which are null if they have left the boards.
_NAMED = select(
    *(column for column in duels.c if column.name != "opponent_progress"),
    func.coalesce(duels.c.house, players.c.name).label("name"),
    players.c.bot,
).select_from(
    duels.outerjoin(_theirs, _theirs.c.game == duels.c.opponent_game).outerjoin(
        players, and_(players.c.id == _theirs.c.player, IS_SHOWN)
    )
)


async def create(db: AsyncConnection, game: Game, opponent: Recording) -> None:
    """Goes with the creation of the game."""
    row = {
        "game": game.id,
        "player": game.player,
        "draw": game.draw,
        "seed": game.seed,
        "created_at": game.created_at,
        "opponent_game": None,
        "house": opponent.house,
        "opponent_bot": opponent.house is not None,
        "opponent_rating": opponent.skill.rating,
        "opponent_deviation": opponent.skill.deviation,
        "opponent_home": opponent.score.home,
        "opponent_ms": opponent.score.time_ms,
        "opponent_progress": json.encode(opponent.progress).decode(),
        "voided": False,
    }
    # Read again, since the opponent may have been erased since the search.
    if opponent.game and (now := (await db.execute(_PLAYER_OF, {"duel": opponent.game})).first()):
        row |= {"opponent_game": opponent.game, "opponent_bot": now.bot}
    await db.execute(_CREATE, row)


async def close(db: AsyncConnection, game: str, player: str, mine: Score | None, wall: int) -> None:
    """Scores a duel and moves the rating, as its game closes. With no move, `mine` is None."""
    await lock_player(db, player)
    row = (await db.execute(_OPEN, {"duel": game})).one()
    outcome = outcome_of(mine, score_from(row.opponent_home, row.opponent_ms))
    before = await ratings.skill_of(db, player, row.draw)
    after = after_duel(before, Skill(row.opponent_rating, row.opponent_deviation), outcome)
    change = ratings.Change(
        after.rating - before.rating, after.deviation - before.deviation, 1, int(outcome == "won")
    )
    closed = {
        "duel": game,
        "number": (row.earlier or 0) + 1,
        "closed_at": wall,
        "outcome": outcome,
        "home": mine.home if mine else None,
        "time_ms": mine.time_ms if mine else None,
        "rating_change": change.rating,
        "deviation_change": change.deviation,
    }
    await db.execute(_CLOSE, closed)
    await ratings.add(db, player, row.draw, change, wall)


async def set_voided(db: AsyncConnection, game: str, voided: bool) -> None:
    """Takes a closed duel out of its player's rating, or puts it back. Other games are ignored."""
    changed = update(duels).where(duels.c.game == game, duels.c.voided != voided)
    if row := (await db.execute(changed.values(voided=voided).returning(duels))).first():
        amounts = row.rating_change, row.deviation_change, 1, int(row.outcome == "won")
        change = ratings.Change._make(-amount if voided else amount for amount in amounts)
        await ratings.add(db, row.player, row.draw, change, row.closed_at)


async def withdraw(db: AsyncConnection, seed: str) -> None:
    """Stops offering the duels on a deal that is being shared, if there are any.

    It writes one row, since a deal is passed on from duel to duel and may have very many.
    """
    if await db.scalar(select(duels.c.seed).where(duels.c.seed == seed).limit(1)):
        await db.execute(upsert(db, withdrawn_seeds).on_conflict_do_nothing(), {"seed": seed})


async def out_of_time(db: AsyncConnection, wall: int, limit: int) -> list[Row[str, str]]:
    """The player and game of open duels that have reached their limit."""
    began = func.coalesce(games.c.started_at, games.c.created_at)
    query = select(*duels.c["player", "game"]).join_from(duels, games, games.c.id == duels.c.game)
    query = query.where(duels.c.closed_at.is_(None), duels.c.created_at <= wall - LIMIT_MS)
    return list(await db.execute(query.where(began <= wall - LIMIT_MS).limit(limit)))


async def view(db: AsyncConnection, game: str, player: str, wall: int) -> Duel | None:
    """None unless it is this player's duel. It holds nothing that leads to the opponent's game."""
    query = _NAMED.add_columns(duels.c.opponent_progress, games.c.started_at)
    query = query.join(games, games.c.id == duels.c.game).where(_THIS, duels.c.player == player)
    if (row := (await db.execute(query, {"duel": game})).first()) is None:
        return None
    is_open = row.outcome is None
    return Duel(
        opponent=_opponent(row),
        progress=json.decode(row.opponent_progress, type=list[tuple[int, int]]),
        outcome=row.outcome,
        rating_change=0 if row.voided else row.rating_change,
        draw=row.draw,
        opponent_score=score_from(row.opponent_home, row.opponent_ms),
        score=None if row.time_ms is None else score_from(row.home, row.time_ms),
        rating=(await ratings.by_mode(db, player)).get(row.draw),
        ends_in_ms=max(ends_at(row.created_at, row.started_at) - wall, 0) if is_open else None,
        voided=row.voided,
    )


async def exported(
    db: AsyncConnection, player: str, after: tuple[int, int] | None, limit: int
) -> list[tuple[tuple[int, int], ExportedDuel]]:
    """A page of a player's closed duels, each with the cursor that continues after it."""
    order = duels.c["draw", "number"]
    query = _NAMED.where(duels.c.player == player, duels.c.number.is_not(None))
    query = query.where(tuple_(*order) > (after or (0, 0))).order_by(*order).limit(limit)
    return [((row.draw, row.number), _exported(row)) for row in await db.execute(query)]


async def rating_points(
    db: AsyncConnection, player: str, draw: int, limit: int
) -> list[RatingPoint]:
    """The rating after each of the latest duels, oldest first, worked back from today's."""
    value = (await ratings.skill_of(db, player, draw)).rating
    query = select(*duels.c["closed_at", "outcome", "rating_change"])
    query = query.filter_by(player=player, draw=draw, voided=False).where(duels.c.number > 0)
    points = []
    for at, outcome, change in await db.execute(query.order_by(duels.c.number.desc()).limit(limit)):
        points.append(RatingPoint(timestamp(at), value, outcome))
        value -= change
    return points[::-1]


async def count_closed(db: AsyncConnection, span: Span) -> int:
    in_span = duels.c.closed_at >= span.start, duels.c.closed_at < span.end
    return await db.scalar(select(func.count()).where(*in_span)) or 0


def _opponent(row: Row[*Columns]) -> Opponent:
    return Opponent(row.name, row.opponent_rating, bool(row.opponent_bot or row.bot))


def _exported(row: Row[*Columns]) -> ExportedDuel:
    closed = timestamp(row.closed_at), row.outcome, 0 if row.voided else row.rating_change
    return ExportedDuel(row.game, row.draw, _opponent(row), *closed, row.voided)
