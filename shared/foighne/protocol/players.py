"""REST bodies about a player."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from foighne.protocol.duels import Rating, RatingPoint
from foighne.protocol.views import Level, RaceView, Variant


class NewPlayer(Struct):
    name: str | None = None
    bot: bool = False


class Credentials(Struct):
    id: str
    name: str
    token: str
    bot: bool = False


class Me(Struct):
    id: str
    name: str
    listed: bool
    introduced: bool = False  # has been shown the name that others will see
    recoverable: bool = False  # has a recovery code
    bot: bool = False
    managed: bool = False  # made by a group's leader, who alone can rename or erase them


class MeChange(Struct):
    name: str | UnsetType = UNSET
    listed: bool | UnsetType = UNSET
    introduced: bool | UnsetType = UNSET
    bot: bool | UnsetType = UNSET  # only an admin can take it back


class RecoveryCode(Struct):
    code: str


class DraftCode(Struct):
    """A recovery code that does not work until `draft` is sent back."""

    code: str
    draft: str


class DraftChoice(Struct):
    draft: Annotated[str, Meta(min_length=32, max_length=64)]


class ModeStats(Struct):
    played: int = 0
    won: int = 0
    best_ms: int | None = None
    fewest_moves: int | None = None
    streak: int = 0
    best_streak: int = 0


class RatedStats(ModeStats):
    rating: Rating | None = None  # null before the first duel


class ByMode(Struct):
    draw1: ModeStats
    draw3: ModeStats


class Stats(ByMode):
    """`levels` breaks down those of the games whose deals were graded."""

    draw1: RatedStats
    draw3: RatedStats
    levels: dict[Level, ByMode] = {}
    variants: dict[Variant, ByMode] = {}  # games with house rules, which `draw1` and `draw3` omit
    vegas_balance: int = 0  # the scores of the Vegas games closed since the last reset


class DayResults(Struct):
    day: str
    played: int
    won: int


class WinningTime(Struct):
    game: str
    closed_at: str
    elapsed_ms: int
    moves: int


class Progress(Struct):
    """One draw mode, oldest first: days with a closed game, and wins that could be a best time."""

    days: list[DayResults]
    wins: list[WinningTime]
    ratings: list[RatingPoint] = []  # after each of the latest duels


class MyRaces(Struct):
    races: list[RaceView]
    invitations: list[RaceView] = []
