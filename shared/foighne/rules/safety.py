"""Which cards can go home without ever costing the game."""

from foighne.rules.cards import RANK, SUITS, UNKNOWN, Card, is_red
from foighne.rules.moves import HOME, Move, move_to
from foighne.rules.table import Table, fits_home


def safe_move(table: Table, draw: int) -> "Move | None":
    """The move home of the lowest safe card, or None if no card is safe.

    In draw 3 it is never from the waste: that would change which cards a later pass reaches.

    >>> from foighne.rules import deal
    >>> safe_move(deal("1"), 3)
    'AS>f'
    """
    tops = [up[-1] for _, up in table.columns if up] + list(table.waste[-1:] if draw == 1 else ())
    safe = [(RANK[card], card) for card in tops if card != UNKNOWN and _is_safe(table, card)]
    return move_to(min(safe)[1], HOME) if safe else None


def _is_safe(table: Table, card: Card) -> bool:
    """It can go home, and no card still needs it to lie on. Only an ace lies on a two.

    A card may come back from a foundation to hold another, so the other suit of its own colour
    must not be far behind either.
    """
    if not fits_home(table, card):
        return False
    return RANK[card] <= 2 or all(
        height >= RANK[card] - (3 if is_red("A" + SUITS[suit]) == is_red(card) else 1)
        for suit, height in enumerate(table.foundations)
    )
