"""Packs the logs of closed games, a small batch at a time so that moves are not kept waiting."""

from bisect import bisect
from functools import partial
from itertools import accumulate

from foighne_server.db.database import Database
from foighne_server.pacing import Pace
from foighne_server.play.games.packing import pack
from foighne_server.store import logs

GAMES_PER_BATCH = 50
# Deleting the rows is what takes the writer's time. A longer game is a batch by itself.
ACTIONS_PER_BATCH = 3_000


async def pack_closed_games(db: Database) -> int:
    """Returns how many it packed. It may be stopped at any point, or run by several processes."""
    pace, packed, after = Pace(), 0, ""
    while True:
        async with db.report() as reader:
            found = await logs.to_pack(reader, after, GAMES_PER_BATCH)
            if not found:
                return packed
            fitting = bisect(list(accumulate(length for _, length in found)), ACTIONS_PER_BATCH)
            ids = [game for game, _ in found[: max(fitting, 1)]]
            rows = await logs.read(reader, ids)
        batch = {row.id: pack([*logs.actions_in(row)]) async for row in pace.through(rows)}
        packed += await db.writer.run(partial(logs.save_packed, logs=batch))
        after = ids[-1]
