"""What passes between the server and its own workers: pickles, each after its length."""

import pickle
from asyncio import StreamReader
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

_LENGTH_BYTES = 4


class Question(NamedTuple):
    """A call for a worker to make, with `budget` and `seconds` as keyword arguments."""

    function: Callable[..., object]
    arguments: tuple[object, ...]
    budget: int


def pack(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(_LENGTH_BYTES) + body


def read(stream: BinaryIO) -> Any:
    """Raises EOFError once the other side has gone."""
    length = int.from_bytes(stream.read(_LENGTH_BYTES))
    body = stream.read(length)
    if not body or len(body) < length:
        raise EOFError
    return pickle.loads(body)


async def receive(stream: StreamReader) -> Any:
    """As `read`, for the server's side."""
    length = int.from_bytes(await stream.readexactly(_LENGTH_BYTES))
    return pickle.loads(await stream.readexactly(length))
