"""Sends a long reply while it is being made, no faster than the client reads it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from aiohttp import web

from foighne.protocol.errors import Refusal

CHUNK_BYTES = 64 * 1024
UNREAD_SECONDS = 60


async def stream(
    request: web.Request, reply: web.Response, pieces: AsyncGenerator[bytes, None]
) -> web.StreamResponse:
    """Gives `reply` the pieces as its body. The work stops if the client leaves or stops reading.

    A refusal within the first chunk is raised as usual. After that the status has been sent, so
    the connection is cut, which tells the client that its copy is incomplete.
    """
    async with aclosing(pieces):
        chunk = await _next_chunk(pieces)
        if len(chunk) < CHUNK_BYTES:
            reply.body = chunk
            return reply
        streamed = web.StreamResponse(status=reply.status, headers=reply.headers)
        try:
            await streamed.prepare(request)
            while chunk:
                async with asyncio.timeout(UNREAD_SECONDS):
                    await streamed.write(chunk)
                chunk = await _next_chunk(pieces)
        except (ConnectionError, TimeoutError, Refusal):
            if request.transport:
                request.transport.abort()
        return streamed


async def _next_chunk(pieces: AsyncGenerator[bytes, None]) -> bytes:
    """At least CHUNK_BYTES, unless the pieces run out."""
    chunk = bytearray()
    async for piece in pieces:
        chunk += piece
        if len(chunk) >= CHUNK_BYTES:
            break
    return bytes(chunk)
