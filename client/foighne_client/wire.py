"""Decodes a server's replies, even if it is a later release than this client.

The protocol's models allow only the kinds, codes and verdicts known now. `_widen` subclasses each
model so that those fields take any value, and a new one reaches the caller as it was sent.
"""

import functools
import operator
import types
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from foighne.protocol.errors import ErrorBody, Refusal
from foighne.protocol.frames import AnyFrame, ErrorFrame, Frame

Model = TypeVar("Model", bound=msgspec.Struct | None)

_FRAMES = {frame.__struct_config__.tag: frame for frame in get_args(AnyFrame)}


class Unreachable(ConnectionError):
    """No Foighne server answers, or not in time. A command that was sent may have been applied."""


class _Envelope(msgspec.Struct):
    type: str
    re: str | None = None


def read(data: bytes | str, model: type[Model]) -> Model:
    kind: type = model  # mypy cannot tell that `type[Model]` is hashable
    try:
        value: Model = msgspec.json.decode(data, type=_widen(kind))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreachable(f"its answer is not that of a Foighne server ({error})") from None
    return value


def read_frame(data: bytes | str) -> tuple[str | None, Frame | Unreachable | None]:
    """The id of the command that a frame answers, and the frame, or why it cannot be read.

    A frame of an unknown type gives `(None, None)`, and is ignored.
    """
    re = None
    try:
        envelope = read(data, _Envelope)
        if envelope.type not in _FRAMES:
            return None, None
        re = envelope.re
        return re, read(data, _FRAMES[envelope.type])
    except Unreachable as error:
        return re, error


def refusal_of(error: ErrorBody | ErrorFrame) -> Refusal:
    return Refusal(
        error.code,
        error.message,
        reason=error.reason,
        retry_after_ms=error.retry_after_ms,
        game=error.game if isinstance(error, ErrorFrame) else None,
    )


def http_failure(status: int, body: bytes, location: str | None = None) -> Refusal | Unreachable:
    try:
        return refusal_of(read(body, ErrorBody))
    except Unreachable:
        moved = f", which points to {location}" if location else ""
        return Unreachable(f"it answers with HTTP {status}{moved}")


@functools.cache
def _widen(kind: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return type(arguments[0])
    if origin in (Union, types.UnionType):
        return functools.reduce(operator.or_, map(_widen, arguments))
    if origin in (list, tuple, dict):
        return origin[tuple(map(_widen, arguments))]
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = [
            (field.name, wide, field.default)
            for field in msgspec.structs.fields(kind)
            if (wide := _widen(field.type)) != field.type
        ]
        if fields:
            return msgspec.defstruct(kind.__name__, fields, bases=(kind,))
    return kind
