"""The sending side of a WebSocket. It never waits, so a peer that stops reading slows nobody."""

import asyncio
import struct

from aiohttp import web

# Unsent frames wait in the transport's buffer. Past CONGESTED_BYTES we stop reading the peer's
# commands. Past MAX_UNSENT_BYTES, or after UNREAD_SECONDS of that, we drop the connection.
CONGESTED_BYTES = 64 * 1024
MAX_UNSENT_BYTES = 512 * 1024
UNREAD_SECONDS = 10
CLOSE_SECONDS = 2

_TEXT_FRAME = 0x81
_PING_FRAME = b"\x89\x00"
_SHORT_HEADER = struct.Struct("!BB").pack
_HEADER = struct.Struct("!BBH").pack
_LONG_HEADER = struct.Struct("!BBQ").pack


class SocketConnection:
    __slots__ = ("_closing", "_socket", "_transport", "missed_heartbeats", "showing", "token_hash")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, token_hash: str
    ) -> None:
        self._socket = socket
        self._transport = transport
        self._closing: asyncio.Task[None] | None = None
        self.token_hash = token_hash
        self.showing: str | None = None
        self.missed_heartbeats = 0  # since the last frame was received

    def send(self, frame: bytes) -> None:
        # aiohttp's own send is a coroutine that may block, and pushes come from other players'
        # tasks. A server's uncompressed frame is only a short header before its text.
        transport = self._transport
        if self._socket.closed or transport.is_closing():
            return
        size = len(frame)
        if size < 126:
            transport.write(_SHORT_HEADER(_TEXT_FRAME, size) + frame)
        elif size < 65536:
            transport.write(_HEADER(_TEXT_FRAME, 126, size) + frame)
        else:
            transport.write(_LONG_HEADER(_TEXT_FRAME, 127, size) + frame)
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            transport.abort()

    def heartbeat(self) -> None:
        """Pings a peer that has been silent for a whole heartbeat, and drops it after another."""
        self.missed_heartbeats += 1
        if self.missed_heartbeats > 2:
            self._transport.abort()
        elif self.missed_heartbeats == 2 and not (
            self._socket.closed or self._transport.is_closing()
        ):
            self._transport.write(_PING_FRAME)

    @property
    def congested(self) -> bool:
        return self._transport.get_write_buffer_size() > CONGESTED_BYTES

    async def drain(self, request: web.Request) -> None:
        try:
            async with asyncio.timeout(UNREAD_SECONDS):
                await request.writer.drain()
        except (TimeoutError, ConnectionError):
            self._transport.abort()

    def close(self, code: int) -> None:
        """Starts the closing handshake, without waiting for it."""
        self._closing = self._closing or asyncio.create_task(self._handshake(code))

    async def wait_closed(self) -> None:
        if self._closing:
            await self._closing
        if self._transport.get_write_buffer_size():
            self._transport.abort()

    async def _handshake(self, code: int) -> None:
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code=code)
        except TimeoutError:
            self._transport.abort()
