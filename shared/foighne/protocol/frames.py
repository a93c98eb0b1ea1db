"""What the server sends on the socket. A frame without `re` is a push."""

from msgspec import UNSET, Struct, UnsetType

from foighne.protocol.errors import Code
from foighne.protocol.views import GameView, OpenGame, Player, RaceView, Verdict, Why

# The close code that means the player's token is no longer valid, so a client must not reconnect.
CLOSE_SIGNED_OUT = 4401


class Frame(Struct, tag_field="type", omit_defaults=True, gc=False):
    pass


class Hello(Frame, tag="hello"):
    player: Player
    game: GameView | None
    open: list[OpenGame]
    managed: bool = False  # the player signed in with a card from their group's leader


class State(Frame, tag="state"):
    game: GameView
    re: str | None = None
    played: list[str] | None = None  # by auto-finish


class Pong(Frame, tag="pong"):
    re: str


class HintFrame(Frame, tag="hint"):
    """When the verdict is `unwinnable`, `back` says whether undoing would help.

    With `back: "winnable"`, `winnable_at` is the number of moves at the last position known to be
    winnable, for `undo`'s `to`. With `"unwinnable"` the deal could never be won.

    A move comes with `why`, the purpose of the step that it is or leads to; `towards`, the later
    move that it prepares, if any; and `peeked`, true if a hidden card ruled out a likelier move.
    """

    re: str
    verdict: Verdict
    move: str | None
    game: GameView
    back: Verdict | None = None
    winnable_at: int | None = None
    why: Why | UnsetType = UNSET
    towards: str | UnsetType | None = UNSET
    peeked: bool | UnsetType = UNSET


class RaceFrame(Frame, tag="race"):
    race: RaceView
    re: str | None = None


class ErrorFrame(Frame, tag="error"):
    re: str | None
    code: Code
    message: str
    reason: str | None = None
    retry_after_ms: int | None = None
    game: GameView | None = None


AnyFrame = Hello | State | Pong | HintFrame | RaceFrame | ErrorFrame
