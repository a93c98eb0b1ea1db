"""Sets of cards as the bits of an integer: four bits a rank, aces lowest.

*Twins* are the two cards of one rank and colour, and their bits are neighbours. As parents they
are interchangeable, since a run can hop from one to the other whenever that one is uncovered. So
what lies on what does not matter, only that no pair of twins has more children than members.
"""

from foighne.rules import RANKS
from foighne.solver.native import count, inlined

CARDS = tuple(rank + suit for rank in RANKS for suit in "CSDH")
NUMBER = {card: number for number, card in enumerate(CARDS)}

ALL = (1 << 52) - 1
ACES = 0xF
KINGS = ACES << 48
CLUBS = ALL // ACES
# A set of pairs is written with the first twin of each: its club or its diamond.
FIRST_TWINS = CLUBS | CLUBS << 2
BLACK = CLUBS | CLUBS << 1


def numbers(cards: int) -> list[int]:
    return [number for number in range(cards.bit_length()) if cards >> number & 1]


@inlined
def lowest(cards: int) -> int:
    return cards & -cards


@inlined
def number_of(card: int) -> int:
    """The index of a card's bit, from 0 to 51."""
    return count(card - 1)


@inlined
def suit_of(card: int) -> int:
    return CLUBS << (number_of(card) & 3)


@inlined
def either_twin(cards: int) -> int:
    return (cards | cards >> 1) & FIRST_TWINS


@inlined
def both_twins(cards: int) -> int:
    return cards & cards >> 1 & FIRST_TWINS


@inlined
def members(pairs: int) -> int:
    return pairs | pairs << 1


@inlined
def parents(cards: int) -> int:
    """One rank up, in the other colour."""
    return ((cards & BLACK) << 6 | (cards & ~BLACK) << 2) & ALL


@inlined
def children(cards: int) -> int:
    return (cards & BLACK) >> 2 & ~BLACK | (cards & ~BLACK) >> 6


@inlined
def outnumbered(few: int, many: int) -> int:
    """The pairs of which the second set has more members than the first."""
    return either_twin(many) & ~either_twin(few) | both_twins(many) & ~both_twins(few)


@inlined
def with_room(up: int, placed: int) -> int:
    """The cards whose pair has an uncovered member. `placed` are those that lie on a parent."""
    return members(outnumbered(parents(placed), up))


@inlined
def next_home(home: int) -> int:
    """The card that each foundation takes next."""
    return (home << 4 | ACES) & ~home & ALL


@inlined
def safe_home(home: int) -> int:
    """The next cards that no column can need again.

    Such a card's children can go straight home instead of onto it, and so can their children: the
    other colour is home to two ranks below it, and its own colour to three. The better known
    "other colour to one below" is unsound, since those cards may have to come back.
    """
    complete = members(both_twins(home))
    return next_home(home) & (parents(complete) << 4 | 0xFF) & (complete << 12 | 0xFFF)


@inlined
def in_reach(waste: int, size: int) -> int:
    """The places in a talon that turning by threes brings to the top, as bits.

    They are the waste's top and every third after it, every third from the start, and the last.
    """
    every_third = 0o111111111
    return (every_third << waste >> 1 | every_third << 2 | 1 << size >> 1) & (1 << size) - 1
