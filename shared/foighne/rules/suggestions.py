"""A simple hint from the face-up cards alone, for when there is no server. It promises nothing."""

from foighne.rules.cards import KINGS
from foighne.rules.moves import HOME, PARTS, TURN, WASTE, Move, legal_moves, locate
from foighne.rules.table import Table, fits_home


def suggest(table: Table, recycles: "int | None" = None) -> "tuple[Move, str] | None":
    """A move that gets somewhere, and its `why` as in a hint. None if there is no such move.

    `recycles` is how often the waste may still be turned back, if there is a limit.

    >>> from foighne.rules import deal
    >>> suggest(deal("1"))
    ('AS>f', 'home')
    """
    found = []
    for move in legal_moves(table):
        if move == TURN and recycles == 0 and not table.stock:
            continue
        if judged := _judge(table, move):
            found.append((judged[0], move, judged[1]))
    return min(found)[1:] if found else None


def _judge(table: Table, move: Move) -> "tuple[int, str] | None":
    """The move's rank, lowest first, and its purpose. None if it only rearranges cards."""
    if move == TURN:
        return 5, "explore"
    card, target = PARTS[move]
    source, run = locate(table, card)
    if source == HOME:
        return None
    if target == HOME and card[0] == "A":
        return -9, "home"
    if source == WASTE:
        return (1, "home") if target == HOME else (4, "from_waste")
    down, up = table.columns[source]
    if down and len(run) == len(up):
        return -len(down), "reveal"
    if target == HOME:
        return 1, "home"
    if len(run) < len(up):
        return (2, "make_room") if fits_home(table, up[-len(run) - 1]) else None
    return (3, "empty_column") if card not in KINGS and _king_needs_room(table) else None


def _king_needs_room(table: Table) -> bool:
    waiting = [up[0] for down, up in table.columns if down] + list(table.waste[-1:])
    return any(card in KINGS for card in waiting) and all(up for _, up in table.columns)
