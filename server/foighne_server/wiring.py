"""Builds the services and connects them. Each is handed just the others that it uses."""

import importlib.util
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from foighne_server.background import Background
from foighne_server.cluster.bus import Bus
from foighne_server.cluster.limits import RateLimiter
from foighne_server.db.database import Database, open_database
from foighne_server.db.reports import Reports
from foighne_server.errors import HostError
from foighne_server.play.clock import Clock
from foighne_server.service.admin import Admin
from foighne_server.service.boards import Boards
from foighne_server.service.coach.hints import Hints
from foighne_server.service.coach.solver import Solver
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.daily import DailyDeals
from foighne_server.service.games.actions import Games
from foighne_server.service.games.dealer import Dealer
from foighne_server.service.games.sessions import Sessions
from foighne_server.service.games.uploads import Uploads
from foighne_server.service.history import History
from foighne_server.service.players import Players
from foighne_server.service.races.lifecycle import Races
from foighne_server.service.races.updates import RaceUpdates
from foighne_server.settings import Settings


@dataclass(frozen=True)
class Services:
    settings: Settings
    clock: Clock
    db: Database
    bus: Bus
    limits: RateLimiter
    background: Background
    sessions: Sessions
    players: Players
    games: Games
    dealer: Dealer
    uploads: Uploads
    winnable: WinnableDeals
    hints: Hints
    daily: DailyDeals
    races: Races
    boards: Boards
    history: History
    admin: Admin


@asynccontextmanager
async def open_services(
    settings: Settings, clock: Clock, new_seed: Callable[[], str], solver: Solver | None
) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        db = await stack.enter_async_context(open_database(settings.database))
        bus, limits = await _open_cluster(stack, settings, clock, db)
        background = Background()
        stack.push_async_callback(background.close)
        sessions = Sessions(db, bus, clock, background)
        games = Games(settings, clock, db, limits, sessions)
        winnable = WinnableDeals(db, solver, new_seed)
        daily = DailyDeals(settings.timezone, clock, db, bus, winnable, background)
        race_updates = RaceUpdates(clock, db, bus, sessions, background)
        reports = Reports(db)
        boards = Boards(settings.timezone, clock, db, limits, reports)
        await boards.follow_time_zone()
        yield Services(
            settings=settings,
            clock=clock,
            db=db,
            bus=bus,
            limits=limits,
            background=background,
            sessions=sessions,
            players=Players(settings.timezone, clock, db, bus, limits),
            games=games,
            dealer=Dealer(settings, clock, db, games, winnable, daily, new_seed),
            uploads=Uploads(settings, clock, db),
            winnable=winnable,
            hints=Hints(clock, games, solver),
            daily=daily,
            races=Races(clock, db, bus, games, winnable, race_updates),
            boards=boards,
            history=History(settings.timezone, clock, db, limits, games),
            admin=Admin(settings.timezone, clock, db, bus, reports),
        )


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
