"""Cards, and which go on which. A card is its own notation: rank then suit, as in "TD"."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = "tuple[Card, ...]"

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
# Stands for a card whose face is not known, as in a player's view. It fits nowhere.
UNKNOWN = "??"

RANK = {card: RANKS.find(card[0]) + 1 for card in DECK + (UNKNOWN,)}
SUIT = {card: max(SUITS.find(card[1]), 0) for card in DECK + (UNKNOWN,)}


def rank_of(card: Card) -> int:
    """1 for an ace, up to 13 for a king; 0 for an unknown card."""
    return RANK[card]


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def card_at(suit: int, rank: int) -> Card:
    return DECK[suit * KING + rank - 1]


def _neighbours(card: Card, step: int) -> Cards:
    rank = RANK[card] + step
    if card == UNKNOWN or not 1 <= rank <= KING:
        return ()
    return tuple(RANKS[rank - 1] + suit for suit in ("CS" if is_red(card) else "DH"))


# The two cards that may lie on a card in a column, and the two that it may lie on.
CHILDREN = {card: _neighbours(card, -1) for card in DECK + (UNKNOWN,)}
PARENTS = {card: _neighbours(card, 1) for card in DECK + (UNKNOWN,)}
KINGS = tuple("K" + suit for suit in SUITS)
