"""What a group's leader sees of its members' play."""

from dataclasses import dataclass
from datetime import tzinfo

from foighne.protocol.classes import GroupProgress, MemberProgress
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.classes.progress import Tally, by_week
from foighne_server.play.periods import Span
from foighne_server.store import groups
from foighne_server.store.classes import progress

PROGRESS_TABLES = RateLimit("progress tables", 30, 1_000)


@dataclass
class Progress:
    _zone: tzinfo
    _db: Database
    _limits: RateLimiter

    async def of(self, group: str, leader: str, span: Span) -> GroupProgress:
        """A row for each member, and the weeks. Raises as `groups.require_leader` does."""
        await self._limits.take(PROGRESS_TABLES, leader)
        async with self._db.report() as db:
            await groups.require_leader(db, group, leader)
            members = (await groups.view(db, group, leader)).members
            tallies = await progress.by_member(db, group, span)
            places = await progress.places(db, group, span)
            times = await progress.by_time(db, group, span)
        rows = [
            MemberProgress(
                m.id, m.name, *tallies.get(m.id, Tally()).figures(), places.get(m.id, [])
            )
            for m in members
        ]
        return GroupProgress(rows, by_week(times, self._zone))
