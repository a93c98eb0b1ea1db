"""JSON replies that end in a long list, encoded in chunks so that moves are not held up."""

import asyncio
from collections.abc import AsyncIterable

from msgspec import Struct, json

from foighne_server.web.api import JSON, Document

CHUNK_BYTES = 64 * 1024
_END = b"]}"


async def listing(head: Struct, items: AsyncIterable[Struct]) -> Document:
    """`head` as JSON, with the items in its last field, which is given as an empty list."""
    body = bytearray(json.encode(head).removesuffix(_END))
    yielded_at, comma = 0, b""
    async for item in items:
        body += comma + json.encode(item)
        comma = b","
        if len(body) - yielded_at >= CHUNK_BYTES:
            yielded_at = len(body)
            await asyncio.sleep(0)
    body += _END
    return Document(JSON, body)
