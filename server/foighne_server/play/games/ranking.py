"""What a closed game counts for."""

from datetime import tzinfo
from typing import NamedTuple

from foighne import rules
from foighne.protocol.views import BoardKind, Draw, Kind, Level, Unranked, Variant
from foighne_server.play.clock import day_of
from foighne_server.play.games.game import Game
from foighne_server.play.games.summary import Summary

# A race has standings of its own, and an offline game is on no board.
_BOARDS: dict[Kind, tuple[BoardKind, ...]] = {
    "random": ("mode",),
    "winnable": ("mode",),
    "seeded": ("deal",),
    "daily": ("daily",),
}


class Result(NamedTuple):
    """A closed game with at least one move. Statistics and boards follow from results alone."""

    game: str
    player: str
    draw: Draw
    kind: Kind
    seed: str
    daily: str | None  # the day of a daily deal
    won: bool
    assisted: bool
    held: bool
    repeat: bool
    late: bool
    voided: bool
    moves: int
    undos: int
    score: int
    elapsed_ms: int | None  # an offline game has no times
    ranked_ms: int | None
    closed_at: int
    level: Level | None
    variant: Variant
    home: int  # cards on the foundations
    day: str  # of `closed_at`, in the host's time zone


def result_of(game: Game, zone: tzinfo) -> Result:
    timed = game.kind != "offline"
    return Result(
        game=game.id,
        player=game.player,
        draw=game.draw,
        kind=game.kind,
        seed=game.seed,
        daily=game.day,
        won=game.status == "won",
        assisted=game.assisted,
        held=game.held,
        repeat=game.repeat,
        late=game.late,
        voided=game.voided,
        moves=game.line.length,
        undos=game.undos,
        score=score_of(game),
        elapsed_ms=game.elapsed_ms if timed else None,
        ranked_ms=game.ranked_ms if timed else None,
        closed_at=game.acted_at,
        level=game.level,
        variant=game.variant,
        home=rules.cards_home(game.line.table),
        day=day_of(game.acted_at, zone).isoformat(),
    )


def summary_of(game: Game, wall: int) -> Summary:
    timed = game.kind != "offline"
    return Summary(
        *(game.id, game.player, game.kind, game.draw, game.seed, game.day, game.race, game.repeat),
        started_at=game.started_at or game.created_at,
        acted_at=game.acted_at,
        assisted=game.assisted,
        held=game.held,
        late=game.late or is_overdue(game, wall),
        voided=game.voided,
        moves=game.line.length,
        undos=game.undos,
        elapsed_ms=game.elapsed_ms if timed else None,
        ranked_ms=game.ranked_ms if timed else None,
        status=game.status,
        revealed=game.revealed,
        variant=game.variant,
        level=game.level,
    )


def score_of(game: Game) -> int:
    bonus = rules.time_bonus(game.elapsed_ms, game.variant) if game.status == "won" else 0
    return rules.score(game.line) + bonus


def is_too_fast(game: Game, max_moves_per_second: float) -> bool:
    """Whether a win was faster than a person could play, and so is held for an admin to check."""
    if game.status != "won" or game.kind == "offline" or not max_moves_per_second:
        return False
    return (game.line.length - game.auto_moves) * 1000 > max_moves_per_second * game.ranked_ms


def is_past_its_end(game: Game, wall: int) -> bool:
    """Whether its day or race is over. A revealed seed counts as over, whatever the clock says."""
    return game.ends_at is not None and (game.revealed or wall >= game.ends_at)


def is_overdue(game: Game, wall: int) -> bool:
    """Whether it is still open after its day or race, so that a win would be late."""
    return game.status == "playing" and is_past_its_end(game, wall)


def off_boards_because(game: Game | Result | Summary, overdue: bool = False) -> Unranked | None:
    """What keeps a win off every board, even a practice deal's own."""
    if game.voided:
        return "voided"
    if game.variant != "standard":
        return "variant"
    if game.kind == "offline":
        return "offline"
    # A board's rows open replays, which would give away a deal that others have yet to duel on.
    if game.kind == "duel":
        return "duel"
    if game.assisted:
        return "assisted"
    # These come before `held`, which would suggest that an admin could still rank the win.
    if game.repeat and game.kind != "seeded":
        return "repeat"
    if (game.late or overdue) and game.kind != "seeded":
        return "late"
    return "held" if game.held else None


def unranked_because(game: Game | Result | Summary, overdue: bool = False) -> Unranked | None:
    """Why a win does not count towards its mode's or its day's board, or its race."""
    if game.kind == "seeded" and game.variant == "standard" and not game.voided:
        return "practice"
    return off_boards_because(game, overdue)


def board_kinds(game: Game | Summary, overdue: bool = False) -> tuple[BoardKind, ...]:
    """The kinds of board that a win reached or, for an open game, would reach."""
    if game.status == "abandoned" or off_boards_because(game, overdue):
        return ()
    return _BOARDS.get(game.kind, ())


def sets_records(result: Result) -> bool:
    """Whether a result may be a player's best time or fewest moves."""
    left_out = result.assisted or result.repeat or result.voided or result.kind == "offline"
    return result.won and not left_out
