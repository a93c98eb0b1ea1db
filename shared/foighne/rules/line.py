"""A line of play: the moves from the deal to the present table, with undo, redo and score.

A line keeps one table and a chain of small steps, each of which can be reversed. So a move costs
the same however long the game is, and a long game takes little memory.
"""

from typing import NamedTuple

from foighne.rules.moves import (
    HOME,
    PARTS,
    STOCK,
    TURN,
    WASTE,
    IllegalMove,
    Move,
    best_place,
    carry,
    check_fit,
    locate,
    turn,
)
from foighne.rules.table import Table, cards_home
from foighne.rules.variants import VARIANTS, VEGAS_PER_CARD, VEGAS_STAKE, recycles_allowed

Step = NamedTuple(
    "Step",
    [
        ("move", "Move"),
        ("source", "int"),  # where the cards came from; the waste, for a recycle
        ("turned", "int"),  # how many cards it turned face up
        ("before", "Step | None"),
    ],
)

Undone = NamedTuple("Undone", [("move", "Move"), ("after", "Undone | None")])

Line = NamedTuple(
    "Line",
    [
        ("table", "Table"),
        ("draw", "int"),
        ("length", "int"),
        ("points", "int"),  # the score before the penalty for recycles; it may be below zero
        ("recycles", "int"),
        ("stock_seen", "bool"),  # the player has been through the stock; undo leaves this set
        ("last", "Step | None"),
        ("undone", "Undone | None"),
        ("variant", "str"),
    ],
)


def begin(table: Table, draw: int, variant: str = "standard") -> Line:
    if variant not in VARIANTS:
        raise ValueError("The variant is one of " + ", ".join(VARIANTS) + ".")
    return Line(table, draw, 0, 0, 0, not table.stock, None, None, variant)


def recycles_left(line: Line) -> "int | None":
    """How often the waste may still be turned back. None if there is no limit."""
    allowed = recycles_allowed(line.variant, line.draw)
    return None if allowed is None else allowed - line.recycles


def advance(line: Line, move: Move) -> Line:
    """The line after a move in standard spelling, with nothing left to redo."""
    return _advance(line, move, None)


def redo(line: Line) -> Line:
    if line.undone is None:
        raise IllegalMove("nothing_to_redo")
    return _advance(line, line.undone.move, line.undone.after)


def undo(line: Line, to: "int | None" = None) -> Line:
    """Takes back one move, or as many as leave the line `to` moves long."""
    if to is None:
        to = line.length - 1
    if not 0 <= to < line.length:
        raise IllegalMove("nothing_to_undo")
    while line.last is not None and line.length > to:
        line = _retreat(line, line.last)
    return line


def restart(line: Line) -> Line:
    """Undoes everything. Redo then walks the same moves again."""
    return undo(line, 0)


def moves_of(line: Line) -> list[Move]:
    moves = []
    step = line.last
    while step is not None:
        moves.append(step.move)
        step = step.before
    moves.reverse()
    return moves


def score(line: Line) -> int:
    """The score so far. A win adds `time_bonus` to it, except in Vegas."""
    if line.variant == "vegas":
        return VEGAS_PER_CARD * cards_home(line.table) - VEGAS_STAKE
    penalty = 100 * line.recycles if line.draw == 1 else 20 * max(line.recycles - 3, 0)
    return max(line.points - penalty, 0)


def time_bonus(elapsed_ms: int, variant: str = "standard") -> int:
    if variant == "vegas":
        return 0
    return 700_000 // (elapsed_ms // 1000) if elapsed_ms > 30_000 else 0


def _advance(line: Line, move: Move, undone: "Undone | None") -> Line:
    table, draw, length, points, recycles, stock_seen, last, _, variant = line
    if move == TURN:
        after = turn(table, draw)
        if table.stock:
            step = Step(TURN, STOCK, len(after.waste) - len(table.waste), last)
        elif recycles_left(line) == 0:
            raise IllegalMove("no_passes_left")
        else:
            step = Step(TURN, WASTE, 0, last)
            recycles += 1
    else:
        if move not in PARTS:
            move = best_place(table, move)
        card, target = PARTS[move]
        source, run = locate(table, card)
        check_fit(table, run, target)
        after = carry(table, run, source, target)
        turned = 0
        if source < HOME:
            turned = len(table.columns[source].down) - len(after.columns[source].down)
        step = Step(move, source, turned, last)
        points += _points(step, target)
    stock_seen = stock_seen or not after.stock
    return Line(after, draw, length + 1, points, recycles, stock_seen, step, undone, variant)


def _retreat(line: Line, step: Step) -> Line:
    table, draw, length, points, recycles, stock_seen, _, undone, variant = line
    stock, waste, foundations, columns = table
    if step.source == STOCK:
        table = Table(waste[-step.turned :] + stock, waste[: -step.turned], foundations, columns)
    elif step.move == TURN:
        table = Table((), stock, foundations, columns)
        recycles -= 1
    else:
        card, target = PARTS[step.move]
        table = carry(table, locate(table, card)[1], target, step.source, step.turned > 0)
        points -= _points(step, target)
    undone = Undone(step.move, undone)
    return Line(table, draw, length - 1, points, recycles, stock_seen, step.before, undone, variant)


def _points(step: Step, target: int) -> int:
    if target == HOME:
        return 10 + 5 * step.turned
    if step.source == HOME:
        return -15
    return 5 if step.source == WASTE else 5 * step.turned
