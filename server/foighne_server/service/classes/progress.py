"""What a group's leader sees of its members' play."""

from dataclasses import dataclass
from datetime import tzinfo

from foighne.protocol.classes import GroupProgress, MemberProgress, RacePlace
from foighne_server.cluster.limits import RateLimit, RateLimiter
from foighne_server.db.database import Database
from foighne_server.db.reports import Reports
from foighne_server.pacing import Pace
from foighne_server.play.classes.progress import Tally, Weeks
from foighne_server.play.periods import Span
from foighne_server.store import groups
from foighne_server.store.classes import progress

PROGRESS_TABLES = RateLimit("progress tables", 30, 1_000)


@dataclass
class ProgressTables:
    _zone: tzinfo
    _db: Database
    _limits: RateLimiter
    _reports: Reports

    async def of(self, group: str, leader: str, span: Span) -> GroupProgress:
        """A row for each member, and the weeks. Raises as `groups.require_leader` does."""
        await self._limits.take(PROGRESS_TABLES, leader)
        async with self._db.read() as db:
            await groups.require_leader(db, group, leader)
        async with self._reports.exclusive() as db:
            members = (await groups.view(db, group, leader)).members
            tallies = await progress.by_member(db, group, span)
            placings = await progress.places(db, group, span)
            times = await progress.by_time(db, group, span)
        rows = {
            m.id: MemberProgress(m.id, m.name, *tallies.get(m.id, Tally()).figures(), [], m.bot)
            for m in members
        }
        # These two lists grow with the group's history.
        pace, weeks = Pace(len(placings) + len(times)), Weeks(self._zone)
        async for player, place, racers in pace.through(placings):
            if player in rows:  # or else they have joined since the members were read
                rows[player].places.append(RacePlace(place, racers))
        async for wall, *figures in pace.through(times):
            weeks.add(wall, Tally(*figures))
        return GroupProgress(list(rows.values()), weeks.rows())
