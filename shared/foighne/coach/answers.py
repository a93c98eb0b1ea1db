"""What the coach answers with."""

from typing import Literal, NamedTuple, TypeAlias

from foighne.protocol.views import LEVELS as LEVELS
from foighne.protocol.views import Level as Level
from foighne.protocol.views import Verdict
from foighne.protocol.views import Why as Why
from foighne.rules import Move

LostBy: TypeAlias = Literal["deal", "luck", "mistake", "leaving", "unknown"]


class Advice(NamedTuple):
    """What the fair player would do next, and how often it wins from such a table, from 0 to 1."""

    moves: tuple[Move, ...]
    chance: float


class Hint(NamedTuple):
    """`move` and `why` are set if the game can be won and is not over.

    `towards` is the later move that this one prepares, if any, and `why` then describes that one.
    `peeked` is true if a move that looks at least as good would have lost to a hidden card.
    """

    verdict: Verdict
    move: Move | None = None
    why: Why | None = None
    towards: Move | None = None
    peeked: bool = False


class Mistake(NamedTuple):
    """Move number `at`, from 1, gave away `cost` of the chance. The rest is as in a `Hint`."""

    at: int
    played: Move
    better: Move
    why: Why
    cost: float
    towards: Move | None = None


class PartialReview(NamedTuple):
    """A review so far: a chance for each position that has been judged, from the deal on."""

    chances: tuple[float, ...] = ()
    scores: tuple[float, ...] = ()  # the accuracy of each move that counts
    mistakes: tuple[Mistake, ...] = ()


class Review(NamedTuple):
    """`chances` are at the deal and after each move. `lost_by` is None for a win.

    `lost_at` is the number of the move after which no win was left, for `mistake` and `luck`.
    """

    chances: tuple[float, ...]
    accuracy: int | None
    lost_by: LostBy | None
    mistakes: tuple[Mistake, ...]
    lost_at: int | None = None
