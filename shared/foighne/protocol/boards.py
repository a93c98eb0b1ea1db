"""REST bodies of the leaderboards and the daily calendar."""

from msgspec import Struct

from foighne.protocol.views import Kind, Player, Status


class Entry(Struct):
    """`time_ms`, `moves`, `kind` and `game` are of the player's fastest win in the period."""

    rank: int
    player: Player
    wins: int
    time_ms: int
    moves: int
    kind: Kind
    game: str | None


class Board(Struct):
    """`total` counts the players on the whole board."""

    entries: list[Entry]
    me: Entry | None
    total: int = 0
    practice: bool = False  # true for one deal's board, whose cards anyone may have studied


class Attempt(Struct):
    """A player's first attempt at a daily deal. `ranked` says that it was a win on the board."""

    game: str
    status: Status
    ranked: bool
    time_ms: int | None
    moves: int


class DailyDay(Struct):
    day: str
    seed: str | None
    seed_sha256: str
    winners: int
    mine: Attempt | None


class DailyMode(Struct):
    streak: int
    best_streak: int
    days: list[DailyDay]  # those of the month on which someone asked for the deal


class Calendar(Struct):
    today: str
    ends_in_ms: int
    month: str
    draw1: DailyMode
    draw3: DailyMode
