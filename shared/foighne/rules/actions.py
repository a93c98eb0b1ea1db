"""What each of a player's actions does to a line. The server and the page both go by this."""

from typing import Literal, NamedTuple

from foighne.rules.endings import way_home
from foighne.rules.line import Line, advance, redo, restart, undo
from foighne.rules.moves import IllegalMove, Move
from foighne.rules.table import is_won

Outcome = NamedTuple(
    "Outcome",
    [
        ("line", "Line"),
        ("move", "Move | None"),  # the one move that was made, redone or undone
        ("played", "list[Move] | None"),  # the moves that auto-finish made
    ],
)


def act(line: Line, kind: str, move: "Move | None" = None, to: "int | None" = None) -> Outcome:
    """Applies an action: `move`, `undo`, `redo`, `restart` or `finish`. Raises IllegalMove.

    `move` is in standard spelling, and `to` is the length that an undo goes back to. Any other
    kind of action, such as `hint` or `resign`, leaves the line as it is.

    >>> from foighne.rules import begin, deal
    >>> act(begin(deal("1"), draw=1), "move", "AS").move
    'AS>f'
    """
    if kind == "move" and move is not None:
        line = advance(line, move)
        return Outcome(line, _last_move(line), None)
    if kind == "redo":
        line = redo(line)
        return Outcome(line, _last_move(line), None)
    if kind == "undo":
        return Outcome(undo(line, to), _last_move(line) if to is None else None, None)
    if kind == "restart":
        return Outcome(restart(line), None, None)
    if kind == "finish":
        played = way_home(line)
        if played is None:
            raise IllegalMove("cannot_finish")
        for step in played:
            line = advance(line, step)
        return Outcome(line, None, played)
    return Outcome(line, None, None)


def counts_as_undo(kind: str) -> bool:
    """Whether an action adds one to a game's count of undos, however far back it goes."""
    return kind in ("undo", "restart")


def status_after(line: Line, kind: str) -> "Literal['playing', 'won', 'abandoned']":
    """A game's status, given its latest action and the line that this left."""
    if kind in ("resign", "abandon"):
        return "abandoned"
    return "won" if is_won(line.table) else "playing"


def _last_move(line: Line) -> "Move | None":
    return line.last.move if line.last else None
