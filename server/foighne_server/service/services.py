"""Puts the services together. Each is handed just the others that it uses."""

import importlib.util
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from foighne_server.errors import HostError
from foighne_server.play.clock import Clock
from foighne_server.service.admin import Admin
from foighne_server.service.background import Background
from foighne_server.service.boards import Boards
from foighne_server.service.bus import Bus
from foighne_server.service.dailies import Dailies
from foighne_server.service.dealer import Dealer
from foighne_server.service.games import Games
from foighne_server.service.hints import Hints
from foighne_server.service.history import History
from foighne_server.service.limits import Limits
from foighne_server.service.players import Players
from foighne_server.service.race_news import RaceNews
from foighne_server.service.races import Races
from foighne_server.service.reports import Reports
from foighne_server.service.seats import Seats
from foighne_server.service.solver import Solver
from foighne_server.service.uploads import Uploads
from foighne_server.service.winnable import WinnableDeals
from foighne_server.settings import Settings
from foighne_server.store.database import Database, open_database


@dataclass(frozen=True)
class Services:
    settings: Settings
    clock: Clock
    db: Database
    bus: Bus
    limits: Limits
    background: Background
    seats: Seats
    players: Players
    games: Games
    dealer: Dealer
    uploads: Uploads
    winnable: WinnableDeals
    hints: Hints
    dailies: Dailies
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
        bus, limits = await _open_shared(stack, settings, clock, db)
        background = Background()
        stack.push_async_callback(background.close)
        seats = Seats(db, bus, clock, background)
        games = Games(settings, clock, db, limits, seats)
        winnable = WinnableDeals(db, solver, new_seed)
        dailies = Dailies(settings.timezone, clock, db, bus, winnable)
        race_news = RaceNews(clock, db, bus, seats, background)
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
            seats=seats,
            players=Players(settings.timezone, clock, db, bus, limits),
            games=games,
            dealer=Dealer(settings, clock, db, seats, games, winnable, dailies, new_seed),
            uploads=Uploads(settings, clock, db),
            winnable=winnable,
            hints=Hints(clock, seats, games, solver),
            dailies=dailies,
            races=Races(clock, db, bus, games, winnable, race_news),
            boards=boards,
            history=History(settings.timezone, clock, db, limits, games),
            admin=Admin(settings.timezone, clock, db, bus, reports),
        )


async def _open_shared(
    stack: AsyncExitStack, settings: Settings, clock: Clock, db: Database
) -> tuple[Bus, Limits]:
    if settings.redis_url is None:
        return Bus(), Limits(clock, enabled=settings.rate_limits)
    if not db.shared:
        raise HostError("FOIGHNE_REDIS_URL is for several servers, which need PostgreSQL too.")
    if not importlib.util.find_spec("redis"):
        raise HostError('Redis needs the cluster extra: pip install ".[cluster]"')
    # Imported late: one process on SQLite pays nothing for it.
    from foighne_server.service.redis import RedisLimits, open_bus

    bus = await stack.enter_async_context(open_bus(settings.redis_url))
    return bus, RedisLimits(bus, clock, enabled=settings.rate_limits)
