"""The server's port: binding it, and accepting connections on it for as long as the server runs."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from foighne_server.background import stop_tasks
from foighne_server.errors import HostError

log = logging.getLogger(__name__)

BACKLOG = 4096
CHECK_SECONDS = 0.5


def listen(host: str, port: int) -> socket.socket:
    """Binds the port. This comes first, so that a port in use is reported before any migration."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise HostError(f"Port {port} is in use. Choose another with --port.") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise HostError(f"Cannot listen on {host}, port {port}: {cause}.") from None


@asynccontextmanager
async def accepting(
    runner: web.BaseRunner, listener: socket.socket, host: str
) -> AsyncIterator[None]:
    """Passes connections to the runner, and binds the port again if the listener gets closed.

    On Windows, asyncio closes it after any error in accept, such as a client that gave up while
    connecting (python/cpython#93821).
    """
    port = listener.getsockname()[1]

    async def start(on: socket.socket) -> web.SockSite:
        site = web.SockSite(runner, on, backlog=BACKLOG)
        await site.start()
        return site

    async def watch(watched: socket.socket, site: web.SockSite) -> None:
        while True:
            while watched.fileno() != -1:  # noqa: ASYNC110 (asyncio gives no sign of closing it)
                await asyncio.sleep(CHECK_SECONDS)
            await site.stop()
            watched = await _listen_again(host, port)
            site = await start(watched)
            log.warning("the listening socket was closed, and has been opened again")

    watching = asyncio.create_task(watch(listener, await start(listener)))
    try:
        yield
    finally:
        await stop_tasks([watching])


async def _listen_again(host: str, port: int) -> socket.socket:
    """Keeps trying, since players who are already connected can play on meanwhile."""
    reported = False
    while True:
        try:
            return listen(host, port)
        except HostError as error:
            if not reported:
                log.warning("no new connections until this is put right: %s", error)
            reported = True
        await asyncio.sleep(CHECK_SECONDS)
