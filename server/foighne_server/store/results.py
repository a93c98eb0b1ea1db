"""Results, and the statistics that are written with them."""

from msgspec.structs import asdict
from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol.players import ModeStats, Stats
from foighne_server.play.ranking import Result, sets_records
from foighne_server.store.dialects import upsert
from foighne_server.store.tables import games, results, stats

_FIGURES = ModeStats.__struct_fields__


async def record(db: AsyncConnection, result: Result) -> None:
    """Runs in the transaction that closes the game."""
    await db.execute(insert(results), result._asdict())
    figures = asdict(counted((await _closed_stats(db, result.player))[result.draw], result))
    statement = upsert(db, stats).values(player=result.player, draw=result.draw, **figures)
    await db.execute(
        statement.on_conflict_do_update(index_elements=stats.primary_key, set_=figures)
    )


def counted(before: ModeStats, result: Result) -> ModeStats:
    won = result.won and not result.voided
    streak = before.streak + 1 if won else 0
    best_ms, fewest = before.best_ms, before.fewest_moves
    if sets_records(result) and result.elapsed_ms is not None:
        best_ms = result.elapsed_ms if best_ms is None else min(best_ms, result.elapsed_ms)
        fewest = result.moves if fewest is None else min(fewest, result.moves)
    best_streak = max(before.best_streak, streak)
    return ModeStats(before.played + 1, before.won + won, best_ms, fewest, streak, best_streak)


async def stats_of(db: AsyncConnection, player: str) -> Stats:
    modes = await _closed_stats(db, player)
    # A game counts as played from its first move, though it has no result yet.
    in_play = select(games.c.draw, func.count()).where(
        games.c.player == player, games.c.slot.is_not(None), games.c.started_at.is_not(None)
    )
    for draw, count in await db.execute(in_play.group_by(games.c.draw)):
        modes[draw].played += count
    return Stats(modes[1], modes[3])


async def _closed_stats(db: AsyncConnection, player: str) -> dict[int, ModeStats]:
    query = select(stats.c.draw, *stats.c[_FIGURES]).where(stats.c.player == player)
    saved = {draw: ModeStats(*figures) for draw, *figures in await db.execute(query)}
    return {1: ModeStats(), 3: ModeStats()} | saved
