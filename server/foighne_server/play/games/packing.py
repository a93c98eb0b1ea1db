"""A closed game's log as one small value. docs/architecture.md describes the format."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, repeat
from operator import add, sub

from msgspec import Struct, convert, msgpack
from msgspec.structs import astuple

from foighne.protocol.views import ActionType
from foighne_server.play.games.game import Action

# The first byte. Stored logs are never rewritten, so every version must stay readable.
VERSION = 1

_RAW_DEFLATE = -15
_CARD_MOVE = re.compile("([2-9TJQKA])([CDHS])>([1-7f])")
_TURN, _OTHER = "s", "?"


class _Columns(Struct, array_like=True):
    """Each is compressed by itself, since like values side by side compress best."""

    # A resend is recognised by the latest command's id alone. The others are often random text,
    # and would take more room than all the rest.
    last_command: str | None
    types: list[ActionType]
    # For each action, its card's rank, _TURN or _OTHER. The next three hold what that leaves out.
    ranks: str
    suits: str
    places: str
    other_details: list[str | None]
    # From here on, a number is the change since the action before. The low byte of a time is noise.
    at_high: list[int]
    at_low: bytes
    # The clocks mostly advance together, so each has the change in the one above taken off.
    elapsed_ms: list[int]
    ranked_ms: list[int]
    moves: list[int]
    home: list[int]


def pack(log: Sequence[Action]) -> bytes:
    """Packs a whole log, in order. Only the last action keeps its `command`."""
    at = _changes(action.at for action in log)
    elapsed = _changes(action.elapsed_ms for action in log)
    columns = _Columns(
        log[-1].command if log else None,
        [action.type for action in log],
        *_split_details(action.detail for action in log),
        [change >> 8 for change in at],
        bytes(change & 255 for change in at),
        list(map(sub, elapsed, at)),
        list(map(sub, _changes(action.ranked_ms for action in log), elapsed)),
        _changes(action.moves for action in log),
        _changes(action.home for action in log),
    )
    parts = [zlib.compress(msgpack.encode(part), wbits=_RAW_DEFLATE) for part in astuple(columns)]
    return bytes([VERSION]) + msgpack.encode(parts)


def unpack(game: str, packed: bytes) -> Iterator[Action]:
    """The log that was packed. Raises ValueError for a version that this release does not know."""
    if packed[0] != VERSION:
        raise ValueError(f"The log of game {game} is in an unknown format, {packed[0]}.")
    parts = [zlib.decompress(part, _RAW_DEFLATE) for part in msgpack.decode(packed[1:])]
    columns = convert(list(map(msgpack.decode, parts)), _Columns)
    at = [high << 8 | low for high, low in zip(columns.at_high, columns.at_low, strict=True)]
    elapsed = list(map(add, columns.elapsed_ms, at))
    rows = zip(
        repeat(game),
        range(1, len(at) + 1),
        columns.types,
        _join_details(columns),
        [*repeat(None, len(at) - 1), columns.last_command],
        accumulate(at),
        accumulate(elapsed),
        accumulate(map(add, columns.ranked_ms, elapsed)),
        accumulate(columns.moves),
        accumulate(columns.home),
    )
    # One at a time, since the longest log would take 6 MB as a list.
    return map(Action._make, rows)


def _changes(values: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *values])]


def _split_details(details: Iterable[str | None]) -> tuple[str, str, str, list[str | None]]:
    ranks, suits, places, others = [], [], [], []
    for detail in details:
        if detail == _TURN:
            ranks.append(_TURN)
        elif move := _CARD_MOVE.fullmatch(detail or ""):
            ranks.append(move[1])
            suits.append(move[2])
            places.append(move[3])
        else:
            ranks.append(_OTHER)
            others.append(detail)
    return "".join(ranks), "".join(suits), "".join(places), others


def _join_details(columns: _Columns) -> Iterator[str | None]:
    suits, places, others = iter(columns.suits), iter(columns.places), iter(columns.other_details)
    for rank in columns.ranks:
        if rank == _OTHER:
            yield next(others)
        else:
            yield _TURN if rank == _TURN else f"{rank}{next(suits)}>{next(places)}"
