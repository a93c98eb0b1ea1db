"""Runs the server: starts its parts, says where it is, and stops cleanly when told to."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

from aiohttp import web

from foighne.protocol.errors import Refusal
from foighne_server.db.engines import database_url, describe
from foighne_server.errors import HostError
from foighne_server.jobs.garbage import collect_garbage
from foighne_server.jobs.schedule import start_jobs
from foighne_server.listening import accepting
from foighne_server.logs import start_logging
from foighne_server.play.clock import Clock
from foighne_server.play.ids import new_seed
from foighne_server.settings import Settings
from foighne_server.web.app import create_app
from foighne_server.web.routes.site import VERSION
from foighne_server.wiring import open_services
from foighne_server.workers import SolverPool

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 5
# Longer than proxies keep an idle connection, so that it is they who close it.
KEEPALIVE_SECONDS = 130
# File descriptors reserved for the database, for HTTP requests, and for refusing sockets.
SPARE_FILES = 128


def run(settings: Settings, listener: socket.socket, announce: Callable[[], None]) -> None:
    start_logging(settings)
    if files := _allow_many_files():
        room = max(files - SPARE_FILES, files // 2)
        settings = replace(settings, max_connections=min(settings.max_connections, room))
    with (
        suppress(KeyboardInterrupt, asyncio.CancelledError),
        asyncio.Runner(loop_factory=_fastest_loop()) as runner,
    ):
        runner.run(_serve(settings, listener, announce))


async def _serve(settings: Settings, listener: socket.socket, announce: Callable[[], None]) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    starting = asyncio.current_task()

    def interrupt() -> None:
        # Cancel start-up too, which may be waiting a long time for the database.
        if starting and not stop.is_set():
            starting.cancel()
        stop.set()

    def on_signal(*_: object) -> None:
        # A terminal or systemd signals the solver's workers too, so do not log their exit.
        logging.getLogger(SolverPool.__module__).disabled = True
        loop.call_soon_threadsafe(interrupt)

    # Not `add_signal_handler`, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    async with _running(settings, listener):
        starting = None
        facts = {
            "version": VERSION,
            "host": settings.host,
            "port": settings.port,
            "database": describe(database_url(settings.database)),
            "max_connections": settings.max_connections,
        }
        log.info("started", extra=facts)
        announce()
        await stop.wait()
    log.info("stopped")


@asynccontextmanager
async def _running(settings: Settings, listener: socket.socket) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        solver = SolverPool(settings.solver_workers) if settings.solver_workers else None
        if solver:
            stack.push_async_callback(solver.close)
        try:
            opening = open_services(settings, Clock(), new_seed, solver)
            services = await stack.enter_async_context(opening)
        except Refusal:
            raise HostError("Cannot start, because of the database fault above.") from None
        runner = web.AppRunner(
            create_app(services, solver),
            access_log=None,
            shutdown_timeout=SHUTDOWN_SECONDS,
            keepalive_timeout=KEEPALIVE_SECONDS,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await stack.enter_async_context(accepting(runner, listener, settings.host))
        if solver:
            solver.start()
        start_jobs(services)
        services.background.spawn(collect_garbage())
        yield


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop


def _allow_many_files() -> int | None:
    """Raises the limit on open files, which is often 256 or 1,024. Returns it, if it is finite."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its limit infinite, and refuses more than 10,240.
        for wanted in (most, 10_240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return None if wanted == resource.RLIM_INFINITY else wanted
    return None
