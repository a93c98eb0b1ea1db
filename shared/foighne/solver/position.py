"""A table as the solver sees it.

The *talon* is the waste and the stock as one list, whose order turning never changes. A column's
*dealt* cards are its face-down ones and the face-up one that lies on them, or on the bare table.
Every other card in a column is *placed*: it lies on a parent, or is a king in an emptied column.
"""

from itertools import pairwise

from foighne.rules import Card, Table
from foighne.solver.masks import NUMBER
from foighne.solver.native import Words, words

# A position is one buffer. First come sets of cards, and the size of the waste:
UP, DEALT, TALON, CODE, WASTE, BOTTOMS, ON_SECOND_TWIN = range(7)
# then, for each card, the dealt card beneath it, and what playing it subtracts from the code.
BENEATH = 8
WEIGHT = BENEATH + 52

# The code says exactly which cards have never been played: a bit for each place in the talon,
# then how many dealt cards each column holds, in mixed radix (at most 8!, so 16 bits).
TALON_BITS = 24
TALON_PLACES = (1 << TALON_BITS) - 1


def encode(table: Table) -> Words:
    """BOTTOMS are the cards on the bare table; ON_SECOND_TWIN lie on a spade or a heart."""
    position = words(WEIGHT + 52)
    talon = table.waste + table.stock
    position[TALON] = mask_of(talon)
    position[WASTE] = len(table.waste)
    for place, card in enumerate(talon):
        position[WEIGHT + NUMBER[card]] = 1 << place
    weight = 1 << TALON_BITS
    for down, up in table.columns:
        dealt = down + up[:1]
        position[UP] |= mask_of(up)
        position[DEALT] |= mask_of(dealt)
        position[BOTTOMS] |= mask_of(dealt[:1])
        for depth, card in enumerate(dealt):
            position[BENEATH + NUMBER[card]] = mask_of(dealt[:depth][-1:])
            position[WEIGHT + NUMBER[card]] = weight
        weight *= len(dealt) + 1
        for parent, card in pairwise(up):
            position[ON_SECOND_TWIN] |= (NUMBER[parent] & 1) << NUMBER[card]
    position[CODE] = sum(position[WEIGHT:])
    return position


def mask_of(cards: tuple[Card, ...]) -> int:
    return sum(1 << NUMBER[card] for card in cards)
