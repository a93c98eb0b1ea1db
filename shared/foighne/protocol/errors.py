"""Refusals, on the socket and over REST."""

from typing import Literal

from msgspec import Struct

from foighne.protocol.views import GameView

Code = Literal[
    "bad_request",
    "unauthorized",
    "rate_limited",
    "not_found",
    "stale",
    "game_over",
    "forbidden",
    "illegal_move",
    "limit_reached",
    "unavailable",
]


class ErrorBody(Struct, omit_defaults=True):
    """`message` is English. `reason`, if given, is a more exact code for a client to translate."""

    code: Code
    message: str
    reason: str | None = None
    retry_after_ms: int | None = None


class Refusal(Exception):
    """A refused request. It had no effect, except that after `unavailable` it may have had."""

    def __init__(
        self,
        code: Code,
        message: str,
        *,
        reason: str | None = None,
        retry_after_ms: int | None = None,
        game: GameView | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason
        self.retry_after_ms = retry_after_ms
        self.game = game
