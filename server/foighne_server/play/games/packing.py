"""A closed game's log as one small value. docs/architecture.md describes the format."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, repeat
from operator import add, sub

from msgspec import Struct, msgpack

from foighne.protocol.views import ActionType
from foighne_server.play.games.game import Action

# The first byte. Stored logs are never rewritten, so every version must stay readable.
VERSION = 1


class _Columns(Struct, array_like=True):
    """Each number is its change since the action before, which is small and compresses well."""

    # A resend is recognised by the latest command's id alone. The others are often random text,
    # and would take more room than all the rest.
    last_command: str | None
    types: list[ActionType]
    details: list[str | None]
    at: list[int]
    # The three clocks mostly advance together, so these two are less the change in `at`.
    elapsed_ms: list[int]
    ranked_ms: list[int]
    moves: list[int]
    home: list[int]


_DECODER = msgpack.Decoder(_Columns)


def pack(log: Sequence[Action]) -> bytes:
    """Packs a whole log, in order. Only the last action keeps its `command`."""
    at = _changes(action.at for action in log)
    columns = _Columns(
        log[-1].command if log else None,
        [action.type for action in log],
        [action.detail for action in log],
        at,
        list(map(sub, _changes(action.elapsed_ms for action in log), at)),
        list(map(sub, _changes(action.ranked_ms for action in log), at)),
        _changes(action.moves for action in log),
        _changes(action.home for action in log),
    )
    return bytes([VERSION]) + zlib.compress(msgpack.encode(columns))


def unpack(game: str, packed: bytes) -> list[Action]:
    """The log that was packed. Raises ValueError for a version that this release does not know."""
    if packed[0] != VERSION:
        raise ValueError(f"The log of game {game} is in an unknown format, {packed[0]}.")
    columns = _DECODER.decode(zlib.decompress(packed[1:]))
    length = len(columns.types)
    rows = zip(
        repeat(game),
        range(1, length + 1),
        columns.types,
        columns.details,
        [*repeat(None, length - 1), columns.last_command],
        accumulate(columns.at),
        accumulate(map(add, columns.elapsed_ms, columns.at)),
        accumulate(map(add, columns.ranked_ms, columns.at)),
        accumulate(columns.moves),
        accumulate(columns.home),
    )
    return list(map(Action._make, rows))


def _changes(values: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *values])]
