"""A position. Every pile runs from bottom to top, except the stock, which is in drawing order."""

from typing import NamedTuple

from foighne.rules.cards import CHILDREN, KINGS, RANK, SUIT, UNKNOWN, Card, Cards

Column = NamedTuple("Column", [("down", "Cards"), ("up", "Cards")])

Table = NamedTuple(
    "Table",
    [
        ("stock", "Cards"),
        ("waste", "Cards"),
        ("foundations", "tuple[int, ...]"),  # heights, in the order of SUITS
        ("columns", "tuple[Column, ...]"),
    ],
)


def cards_home(table: Table) -> int:
    return sum(table.foundations)


def is_won(table: Table) -> bool:
    return sum(table.foundations) == 52


def fits_home(table: Table, card: Card) -> bool:
    return table.foundations[SUIT[card]] + 1 == RANK[card]


def wanted_by(column: Column) -> Cards:
    """The cards that may be put on this column."""
    return CHILDREN[column.up[-1]] if column.up else KINGS


def conceal(table: Table) -> Table:
    """The table as a player sees it, with every face-down card unknown."""
    columns = tuple(Column((UNKNOWN,) * len(column.down), column.up) for column in table.columns)
    return Table((UNKNOWN,) * len(table.stock), table.waste, table.foundations, columns)
