"""What a player has seen of a game."""

from collections.abc import Container, Iterable
from typing import TypeAlias

from foighne import rules
from foighne.rules import UNKNOWN, Card, Column, Move, Table

# A move, or an undo written as the number of moves that it leaves. A redo is the move again.
Action: TypeAlias = Move | int


def mask(table: Table, shown: Container[Card] = ()) -> Table:
    """The table with `??` for each face-down card, in a column or the stock, unless `shown`."""

    def masked(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(card if card in shown else UNKNOWN for card in cards)

    columns = tuple(Column(masked(down), up) for down, up in table.columns)
    return Table(masked(table.stock), table.waste, table.foundations, columns)


def face_up(table: Table) -> frozenset[Card]:
    """The cards in the waste, and those face up in the columns."""
    return frozenset(table.waste).union(*(column.up for column in table.columns))


class Observer:
    """Follows a game and remembers each card that it shows, even if the move is then undone.

    >>> game = Observer(rules.deal("1"), 3, ["AS>f", 0])
    >>> game.view().columns[1]
    Column(down=('4H',), up=('AS',))
    """

    def __init__(self, table: Table, draw: int, actions: Iterable[Action] = ()) -> None:
        self.line = rules.begin(table, draw)
        self.shown = face_up(table)
        # For each move of the line, the cards that had been shown when it was made.
        self.shown_before: list[frozenset[Card]] = []
        for number, action in enumerate(actions, 1):
            try:
                self.act(action)
            except (rules.UnreadableMove, rules.IllegalMove) as error:
                raise ValueError(f"Move {number}, {action!r}, cannot be played. {error}") from error

    @property
    def table(self) -> Table:
        return self.line.table

    def view(self) -> Table:
        return mask(self.table, self.shown)

    def act(self, action: Action) -> None:
        """Raises `rules.UnreadableMove` or `rules.IllegalMove`, and then changes nothing."""
        if isinstance(action, int):
            self.line = rules.undo(self.line, action)
            del self.shown_before[action:]
            return
        self.line = rules.advance(self.line, rules.read_move(action))
        self.shown_before.append(self.shown)
        if new := face_up(self.table) - self.shown:
            self.shown |= new
