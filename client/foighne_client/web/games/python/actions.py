"""Translates between the page's JSON (actions, refusals and views) and the rules' values."""

# MicroPython has no `zip(strict=)`.
# ruff: noqa: B905

from typing import Any, TypeAlias

from foighne import rules
from foighne.rules import IllegalMove, Line, Move

Json: TypeAlias = "dict[str, Any]"


def act(line: Line, action: Json) -> tuple[Line, Json]:
    """The line after an action, and its outcome: the `move` made, or the moves `played`."""
    move = rules.read_move(action["move"]) if action["type"] == "move" else None
    line, move, played = rules.act(line, action["type"], move, action.get("to"))
    return line, {"move": move} if move else {"played": played} if played else {}


def refusal(error: ValueError) -> Json:
    """The outcome of a move that is illegal or unreadable, as the server would word it."""
    if isinstance(error, IllegalMove):
        return {"refusal": {"code": "illegal_move", "reason": error.reason, "message": str(error)}}
    return {"refusal": {"code": "bad_request", "message": str(error)}}


GAME_OVER = {"refusal": {"code": "game_over", "message": "This game is over."}}


def view_of(line: Line, playing: bool) -> Json:
    table = line.table
    playing = playing and not rules.is_won(table)
    return {
        "stock": len(table.stock),
        "waste": table.waste,
        "foundations": dict(zip(rules.SUITS, table.foundations)),
        "columns": [{"down": len(down), "up": up} for down, up in table.columns],
        "moves": line.length,
        "can_undo": playing and line.length > 0,
        "can_redo": playing and line.undone is not None,
        "can_finish": playing and rules.offers_finish(line),
        "recycles_left": rules.recycles_left(line),
    }


def targets(line: Line, card: str) -> list[str]:
    """The piles that a card may go to, by the page's names for them."""
    moves: list[Move] = [move for move in rules.legal_moves(line.table) if move[:2] == card]
    return ["f" + card[1] if move[-1] == "f" else move[-1] for move in moves]
