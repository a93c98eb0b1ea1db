"""REST bodies of the leaderboards and the daily calendar."""

from typing import Literal

from msgspec import Struct

from foighne.protocol.views import Kind, Level, Player, Status, Unranked


class Entry(Struct):
    """`time_ms`, `moves`, `kind`, `game` and `level` are of the player's fastest win there.

    On a board by rating they are empty, and `wins` counts duels won.
    """

    rank: int
    player: Player
    wins: int
    time_ms: int
    moves: int
    kind: Kind
    game: str | None
    level: Level | None = None
    rating: int | None = None
    duels: int | None = None


class Board(Struct):
    """`total` counts the players on the whole board."""

    entries: list[Entry]
    me: Entry | None
    total: int = 0
    practice: bool = False  # true for one deal's board, whose cards anyone may have studied
    # Why the player who asks can have no place on any board: an admin's choice, or their own.
    me_left_out: Literal["hidden", "unlisted"] | None = None


class Attempt(Struct):
    """A player's attempt at a daily deal. `ranked` says that it was a win on the board."""

    game: str
    status: Status
    ranked: bool
    time_ms: int | None
    moves: int
    off_boards_because: Unranked | None = None  # of a win


class DailyDay(Struct):
    """`winners` counts ranked wins, and `mine` is the player's first attempt."""

    day: str
    seed: str | None
    seed_sha256: str
    winners: int
    mine: Attempt | None
    level: Level | None = None
    streak_win: Attempt | None = None  # the player's first win within the day, at any attempt


class DailyMode(Struct):
    streak: int
    best_streak: int
    days: list[DailyDay]  # those of the month on which someone asked for the deal
    level: Level | None = None  # of today's deal, even before anyone has asked for it
    winners_today: int = 0  # at any attempt, and whether or not they are on the board


class Calendar(Struct):
    today: str
    ends_in_ms: int
    month: str
    draw1: DailyMode
    draw3: DailyMode
