"""REST bodies about deals and games."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from foighne.protocol.challenges import ExportedAttempt, ExportedChallenge
from foighne.protocol.duels import ExportedDuel
from foighne.protocol.groups import ExportedGroup
from foighne.protocol.limits import MAX_ACTIONS
from foighne.protocol.players import Me, Stats
from foighne.protocol.views import (
    ActionType,
    BoardKind,
    Draw,
    Kind,
    Level,
    Player,
    ProgressPairs,
    Status,
    TableView,
    Unranked,
    Variant,
    Verdict,
    Why,
)
from foighne.rules import Table


class Deal(Struct):
    seed: str
    columns: list[list[str]]
    stock: list[str]

    @classmethod
    def of(cls, seed: str, table: Table) -> "Deal":
        return cls(seed, [[*down, *up] for down, up in table.columns], list(table.stock))


class ClosedGame(Struct):
    """A game's record. `player` is null for someone who stays off the boards."""

    id: str
    draw: Draw
    seed: str
    status: Status
    moves: list[str]
    kind: Kind
    seed_sha256: str
    player: Player | None
    elapsed_ms: int | None
    ranked_ms: int | None
    undos: int
    score: int
    closed_at: str
    race_ms: int | None = None  # of a win in a race: the time from the race's start
    level: Level | None = None
    off_boards_because: Unranked | None = None  # as in GameView
    variant: Variant = "standard"


class GameTables(Struct):
    """The position at the deal, then after each move."""

    tables: list[TableView]


ProgressPoint = tuple[int, int]  # ranked time in milliseconds, and the cards then home


class GameProgress(Struct):
    """A point for each change in the number of cards home. The last is the game's close."""

    progress: ProgressPairs


class _FromView(Struct, kw_only=True):
    """As in GameView. Keyword-only, so that a subclass can add fields without defaults."""

    boards: tuple[BoardKind, ...] = ()
    off_boards_because: Unranked | None = None
    variant: Variant = "standard"
    level: Level | None = None
    race_ms: int | None = None  # as in GameRecord


class GameSummary(_FromView):
    """A row of a player's history. `seed` is null while it is secret; times are null offline."""

    id: str
    draw: Draw
    kind: Kind
    status: Status
    seed: str | None
    seed_sha256: str
    ranked: bool
    unranked_because: Unranked | None
    assisted: bool
    held: bool
    voided: bool
    moves: int
    elapsed_ms: int | None
    ranked_ms: int | None
    started_at: str
    day: str | None
    race: str | None


class GamePage(Struct):
    games: list[GameSummary]
    next: str | None


class OfflineGame(Struct):
    """A game that a page dealt and played by itself. `player` must be the one who sends it."""

    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{16,64}$")]
    draw: Draw
    seed: str
    moves: Annotated[list[str], Meta(max_length=MAX_ACTIONS)]
    player: str | None = None
    undos: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    variant: Variant = "standard"


class OfflineReceipt(Struct):
    id: str
    status: Literal["won", "abandoned"]


class Analysis(Struct):
    """The solver's analysis of a closed game.

    `deal` and `end` are its verdicts on the first and last positions. `lost_at` counts from 1 to
    the move that turned a winnable position into a lost one, where that is proved, and `better` is
    a move that wins in its place (or from the last position, if that could still be won).
    """

    deal: Verdict
    end: Verdict
    lost_at: int | None = None
    better: str | None = None


class ReviewedMistake(Struct):
    """Move `at`, from 1, gave away `cost` of the chance. `why` and `towards` are as in a hint."""

    at: int
    played: str
    better: str
    why: Why
    cost: float
    towards: str | None = None


class GameReview(Struct):
    """A closed game, judged by the cards that its player had seen.

    `chances` are from 0 to 1, at the deal and after each move. `lost_by` is null for a win. For
    `mistake` and `luck`, `lost_at` counts from 1 to the move after which no win was left.
    """

    chances: list[float]
    accuracy: int | None
    lost_by: Literal["deal", "luck", "mistake", "leaving", "unknown"] | None
    mistakes: list[ReviewedMistake]
    lost_at: int | None = None


class Pending(Struct):
    """The answer is being worked out. Ask again after this long."""

    retry_after_ms: int


class LoggedAction(Struct):
    """`detail` is the move or moves played, or the length that an undo went back to."""

    type: ActionType
    detail: str | None
    at: str
    elapsed_ms: int


class ExportedGame(GameSummary):
    """`line` is the moves as they stand; `table` is what the player can see after them."""

    line: list[str]
    undos: int
    score: int
    table: TableView
    log: list[LoggedAction]


class ExportedRace(Struct):
    id: str
    draw: Draw
    created_at: str
    role: str
    place: int | None
    name: str | None = None  # the player's name when the race started


class Export(Struct):
    """Everything that the server stores about a player, except secrets."""

    format: Literal[1]
    exported_at: str
    player: Me
    created_at: str
    stats: Stats
    races: list[ExportedRace]
    duels: list[ExportedDuel]
    games: list[ExportedGame]
    groups: list[ExportedGroup] = []
    challenges: list[ExportedChallenge] = []
    challenge_attempts: list[ExportedAttempt] = []
