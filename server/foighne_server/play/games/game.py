"""A game is its deal and its actions. Everything else about it is worked out from those."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from foighne import rules, seeds
from foighne.protocol.views import ActionType, Draw, Kind, LastAction, Level, Status, Variant
from foighne_server.play.clock import Moment

CASUAL = "casual"


class Action(NamedTuple):
    """A row of a game's log."""

    game: str
    seq: int
    type: ActionType
    detail: str | None  # the move or moves played, or the length that an undo goes back to
    command: str | None
    at: int
    elapsed_ms: int
    ranked_ms: int
    # Totals after this action, so that lists and races need not replay the log.
    moves: int
    home: int


class Game(Struct, frozen=True, gc=False):
    id: str
    player: str
    kind: Kind
    draw: Draw
    seed: str
    seed_sha256: str
    line: rules.Line
    created_at: int
    level: Level | None = None
    variant: Variant = "standard"

    # A daily or race deal is shared. Its seed is secret until `revealed`, whatever the time is.
    day: str | None = None
    race: str | None = None
    ends_at: int | None = None
    revealed: bool = False

    seq: int = 0
    status: Status = "playing"
    last: LastAction | None = None
    undos: int = 0
    seen_before_undo: tuple[rules.Card, ...] = ()  # shown once, and put face down by an undo
    auto_moves: int = 0
    started_at: int | None = None  # the first move; None while the deal is untouched

    repeat: bool = False  # its player had played this deal before
    assisted: bool = False  # a hint was given
    held: bool = False  # won too fast to rank until an admin releases it
    late: bool = False  # closed after its day or race
    voided: bool = False  # an admin has cancelled the win

    paused: bool = False
    elapsed_ms: int = 0  # playing time up to `running_since`
    running_since: int | None = None  # a `Moment.tick`; None while the clock is stopped
    ranked_ms: int = 0  # ranked time up to the last action
    acted_at: int = 0
    acted_elapsed_ms: int = 0  # playing time up to the last action
    acted_tick: int | None = None  # None if another process, or an earlier run, took that action

    @property
    def slot(self) -> str:
        """A player has at most one open game in each slot."""
        if self.race:
            return f"race:{self.race}"
        if self.kind == "duel":
            return duel_slot(self.draw)
        return f"daily:{self.draw}" if self.day else CASUAL


def duel_slot(draw: Draw) -> str:
    return f"duel:{draw}"


def deal(
    game_id: str,
    player: str,
    kind: Kind,
    draw: Draw,
    seed: str,
    wall: int,
    variant: Variant = "standard",
) -> Game:
    line = rules.begin(seeds.deal(seed), draw, variant)
    return Game(
        game_id, player, kind, draw, seed, seeds.seed_sha256(seed), line, wall, variant=variant
    )


def act(
    game: Game,
    kind: ActionType,
    detail: str | None,
    command: str | None,
    now: Moment,
    reported_ms: int | None = None,
) -> tuple[Game, Action]:
    """The game after an action, and the row that records it. Raises IllegalMove.

    `reported_ms` is the client's playing time for an action that an outage held up. It is kept
    between the previous action's time and the age of the deal, and never lowers the ranked time.
    """
    line, move, played = _outcome(game.line, kind, detail)
    if kind in ("move", "finish"):
        detail = move or " ".join(played or ())
    elapsed = playing_ms(game, now)
    ranked = max(ranked_ms(game, now), elapsed)
    if reported_ms is not None:
        longest = max(ranked, now.wall - game.created_at)
        elapsed = max(min(reported_ms, longest), game.acted_elapsed_ms)
        ranked = max(ranked, elapsed)
    home = rules.cards_home(line.table)
    action = Action(
        game.id, game.seq + 1, kind, detail, command, now.wall, elapsed, ranked, line.length, home
    )
    return _after(game, action, line, move, now.tick), action


def with_head_start(dealt: Game, moves: Iterable[str], now: Moment) -> tuple[Game, list[Action]]:
    """A new game after these moves, and its log. Raises IllegalMove.

    The log ends with a hint, which marks the game as assisted, so that it can never set a record
    or reach a board.
    """
    game, log = dealt, []
    for move in moves:
        game, action = act(game, "move", move, None, now)
        log.append(action)
    game, action = act(game, "hint", None, None, now)
    return set_clock(game, now, shown=False), [*log, action]


def uploaded(dealt: Game, line: rules.Line, undos: int, wall: int) -> tuple[Game, Action]:
    """A game that was played offline. Its log is one action, which holds its whole line."""
    moves, home = " ".join(rules.moves_of(line)), rules.cards_home(line.table)
    action = Action(dealt.id, 1, "upload", moves, None, wall, 0, 0, line.length, home)
    return replace(_after(dealt, action, line, None, None), undos=undos, started_at=wall), action


def replay(game: Game, actions: Iterable[Action]) -> Iterator[Game]:
    """Applies logged actions, with the clock stopped. The last game yielded is the outcome.

    It yields after every move, so that a caller can let other tasks run during a long log.
    """
    for action in actions:
        if action.type in ("finish", "upload"):
            # Play the logged moves: a later release might finish the same position differently.
            line, move = game.line, None
            for logged in (action.detail or "").split():
                line = rules.advance(line, logged)
                yield game
        else:
            line, move, _ = _outcome(game.line, action.type, action.detail)
        game = _after(game, action, line, move, None)
        yield game


def shown_cards(game: Game) -> frozenset[rules.Card]:
    """Every card that the game has shown its player, even by a move that was then undone."""
    return frozenset(rules.DECK).difference(_unseen(game.line)).union(game.seen_before_undo)


def _unseen(line: rules.Line) -> list[rules.Card]:
    """The cards that this line of moves has not shown."""
    face_down = [card for column in line.table.columns for card in column.down]
    return face_down if line.recycles else [*face_down, *line.table.stock]


def playing_ms(game: Game, now: Moment) -> int:
    if game.running_since is None:
        return game.elapsed_ms
    return game.elapsed_ms + now.tick - game.running_since


def ranked_ms(game: Game, now: Moment) -> int:
    """Time since the first move, pauses and outages included.

    It takes whichever clock has advanced more, so that setting the wall clock back gains nothing.
    """
    if game.started_at is None or game.status != "playing":
        return game.ranked_ms
    ticked = 0 if game.acted_tick is None else now.tick - game.acted_tick
    return game.ranked_ms + max(now.wall - game.acted_at, ticked)


def set_clock(game: Game, now: Moment, *, shown: bool) -> Game:
    """The clock runs from the first move, while the game is open, shown and not paused."""
    runs = shown and game.status == "playing" and game.started_at is not None and not game.paused
    if runs == (game.running_since is not None):
        return game
    return replace(game, elapsed_ms=playing_ms(game, now), running_since=now.tick if runs else None)


def _outcome(line: rules.Line, kind: ActionType, detail: str | None) -> rules.Outcome:
    if kind == "undo":
        return rules.act(line, kind, to=None if detail is None else int(detail))
    return rules.act(line, kind, detail)


def _after(
    game: Game, action: Action, line: rules.Line, move: str | None, tick: int | None
) -> Game:
    kind = action.type
    status: Status = rules.status_after(line, kind)
    if kind == "upload" and status == "playing":
        status = "abandoned"
    started_at = action.at if game.started_at is None and line.length else game.started_at
    if line.length < game.line.length:
        seen = shown_cards(game).intersection(_unseen(line))
        game = replace(game, seen_before_undo=tuple(sorted(seen)))
    return replace(
        game,
        line=line,
        seq=action.seq,
        status=status,
        last=LastAction(kind, move, action.command),
        undos=game.undos + rules.counts_as_undo(kind),
        auto_moves=line.length - game.line.length if kind == "finish" else 0,
        started_at=started_at,
        assisted=game.assisted or kind == "hint",
        paused=False,
        elapsed_ms=action.elapsed_ms,
        running_since=tick if status == "playing" and started_at is not None else None,
        ranked_ms=action.ranked_ms,
        acted_at=action.at,
        acted_elapsed_ms=action.elapsed_ms,
        acted_tick=tick,
    )
