"""The WebSocket: who may connect, the loop that reads commands, and sending frames."""

import asyncio
import itertools
import math
from collections import Counter
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from foighne.protocol.errors import Refusal
from foighne.protocol.limits import MAX_FRAME_BYTES
from foighne.protocol.views import Player
from foighne_server.background import stop_tasks
from foighne_server.cluster.limits import CONNECTIONS_PER_ADDRESS, CONNECTIONS_PER_PLAYER, REQUESTS
from foighne_server.store.players import Visitor
from foighne_server.web import caller, tokens
from foighne_server.web.api import SERVICES
from foighne_server.web.commands import Commands
from foighne_server.wiring import Services

# A peer that has vanished is dropped, and its clock stopped, within three heartbeats.
HEARTBEAT_SECONDS = 10
HEARTBEATS_PER_STEP = 50
FRAMES_PER_YIELD = 32
RETRY_MS = 5_000
# Unsent frames wait in an outbox. Past CONGESTED_BYTES we stop reading the peer's
# commands. Past MAX_UNSENT_BYTES, or after UNREAD_SECONDS of that, we drop the connection.
CONGESTED_BYTES = 64 * 1024
MAX_UNSENT_BYTES = 512 * 1024
UNREAD_SECONDS = 10
CLOSE_SECONDS = 2


class SocketConnection:
    """One socket's sending side. It never waits, so a peer that stops reading slows nobody."""

    __slots__ = (
        "_closing", "_loop", "_outbox", "_outbox_bytes", "_sending", "_socket", "_transport",
        "missed_heartbeats", "showing", "token_hash",
    )  # fmt: skip

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, token_hash: str
    ) -> None:
        self._socket = socket
        self._transport = transport
        # Kept, because before Python 3.12 each `get_running_loop` makes a system call.
        self._loop = asyncio.get_running_loop()
        self._closing: asyncio.Task[None] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._outbox: list[tuple[bytes, WSMsgType]] = []
        self._outbox_bytes = 0
        self.token_hash = token_hash
        self.showing: str | None = None
        self.missed_heartbeats = 0  # since the last frame was received

    def send(self, frame: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if self._socket.closed or self._transport.is_closing():
            return
        self._outbox.append((frame, kind))
        self._outbox_bytes += len(frame)
        if len(self._outbox) == 1:
            self._loop.call_soon(self._start_sending)
        if self._transport.get_write_buffer_size() + self._outbox_bytes > MAX_UNSENT_BYTES:
            self._transport.abort()

    async def after_command(self, request: web.Request) -> None:
        """Sends a command's reply, and waits for a peer that has fallen behind with its reading."""
        buffered = self._transport.get_write_buffer_size()
        if buffered + self._outbox_bytes > CONGESTED_BYTES:
            await self._drain(request)
        elif len(self._outbox) == 1 and not (buffered or self._sending):
            # With the transport's buffer empty this cannot wait, so the reply needs no task.
            await self._socket.send_frame(*self._take())

    def heartbeat(self) -> None:
        """Pings a peer that has been silent for a whole heartbeat, and drops it after another."""
        self.missed_heartbeats += 1
        if self.missed_heartbeats > 2:
            self._transport.abort()
        elif self.missed_heartbeats == 2:
            self.send(b"", WSMsgType.PING)

    async def _drain(self, request: web.Request) -> None:
        self._start_sending()
        try:
            async with asyncio.timeout(UNREAD_SECONDS):
                if self._sending:
                    await asyncio.wait([self._sending])
                await request.writer.drain()
        except (TimeoutError, ConnectionError):
            self._transport.abort()

    def close(self, code: int, reason: bytes = b"") -> None:
        """Starts the closing handshake, without waiting for it."""
        self._start_sending()
        self._closing = self._closing or asyncio.create_task(self._handshake(code, reason))

    async def wait_closed(self) -> None:
        if self._closing:
            await self._closing
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        if self._sending:
            await stop_tasks([self._sending])

    def _take(self) -> tuple[bytes, WSMsgType]:
        frame, kind = self._outbox.pop(0)
        self._outbox_bytes -= len(frame)
        return frame, kind

    def _start_sending(self) -> None:
        # aiohttp's send waits for a slow peer, so it runs in this connection's own task.
        if self._outbox and not self._sending:
            self._sending = asyncio.create_task(self._send_outbox())

    async def _send_outbox(self) -> None:
        with suppress(ConnectionError):
            while self._outbox:
                await self._socket.send_frame(*self._take())
        self._sending = None

    async def _handshake(self, code: int, reason: bytes) -> None:
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code=code, message=reason)
        except TimeoutError:
            self._transport.abort()


class Sockets:
    def __init__(self) -> None:
        self.connections: set[SocketConnection] = set()
        # Not a local of the heartbeat's task, which would keep closed sockets in memory.
        self._awaiting_heartbeat: set[SocketConnection] = set()
        self._by_address: Counter[str] = Counter()
        self._count = 0  # includes handshakes in progress
        self._stopping = False
        self._heartbeat: asyncio.Task[None] | None = None

    async def handle(self, request: web.Request) -> web.StreamResponse:
        services = request.app[SERVICES]
        caller.check_origin(request, services.settings)
        address = caller.client_address(request, services.settings)
        self._check_capacity(services, address)
        self._count += 1
        self._by_address[address] += 1
        try:
            return await self._serve(request, services, address)
        finally:
            self._count -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    async def stop(self, _app: web.Application) -> None:
        """Closes all sockets, which would hold up a shutdown. Their handlers save the clocks."""
        self._stopping = True
        for connection in self.connections:
            connection.close(WSCloseCode.GOING_AWAY)

    async def _send_heartbeats(self) -> None:
        """One task for all sockets, since aiohttp's own heartbeat does work on every frame."""
        while True:
            self._awaiting_heartbeat = set(self.connections)
            steps = math.ceil(len(self.connections) / HEARTBEATS_PER_STEP) or 1
            for _ in range(steps):
                await asyncio.sleep(HEARTBEAT_SECONDS / steps)
                for _ in range(min(HEARTBEATS_PER_STEP, len(self._awaiting_heartbeat))):
                    self._awaiting_heartbeat.pop().heartbeat()

    def _check_capacity(self, services: Services, address: str) -> None:
        if self._stopping or self._count >= services.settings.max_connections:
            message = "The server is full. Try again in a moment."
            raise Refusal("unavailable", message, reason="server_full", retry_after_ms=RETRY_MS)
        if services.limits.enabled and self._by_address[address] >= CONNECTIONS_PER_ADDRESS:
            message = "Too many connections come from this address."
            raise Refusal("rate_limited", message, retry_after_ms=RETRY_MS)

    async def _serve(
        self, request: web.Request, services: Services, address: str
    ) -> web.StreamResponse:
        sign_outs = services.sessions.sign_outs
        visitor = await _identify(request, address)
        # aiohttp refuses a frame of exactly its limit, which ours allows.
        socket = web.WebSocketResponse(
            compress=False, max_msg_size=MAX_FRAME_BYTES + 1, autoping=False, timeout=2
        )
        transport = request.transport
        if transport is None or transport.is_closing():
            raise web.HTTPBadRequest(text="The connection was lost.")
        await socket.prepare(request)
        connection = SocketConnection(socket, transport, visitor.token_hash)
        self.connections.add(connection)
        if self._stopping:
            connection.close(WSCloseCode.GOING_AWAY)
        elif self._heartbeat is None:
            self._heartbeat = services.background.spawn(self._send_heartbeats())
        with services.sessions.use(visitor.id) as session:
            try:
                await services.sessions.connect(
                    session,
                    connection,
                    Player(visitor.id, visitor.name, visitor.bot),
                    visitor.managed,
                )
                if services.sessions.sign_outs != sign_outs:
                    # A sign-out may have raced with the handshake, so check the token again.
                    await services.sessions.check_tokens(visitor.id)
                commands = Commands(services, session, connection)
                with suppress(ConnectionError):
                    for count in itertools.count(1):
                        # `receive` does not yield while frames are buffered, so let others run.
                        if count % FRAMES_PER_YIELD == 0:
                            await asyncio.sleep(0)
                        kind, data, _ = await socket.receive()
                        connection.missed_heartbeats = 0
                        if kind is WSMsgType.TEXT or kind is WSMsgType.BINARY:
                            await commands.dispatch(data)
                        elif kind is WSMsgType.PING:
                            await socket.pong(data)
                        elif kind is not WSMsgType.PONG:
                            break
                        await connection.after_command(request)
            except Refusal:
                connection.close(WSCloseCode.TRY_AGAIN_LATER)
            finally:
                self.connections.discard(connection)
                self._awaiting_heartbeat.discard(connection)
                await services.sessions.disconnect(session, connection)
                await connection.wait_closed()
                _drop_tracebacks(socket.exception())
        return socket


def _drop_tracebacks(error: BaseException | None) -> None:
    """aiohttp keeps a lost socket's error, whose tracebacks refer to the socket. That reference
    cycle would hold the whole connection in memory until the next full collection.
    """
    while error:
        error.__traceback__ = None
        error = error.__context__


async def _identify(request: web.Request, address: str) -> Visitor:
    services = request.app[SERVICES]
    visitor, _ = await tokens.identify(request, services.players)
    await services.limits.take(REQUESTS, visitor.id if visitor else address)
    if visitor is None:
        raise caller.unknown_player()
    if (
        services.limits.enabled
        and await services.bus.connections_of(visitor.id) >= CONNECTIONS_PER_PLAYER
    ):
        message = f"A player may have {CONNECTIONS_PER_PLAYER} connections. Close some tabs."
        raise Refusal("rate_limited", message, retry_after_ms=RETRY_MS)
    return visitor
