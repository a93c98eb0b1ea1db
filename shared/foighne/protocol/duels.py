"""REST bodies about duels and ratings."""

from typing import Literal

from msgspec import Struct

from foighne.protocol.views import Draw, ProgressPairs

Outcome = Literal["won", "lost", "drawn"]


class Rating(Struct):
    """`duels` counts those that it rests on, so not voided ones."""

    value: int
    provisional: bool
    duels: int


class RatingPoint(Struct):
    """A player's rating after one duel."""

    closed_at: str
    value: int
    outcome: Outcome


class Opponent(Struct):
    """`name` is null for someone who has since left the boards or been erased."""

    name: str | None
    rating: int
    bot: bool


class Score(Struct, frozen=True):
    """How one side's game ended: its cards home, and its ranked time."""

    won: bool
    home: int
    time_ms: int


class Duel(Struct):
    """`progress` is the opponent's, as pairs of ranked time and cards home.

    `outcome`, `rating_change` and `score` are null while the player's own game is open, and
    `score` stays null if they made no move. `ends_in_ms` is null once it has closed. `rating` is
    the player's as it stands now.
    """

    opponent: Opponent
    progress: ProgressPairs
    outcome: Outcome | None
    rating_change: int | None
    draw: Draw
    opponent_score: Score
    score: Score | None
    rating: Rating | None
    ends_in_ms: int | None
    voided: bool  # by an admin, so that `rating_change` is 0


class ExportedDuel(Struct):
    game: str
    draw: Draw
    opponent: Opponent
    closed_at: str
    outcome: Outcome
    rating_change: int
    voided: bool
