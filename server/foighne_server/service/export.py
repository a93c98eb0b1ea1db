"""Everything that is stored about a player, read in batches however long their history is."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from foighne import rules
from foighne.protocol.games import Export, ExportedGame, LoggedAction
from foighne.protocol.limits import MAX_EXPORTS_A_MINUTE
from foighne.protocol.players import Me
from foighne.protocol.views import TableView, visible
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.pacing import Pace
from foighne_server.play.clock import Clock, timestamp
from foighne_server.play.games.ranking import score_of, summary_of
from foighne_server.service.history import listed
from foighne_server.store import challenges, games, groups, history, players, results
from foighne_server.store.duels import lifecycle as duels

T = TypeVar("T")
# By the name of a list in `Export`, its items.
Sections = dict[str, AsyncIterator[Struct]]

EXPORTS = RateLimit("exports", MAX_EXPORTS_A_MINUTE, 60_000)
ROWS_PER_BATCH = 200
GAMES_PER_READ = 10


@dataclass
class Exports:
    _clock: Clock
    _db: Database
    _limits: RateLimiter

    async def begin(self, me: Me) -> tuple[Export, Sections]:
        """An export with its long lists empty, and those lists. Raises `rate_limited`.

        The lists are read as they are iterated, so they are not a snapshot of one moment.
        """
        await self._limits.take(EXPORTS, me.id)
        async with self._db.report() as db:
            head = Export(
                format=1,
                exported_at=timestamp(self._clock.now().wall),
                player=me,
                created_at=timestamp(await players.created_at(db, me.id)),
                stats=await results.stats_of(db, me.id),
                races=[],
                duels=[],
                games=[],
                groups=await groups.exported(db, me.id),
            )
        # Whatever grows with a player's history belongs here, and not in the head.
        sections: Sections = {
            "races": self._section(partial(history.races_of, player=me.id)),
            "duels": self._section(partial(duels.exported, player=me.id)),
            "challenges": self._section(partial(challenges.exported, player=me.id)),
            "challenge_attempts": self._section(
                partial(challenges.exported_attempts, player=me.id)
            ),
            "games": self._games(me.id),
        }
        return head, sections

    async def _section(
        self, page: Callable[..., Awaitable[Sequence[tuple[T, Struct]]]]
    ) -> AsyncIterator[Struct]:
        """Calls `page(db, after=…, limit=…)` until it gives nothing.

        It gives pairs of a cursor and an item. `after` is the last cursor, or None at first.
        """
        pace, after = Pace(), None
        while True:
            async with self._db.report() as db:
                rows = await page(db, after=after, limit=ROWS_PER_BATCH)
            if not rows:
                return
            async for _, item in pace.through(rows):
                yield item
            after = rows[-1][0]

    async def _games(self, player: str) -> AsyncIterator[ExportedGame]:
        pace, after = Pace(), None
        while True:
            async with self._db.report() as db:
                found = await history.played(db, player, None, after, GAMES_PER_READ)
                stored = await games.read_many(db, [cursor.game for cursor in found])
            if not found:
                return
            for game in stored:
                yield await self._exported(game, pace)
            after = found[-1]

    async def _exported(self, stored: games.Stored, pace: Pace) -> ExportedGame:
        """Safe for a secret deal too, since moves name only cards that were face up."""
        game = await games.rebuild(stored, pace)
        return ExportedGame(
            **asdict(listed(summary_of(game, self._clock.now().wall))),
            line=rules.moves_of(game.line),
            undos=game.undos,
            score=score_of(game),
            table=TableView(*visible(game.line.table)),
            log=[
                LoggedAction(action.type, action.detail, timestamp(action.at), action.elapsed_ms)
                async for action in pace.through(stored.new_actions())
            ],
        )
