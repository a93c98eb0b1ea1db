"""What a player is shown of a game or a race."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from foighne.rules import SUITS, UNKNOWN, Column, Table

Draw = Literal[1, 3]
Kind = Literal["random", "winnable", "seeded", "daily", "race", "offline", "duel"]
Status = Literal["playing", "won", "abandoned"]
Unranked = Literal[
    "practice", "assisted", "held", "repeat", "late", "offline", "voided", "variant", "duel"
]
Variant = Literal["standard", "three_passes", "one_pass", "vegas"]
VARIANTS: tuple[Variant, ...] = get_args(Variant)
HOUSE_RULES = VARIANTS[1:]
BoardKind = Literal["mode", "daily", "deal"]
ActionType = Literal[
    "move", "undo", "redo", "restart", "finish", "resign", "hint", "abandon", "upload"
]
Verdict = Literal["winnable", "unwinnable", "unknown"]
Level = Literal["easy", "medium", "hard", "expert"]
DRAWS: tuple[Draw, ...] = get_args(Draw)
LEVELS: tuple[Level, ...] = get_args(Level)
Why = Literal["home", "reveal", "from_waste", "empty_column", "make_room", "explore"]
RaceStatus = Literal["waiting", "starting", "running", "over"]
RaceEnd = Literal["finished", "time", "host", "expired"]
RacerStatus = Literal["playing", "won", "left"]
# Pairs of ranked time in milliseconds and cards home. They are declared by their length, since some
# OpenAPI tools cannot read the `prefixItems` in the schema of a `tuple[int, int]`.
ProgressPairs = Sequence[Annotated[tuple[int, ...], Meta(min_length=2, max_length=2)]]
Invitation = Literal["rematch", "group"]  # why someone is invited to a race


class Player(Struct, frozen=True, gc=False):
    id: str
    name: str
    bot: bool = False  # a program, by its own word or an admin's


class ColumnView(Struct, gc=False):
    down: int
    up: tuple[str, ...]


class LastAction(Struct, gc=False):
    """`move` is the move made, undone or redone. `id` is the command's, if there was one."""

    type: ActionType
    move: str | None
    id: str | None


class TableView(Struct, gc=False):
    """A position with its face-down cards counted, never named. Lists run bottom to top."""

    stock: int
    waste: tuple[str, ...]
    foundations: dict[str, int]
    columns: list[ColumnView]

    def table(self) -> Table:
        """The position for the rules, with its face-down cards unknown."""
        return Table(
            (UNKNOWN,) * self.stock,
            self.waste,
            tuple(self.foundations[suit] for suit in SUITS),
            tuple(Column((UNKNOWN,) * column.down, column.up) for column in self.columns),
        )


def visible(table: Table) -> tuple[int, tuple[str, ...], dict[str, int], list[ColumnView]]:
    """The fields of a TableView, in order."""
    clubs, diamonds, hearts, spades = table.foundations
    return (
        len(table.stock),
        table.waste,
        {"C": clubs, "D": diamonds, "H": hearts, "S": spades},
        [ColumnView(len(down), up) for down, up in table.columns],
    )


class GameView(TableView, gc=False):
    id: str
    seq: int
    draw: Draw
    kind: Kind
    status: Status
    ranked: bool
    unranked_because: Unranked | None
    seed: str | None
    seed_sha256: str
    last: LastAction | None
    moves: int
    undos: int
    score: int
    elapsed_ms: int
    ranked_ms: int
    clock_running: bool
    paused: bool
    can_undo: bool
    can_redo: bool
    can_finish: bool
    can_hint: bool
    assisted: bool
    held: bool
    stuck: bool  # no moves left, and the player has seen the whole stock
    day: str | None  # of a daily game
    race: str | None  # of a race game
    boards: tuple[BoardKind, ...] = ()  # those that its win reached or, while it is open, would
    off_boards_because: Unranked | None = None  # what keeps it off even a practice deal's board
    level: Level | None = None  # null if the deal has not been graded
    variant: Variant = "standard"
    recycles_left: int | None = None  # null if passes are unlimited
    stock_seen: bool = False  # the stock has been used up at least once
    repeat: bool = False  # the player had played this deal before, so it sets no best time


class OpenGame(Struct, gc=False):
    id: str
    kind: Kind
    draw: Draw
    day: str | None = None
    race: str | None = None


class Racer(Struct, gc=False):
    id: str
    name: str
    home: int
    moves: int
    place: int | None
    status: RacerStatus
    time_ms: int | None  # from the start of the race to the win
    game: str | None  # for the replay, once the race is over
    here: bool = True  # whether they are at the race now
    namesake: int | None = None  # from 1, among racers who have the same name
    bot: bool = False


class RaceView(Struct):
    id: str
    code: str  # six characters, good wherever the id is
    draw: Draw
    minutes: int
    host: str | None
    host_name: str | None
    status: RaceStatus
    ended_because: RaceEnd | None
    starts_in_ms: int | None
    ends_in_ms: int | None
    seed: str | None
    seed_sha256: str | None
    rematch: str | None  # the race that these people have gone on to
    watchers: int
    players: list[Racer]
    game: str | None  # your own
    role: Literal["racer", "watcher", "removed"] | None  # your own; null if you are not in it
    level: Level | None = None  # the host's choice, if any; from the countdown on, the deal's own
    maker: str | None = None  # who is the host whenever they are at the race
    host_here: bool = True
    host_bot: bool = False
    generated_names: bool = False  # whether the race shows names of its own, not the players'
    invited: list[Player] = []  # those who have not answered, until the cards are dealt
    invitation: Invitation | None = None  # your own, until you answer or the cards are dealt
    group: str | None = None  # whose members are all invited
    members_only: bool = False  # whether only they can join it, watch it or look at it
