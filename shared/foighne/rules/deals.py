"""From a seed to its table. The deal of a seed never changes: stored games depend on it."""

from hashlib import sha256

from foighne.rules.cards import DECK, Card
from foighne.rules.table import Column, Table


def deal(seed: str) -> Table:
    """The table of a tidy seed. `foighne.seeds.deal` knows `pysol:` seeds as well.

    >>> deal("1").columns[1]
    Column(down=('4H',), up=('AS',))
    """
    prefix = "klondike/1/" + seed + "/"
    keyed = sorted((sha256((prefix + card).encode()).digest(), card) for card in DECK)
    cards = [card for _, card in keyed]
    columns: list[list[Card]] = [[] for _ in range(7)]
    for row in range(7):
        for column in columns[row:]:
            column.append(cards.pop(0))
    return lay_out(columns, cards)


def lay_out(columns: list[list[Card]], stock: list[Card]) -> Table:
    """A fresh table with these columns, each showing its last card."""
    dealt = tuple(Column(tuple(cards[:-1]), (cards[-1],)) for cards in columns)
    return Table(tuple(stock), (), (0, 0, 0, 0), dealt)
