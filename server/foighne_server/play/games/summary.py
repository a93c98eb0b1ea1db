"""A game without its cards: enough for a row of a list, and readable without replaying a log."""

from typing import NamedTuple

from foighne.protocol.views import Draw, Kind, Level, Status, Variant


class Summary(NamedTuple):
    """Its fields mean what they do in `Game`."""

    id: str
    player: str
    kind: Kind
    draw: Draw
    seed: str
    day: str | None
    race: str | None
    repeat: bool
    started_at: int
    acted_at: int
    assisted: bool
    held: bool
    late: bool
    voided: bool
    moves: int
    undos: int
    elapsed_ms: int | None  # an offline game has no times
    ranked_ms: int | None
    status: Status
    revealed: bool
    level: Level | None
    variant: Variant
    race_ms: int | None = None  # of a win in a race: the time from the race's start
