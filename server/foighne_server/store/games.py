"""Games and their logs."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Row, and_, bindparam, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne_server.db.dialects import insert_rows
from foighne_server.pacing import SHORT_STEPS, Pace
from foighne_server.play.duels.scoring import final_score
from foighne_server.play.games.game import Action, Game, deal, replay
from foighne_server.play.games.ranking import is_past_its_end, is_too_fast, result_of
from foighne_server.play.races.events import close_game
from foighne_server.settings import Settings
from foighne_server.store import daily, erasure, logs
from foighne_server.store.duels.lifecycle import close as close_duel
from foighne_server.store.races import change as change_race
from foighne_server.store.results import record as record_result
from foighne_server.store.tables import Columns, actions, dailies, games, players, races, results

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
_WITH_LOG = {dialect: _ROWS.add_columns(*log) for dialect, log in logs.LOG_COLUMNS.items()}
_WANTED = and_(games.c.id == bindparam("id"), erasure.not_erased(games.c.player))
_ONE = {dialect: rows.where(_WANTED) for dialect, rows in _WITH_LOG.items()}
_OPEN = select(games.c.id).where(games.c.player == bindparam("player"), games.c.slot.is_not(None))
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


class Stored(NamedTuple):
    """A game as it was read. `rebuild` makes a `Game` of it, and needs no connection to do so."""

    row: Row[*Columns]
    known: Game | None = None  # an earlier state of the game, from which to go on

    def new_actions(self) -> Iterator[Action]:
        """The log, less what `known` has already seen."""
        if self.known and self.known.status != "playing":
            return iter(())
        return logs.actions_in(self.row, self.known.seq if self.known else 0)


async def save_actions(db: AsyncConnection, moves: list[tuple[Action, Game | None]]) -> None:
    """Saves actions that leave their games open. A first move comes with the game it starts."""
    await insert_rows(db, actions, Action._fields, [action for action, _ in moves])
    if started := [game for _, game in moves if game]:
        await mark_started(db, started)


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
    await insert_rows(db, actions, Action._fields, [action])
    await db.execute(_CLOSE, {"game": game.id})
    game = replace(game, held=is_too_fast(game, settings.max_moves_per_second))
    if game.day:
        # Read in this transaction, so that no win can rank after anyone has seen the seed.
        game = replace(game, revealed=await daily.is_revealed(db, game.day, game.draw))
        game = replace(game, late=is_past_its_end(game, action.at))
    # A revealed race is over, so the games that its end closes need not update it.
    if game.race and not game.revealed:
        game = await _close_in_race(db, game, game.race, action.at)
    if game.kind == "duel":
        await close_duel(db, game.id, game.player, final_score(game), action.at)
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


async def owner_of(db: AsyncConnection, game_id: str) -> Row[*Columns] | None:
    """A game's `player`, `kind`, `slot` and `created_at`, without the cost of loading it."""
    query = select(*games.c["player", "kind", "slot", "created_at"]).where(games.c.id == game_id)
    return (await db.execute(query)).first()


async def was_won(db: AsyncConnection, game_id: str) -> bool:
    return bool(await db.scalar(select(results.c.won).where(results.c.game == game_id)))


async def read(db: AsyncConnection, game_id: str, known: Game | None = None) -> Stored | None:
    wanted = {"id": game_id, "after": known.seq if known else 0}
    row = (await db.execute(_ONE[db.dialect.name], wanted)).first()
    return Stored(row, known) if row else None


async def read_many(db: AsyncConnection, ids: Sequence[str]) -> list[Stored]:
    """Those of the games that exist, in the same order."""
    query = _WITH_LOG[db.dialect.name].where(games.c.id.in_(ids))
    rows = {row.id: row for row in await db.execute(query)}
    return [Stored(rows[game]) for game in ids if game in rows]


async def read_open(db: AsyncConnection, player: str, known: dict[str, Game]) -> list[Stored]:
    """A player's open games, after any `known` ones that have closed."""
    still_open = list(await db.scalars(_OPEN, {"player": player}))
    ids = [*known.keys() - still_open, *still_open]
    return [stored for game in ids if (stored := await read(db, game, known.get(game)))]


async def rebuild(stored: Stored, pace: Pace | None = None) -> Game:
    """Replays a stored game, with its clock stopped. A long one takes turns with other work.

    Give a pace to share it between many games.
    """
    (row, known), log = stored, stored.new_actions()
    game = known or deal(
        row.id, row.player, row.kind, row.draw, row.seed, row.created_at, row.variant
    )
    if first := list(islice(log, SHORT_STEPS + 1)):
        # An upload is one action of many moves.
        pace = pace or Pace(max(len(first), first[-1].moves - game.line.length))
        async for so_far in pace.through(replay(game, chain(first, log))):
            game = so_far
    playing = game.status == "playing"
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
