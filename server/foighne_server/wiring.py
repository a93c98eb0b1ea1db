"""Builds the services and connects them. Each is handed just the others that it uses."""

import importlib.util
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from foighne_server.background import Background
from foighne_server.cluster.bus import Bus
from foighne_server.cluster.limits import RateLimiter
from foighne_server.db.database import Database, open_database
from foighne_server.db.reports import Reports
from foighne_server.errors import HostError
from foighne_server.play.clock import Clock
from foighne_server.service.admin import Admin
from foighne_server.service.boards import Boards
from foighne_server.service.challenges import Challenges
from foighne_server.service.classes.managed import ManagedPlayers
from foighne_server.service.classes.progress import ProgressTables
from foighne_server.service.coach.hints import Hints
from foighne_server.service.coach.reviews import Reviews
from foighne_server.service.coach.solver import Solver
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.daily import DailyDeals
from foighne_server.service.duels import Duels
from foighne_server.service.erasure import Erasure
from foighne_server.service.export import Exports
from foighne_server.service.games.actions import Games
from foighne_server.service.games.dealer import Dealer
from foighne_server.service.games.replays import Replays
from foighne_server.service.games.sessions import Sessions
from foighne_server.service.games.uploads import Uploads
from foighne_server.service.groups import Groups
from foighne_server.service.history import History
from foighne_server.service.players import Players
from foighne_server.service.races.attendance import Attendance
from foighne_server.service.races.lifecycle import Races
from foighne_server.service.races.updates import RaceUpdates
from foighne_server.service.rebuilds import Rebuilds
from foighne_server.settings import Settings


class Services:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        db: Database,
        cluster: tuple[Bus, RateLimiter],
        new_seed: Callable[[], str],
        solver: Solver | None,
    ) -> None:
        self.settings, self.clock, self.db = settings, clock, db
        self.bus, self.limits = bus, limits = cluster
        self.background = background = Background()
        zone, reports = settings.timezone, Reports(db)
        self.rebuilds = rebuilds = Rebuilds(zone, db, background)
        self.erasure = Erasure(clock, db, bus, background)
        self.sessions = Sessions(db, bus, clock, background)
        self.replays = Replays(db)
        self.games = Games(settings, clock, db, limits, self.sessions, self.replays)
        self.winnable = WinnableDeals(db, solver, new_seed)
        self.hints = Hints(clock, self.games, solver)
        self.reviews = Reviews(db, solver, background)
        self.daily = DailyDeals(zone, clock, db, bus, self.winnable, background)
        self.dealer = Dealer(settings, clock, db, self.games, self.winnable, self.daily, new_seed)
        self.uploads = Uploads(settings, clock, db, self.replays)
        self.duels = Duels(clock, db, self.games, self.winnable, solver, new_seed)
        self.challenges = Challenges(clock, db, self.games)
        attendance = Attendance(db, bus, self.sessions)
        race_updates = RaceUpdates(clock, db, bus, self.sessions, attendance, background)
        self.races = Races(clock, db, bus, self.games, self.winnable, attendance, race_updates)
        self.groups = Groups(clock, db, bus, limits)
        self.boards = Boards(zone, clock, db, limits, reports)
        self.players = Players(clock, db, bus, limits, rebuilds)
        self.managed = ManagedPlayers(clock, db, bus, limits, self.players, self.erasure)
        self.progress_tables = ProgressTables(zone, db, limits, reports)
        self.history = History(zone, clock, db, limits, self.games, self.replays)
        self.exports = Exports(clock, db, limits)
        self.admin = Admin(zone, clock, db, bus, reports, rebuilds, settings.max_moves_per_second)


@asynccontextmanager
async def open_services(
    settings: Settings, clock: Clock, new_seed: Callable[[], str], solver: Solver | None
) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        db = await stack.enter_async_context(open_database(settings.database))
        cluster = await _open_cluster(stack, settings, clock, db)
        services = Services(settings, clock, db, cluster, new_seed, solver)
        stack.push_async_callback(services.background.close)
        await services.rebuilds.follow_time_zone()
        yield services


async def _open_cluster(
    stack: AsyncExitStack, settings: Settings, clock: Clock, db: Database
) -> tuple[Bus, RateLimiter]:
    if settings.redis_url is None:
        return Bus(), RateLimiter(clock, enabled=settings.rate_limits)
    if not db.shared:
        raise HostError("FOIGHNE_REDIS_URL is for several servers, which need PostgreSQL too.")
    if not importlib.util.find_spec("redis"):
        raise HostError('Redis needs the cluster extra: pip install ".[cluster]"')
    # Imported late, because redis is an optional dependency.
    from foighne_server.cluster.redis import RedisRateLimiter, open_bus

    bus = await stack.enter_async_context(open_bus(settings.redis_url))
    return bus, RedisRateLimiter(bus, clock, enabled=settings.rate_limits)
