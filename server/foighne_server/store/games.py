"""Games and their logs."""

import asyncio
from collections.abc import Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Row, and_, bindparam, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.dialects import is_sqlite
from foighne_server.play.games.game import Action, Game, deal, replay
from foighne_server.play.games.ranking import is_past_its_end, is_too_fast, result_of
from foighne_server.play.races.events import close_game
from foighne_server.settings import Settings
from foighne_server.store import daily
from foighne_server.store.races import change as change_race
from foighne_server.store.results import record as record_result
from foighne_server.store.tables import actions, dailies, games, players, races, results

# A long log is replayed in chunks, so that other players' moves are not held up.
REPLAY_CHUNK = 500
ROWS_PER_INSERT = 256

_COLUMNS = ", ".join(f'"{name}"' for name in Action._fields)
_VALUES = f"({', '.join('?' * len(Action._fields))})"

_ROWS = select(
    games,
    func.coalesce(dailies.c.ends_at, races.c.ends_at).label("ends_at"),
    func.coalesce(dailies.c.revealed, races.c.status == "over").label("revealed"),
    results.c.held,
    results.c.late,
    results.c.voided,
    results.c.undos,
).select_from(
    games.outerjoin(dailies, and_(dailies.c.day == games.c.day, dailies.c.draw == games.c.draw))
    .outerjoin(races, races.c.id == games.c.race)
    .outerjoin(results, results.c.game == games.c.id)
)
_ONE = _ROWS.where(games.c.id == bindparam("id"))
_OPEN = _ROWS.where(games.c.player == bindparam("player"), games.c.slot.is_not(None))
_LOG = (
    select(*(actions.c[name] for name in Action._fields))
    .where(actions.c.game == bindparam("id"), actions.c.seq > bindparam("after"))
    .order_by(actions.c.seq)
    .limit(REPLAY_CHUNK)
)
_PLAYED_BEFORE = select(
    exists().where(
        games.c.player == bindparam("player"),
        games.c.started_at.is_not(None),
        games.c.seed == bindparam("seed"),
    )
)
_CREATE = insert(games)
_GAME = update(games).where(games.c.id == bindparam("game"))
_START = _GAME.values(started_at=bindparam("at"))
_CLOSE = _GAME.values(slot=None)
_PAUSE = _GAME.values(paused_seq=bindparam("seq"))
_SAVE_TIME = _GAME.where(games.c.elapsed_ms < bindparam("ms")).values(elapsed_ms=bindparam("ms"))
_PLAYED = update(players).where(players.c.id.in_(bindparam("players")), ~players.c.played)
_PLAYED = _PLAYED.values(played=True)


async def save_actions(db: AsyncConnection, moves: list[tuple[Action, Game | None]]) -> None:
    """Saves actions that leave their games open. A first move comes with the game it starts."""
    await _insert_actions(db, [action for action, _ in moves])
    if started := [game for _, game in moves if game]:
        await mark_started(db, started)


async def _insert_actions(db: AsyncConnection, log: Sequence[Action]) -> None:
    if not is_sqlite(db):
        await db.execute(insert(actions), [action._asdict() for action in log])
        return
    # One INSERT for many rows, because `executemany` would wait for the GIL at every row.
    for first in range(0, len(log), ROWS_PER_INSERT):
        rows = log[first : first + ROWS_PER_INSERT]
        statement = f"INSERT INTO actions ({_COLUMNS}) VALUES {', '.join([_VALUES] * len(rows))}"
        await db.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))


async def create(db: AsyncConnection, *dealt: Game) -> None:
    rows = [
        {
            "id": game.id,
            "player": game.player,
            "kind": game.kind,
            "draw": game.draw,
            "seed": game.seed,
            "slot": game.slot if game.status == "playing" else None,
            "day": game.day,
            "race": game.race,
            "level": game.level,
            "variant": game.variant,
            "repeat": game.repeat,
            "created_at": game.created_at,
            "elapsed_ms": 0,
        }
        for game in dealt
    ]
    if rows:
        await db.execute(_CREATE, rows)


async def mark_started(db: AsyncConnection, started: Sequence[Game]) -> None:
    await db.execute(_PLAYED, {"players": [game.player for game in started]})
    await db.execute(_START, [{"game": game.id, "at": game.started_at} for game in started])


async def close(db: AsyncConnection, game: Game, action: Action, settings: Settings) -> Game:
    """Saves the action that closes a game, with its result, statistics and board rows.

    Returns the game with `held`, `late` and `revealed` as this transaction found them.
    """
    await _insert_actions(db, [action])
    await db.execute(_CLOSE, {"game": game.id})
    game = replace(game, held=is_too_fast(game, settings.max_moves_per_second))
    if game.day:
        # Read in this transaction, so that no win can rank after anyone has seen the seed.
        game = replace(game, revealed=await daily.is_revealed(db, game.day, game.draw))
        game = replace(game, late=is_past_its_end(game, action.at))
    # A revealed race is over, so the games that its end closes need not update it.
    if game.race and not game.revealed:
        game = await _close_in_race(db, game, game.race, action.at)
    if game.started_at is not None:
        await record_result(db, result_of(game, settings.timezone))
    return game


async def _close_in_race(db: AsyncConnection, game: Game, race_id: str, wall: int) -> Game:
    won = game.status == "won"
    _, race = await change_race(
        db, race_id, wall, lambda race: close_game(race, game.player, won=won, wall=wall)
    )
    racer = race.member(game.player)
    in_time = racer is not None and racer.status == "won"
    return replace(game, revealed=race.status == "over", late=won and not in_time)


async def save_pause(db: AsyncConnection, game: Game) -> None:
    await db.execute(_PAUSE, {"game": game.id, "seq": game.seq if game.paused else None})
    await save_time(db, game)


async def save_time(db: AsyncConnection, game: Game) -> None:
    await db.execute(_SAVE_TIME, {"game": game.id, "ms": game.elapsed_ms})


async def has_played(db: AsyncConnection, game: Game) -> bool:
    """Whether its player has made a move in this deal before, in either draw mode."""
    return bool(await db.scalar(_PLAYED_BEFORE, {"player": game.player, "seed": game.seed}))


async def owner_of(db: AsyncConnection, game_id: str) -> Row[Any, Any] | None:
    """A game's `player` and `kind`, without the cost of loading it."""
    query = select(games.c.player, games.c.kind).where(games.c.id == game_id)
    return (await db.execute(query)).first()


async def was_won(db: AsyncConnection, game_id: str) -> bool:
    return bool(await db.scalar(select(results.c.won).where(results.c.game == game_id)))


async def load(db: AsyncConnection, game_id: str, player: str | None = None) -> Game | None:
    """A game with its clock stopped. Given a player, only if it is theirs."""
    row = (await db.execute(_ONE, {"id": game_id})).first()
    if row is None or player not in (None, row.player):
        return None
    return await _catch_up(db, row, None)


async def log_of(db: AsyncConnection, game_id: str) -> list[Action]:
    rows = await db.execute(_LOG.limit(None), {"id": game_id, "after": 0})
    return list(map(Action._make, rows))


async def load_open(db: AsyncConnection, player: str, known: dict[str, Game]) -> list[Game]:
    """A player's open games, and any `known` ones that have closed. Reads only new actions."""
    rows = list(await db.execute(_OPEN, {"player": player}))
    for gone in known.keys() - {row.id for row in rows}:
        rows[:0] = await db.execute(_ONE, {"id": gone})
    return [await _catch_up(db, row, known.get(row.id)) for row in rows]


async def _catch_up(db: AsyncConnection, row: Row[Any], known: Game | None) -> Game:
    game = known or deal(
        row.id, row.player, row.kind, row.draw, row.seed, row.created_at, row.variant
    )
    while True:
        log = (await db.execute(_LOG, {"id": game.id, "after": game.seq})).all()
        for moves, so_far in enumerate(replay(game, map(Action._make, log)), 1):
            game = so_far
            if moves % REPLAY_CHUNK == 0:
                await asyncio.sleep(0)
        if len(log) < REPLAY_CHUNK:
            break
    playing = game.status == "playing"
    if not playing and row.slot is not None:
        # It closed between reading the row and the log, so read the row again for its result.
        row = (await db.execute(_ONE, {"id": game.id})).first() or row
    return replace(
        game,
        day=row.day,
        race=row.race,
        level=row.level,
        ends_at=row.ends_at,
        revealed=bool(row.revealed),
        repeat=row.repeat,
        held=bool(row.held),
        late=bool(row.late),
        voided=bool(row.voided),
        undos=game.undos if row.undos is None else row.undos,
        paused=playing and row.paused_seq == game.seq,
        elapsed_ms=max(game.elapsed_ms, row.elapsed_ms) if playing else game.elapsed_ms,
    )
