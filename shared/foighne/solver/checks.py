"""Validates a question. Compiled code has no bounds checks, so a bad table could crash it."""

from collections import Counter
from itertools import pairwise

from foighne.rules import DECK, SUITS, UNKNOWN, Table
from foighne.rules.cards import CHILDREN, KING, card_at

COLUMNS = 7
STOCK = 24


def check_question(table: Table, draw: int, budget: int, seconds: float) -> None:
    if draw not in (1, 3):
        raise ValueError(f"The draw is 1 or 3, not {draw!r}.")
    if not budget >= 1:
        raise ValueError(f"The budget is at least 1 state, not {budget!r}.")
    if not seconds >= 0:
        raise ValueError(f"The time limit is at least 0 seconds, not {seconds!r}.")
    _check_cards(table)
    _check_piles(table)


def _check_cards(table: Table) -> None:
    heights = table.foundations
    if len(heights) != len(SUITS) or any(height not in range(KING + 1) for height in heights):
        raise ValueError(f"There are four foundations, of 0 to {KING} cards, not {heights!r}.")
    cards = Counter([*table.stock, *table.waste])
    for down, up in table.columns:
        cards.update([*down, *up])
    for suit, height in enumerate(heights):
        cards.update(card_at(suit, rank + 1) for rank in range(height))
    if UNKNOWN in cards:
        raise ValueError("The solver must see every card, but this table has unknown ones.")
    for card, times in cards.items():
        if card not in DECK:
            raise ValueError(f"{card!r} is not a card.")
        if times > 1:
            raise ValueError(f"{card} is on the table more than once.")
    if missing := [card for card in DECK if card not in cards]:
        raise ValueError(f"The table lacks {', '.join(missing)}.")


def _check_piles(table: Table) -> None:
    if len(table.columns) != COLUMNS:
        raise ValueError(f"There are {COLUMNS} columns, not {len(table.columns)}.")
    if len(table.stock) + len(table.waste) > STOCK:
        raise ValueError(f"The stock and the waste hold at most {STOCK} cards between them.")
    for number, (down, up) in enumerate(table.columns, 1):
        if len(down) >= number:
            raise ValueError(f"Column {number} has more face-down cards than it is dealt.")
        if down and not up:
            raise ValueError(f"Column {number} has face-down cards with no face-up card on them.")
        for parent, card in pairwise(up):
            if card not in CHILDREN[parent]:
                raise ValueError(f"{card} cannot lie on {parent} in column {number}.")
