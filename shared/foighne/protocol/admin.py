"""REST bodies of the admin routes. A game belongs to the day it closed or, if open, it began."""

from msgspec import UNSET, Struct, UnsetType, field

from foighne.protocol.views import Draw, Kind, Level, Player, RaceView, Unranked, Variant


class ModeFigures(Struct):
    """`best_ms` and `median_ms` are playing times of wins. `win_rate` runs from 0 to 1."""

    played: int
    won: int
    win_rate: float | None
    best_ms: int | None
    median_ms: int | None


class LevelFigures(Struct):
    played: int
    won: int
    win_rate: float | None


class LevelByMode(Struct):
    draw1: LevelFigures
    draw3: LevelFigures


class VariantByMode(Struct):
    draw1: ModeFigures
    draw3: ModeFigures


class ChallengeFigures(Struct):
    """Games shared as challenges, and games begun against one."""

    sent: int = 0
    taken: int = 0


class AdminStats(Struct):
    """`players` is everyone or, given dates, those who played then. `held` wins await release."""

    players: int
    online: int
    draw1: ModeFigures
    draw3: ModeFigures
    held: int
    levels: dict[Level, LevelByMode] = {}
    variants: dict[Variant, VariantByMode] = {}  # games that `draw1` and `draw3` omit
    duels: int = 0  # closed ones. Those with a move are in `draw1` and `draw3` too
    challenges: ChallengeFigures = field(default_factory=ChallengeFigures)


class Online(Struct):
    players: list[Player]
    total: int


class Tally(Struct):
    played: int = 0
    won: int = 0
    best_ms: int | None = None


class DayRow(Struct):
    """`players` counts those who played that day."""

    day: str
    players: int
    draw1: Tally
    draw3: Tally


class DaySeries(Struct):
    """Every day of the range, including those with no games."""

    first: str = field(name="from")
    last: str = field(name="to")
    days: list[DayRow]


class PlayerRow(Struct):
    """`listed` is the player's own choice to be on the boards. `hidden` is an admin's."""

    id: str
    name: str
    listed: bool
    hidden: bool
    created_at: str
    last_played: str | None
    draw1: Tally
    draw3: Tally
    bot: bool = False
    name_locked: bool = False  # only an admin can rename them


class PlayerPage(Struct):
    players: list[PlayerRow]
    total: int


class PlayerChange(Struct):
    name: str | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    bot: bool | UnsetType = UNSET
    name_locked: bool | UnsetType = UNSET


class ResultRow(Struct):
    """`won` stays true when a win is voided. While `seed` is null it is secret: no replay yet.

    `may_hold` is true of a win that is fast enough to be held but is not, as after a release.
    """

    game: str
    player: Player
    draw: Draw
    kind: Kind
    seed: str | None
    won: bool
    held: bool
    voided: bool
    unranked_because: Unranked | None
    moves: int
    undos: int
    elapsed_ms: int | None
    ranked_ms: int | None
    closed_at: str
    level: Level | None = None
    variant: Variant = "standard"
    may_hold: bool = False


class ResultPage(Struct):
    results: list[ResultRow]
    next: str | None


class PastRace(Struct):
    started_at: str
    race: RaceView


class RacePage(Struct):
    races: list[PastRace]
    more: bool
