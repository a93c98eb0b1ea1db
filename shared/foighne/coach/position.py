"""A table as the coach thinks of it: the solver's sets of cards, with some cards unseen.

Tables that differ only by moves that can be taken back have the same position, so whatever is
worked out from a position stays the same while such moves are made.
"""

from random import Random
from typing import NamedTuple

from foighne.coach.features import BOARD_WORDS, ORDER, UNDER
from foighne.rules import SUITS, Table
from foighne.solver.masks import ALL, CLUBS, KINGS, NUMBER, numbers
from foighne.solver.native import Words, words
from foighne.solver.position import BOTTOMS, CODE, DEALT, TALON, UP, WASTE, WEIGHT, mask_of
from foighne.solver.search import aligned, settle

UNSEEN = -1


class Position(NamedTuple):
    """`up`, `dealt` and `talon` are sets of cards as in the solver. Unseen cards are all `dealt`.

    `columns` has each column's dealt cards from the bottom, and `order` the talon's, by number. A
    column whose last card is UNSEEN is about to show it.
    """

    draw: int
    up: int
    dealt: int
    talon: int
    waste: int
    columns: tuple[tuple[int, ...], ...]
    order: tuple[int, ...]

    @property
    def unseen(self) -> int:
        seen = sum(1 << card for column in self.columns for card in column if card != UNSEEN)
        return self.dealt & ~seen

    @property
    def turning(self) -> int:
        """The size of the column that is about to show an unseen card, or 0."""
        return next((len(column) for column in self.columns if column[-1:] == (UNSEEN,)), 0)

    @property
    def is_won(self) -> bool:
        return not self.up | self.dealt | self.talon

    def after(self, up: int, dealt: int, talon: int, waste: int) -> "Position":
        """The position once the cards that are missing from these sets have been played."""
        columns = tuple(
            tuple(card for card in column if card == UNSEEN or dealt >> card & 1)
            for column in self.columns
        )
        order = tuple(card for card in self.order if talon >> card & 1)
        return _settled(Position(self.draw, up, dealt, talon, waste, columns, order))

    def with_stock_guessed(self, random: Random) -> "Position":
        """The position with unseen cards, picked at random, in the stock's unseen places."""
        guesses = random.sample(numbers(self.unseen), self.order.count(UNSEEN))
        moved = sum(1 << card for card in guesses)
        order = tuple(guesses.pop() if card == UNSEEN else card for card in self.order)
        return self._replace(dealt=self.dealt & ~moved, talon=self.talon | moved, order=order)

    def board(self) -> Words:
        """The buffer that compiled code reads. The whole stock must be known, or guessed."""
        board = words(BOARD_WORDS)
        board[UP], board[DEALT], board[TALON] = self.up, self.dealt, self.talon
        board[CODE], board[WASTE] = (1 << len(self.order)) - 1, self.waste
        for place, card in enumerate(self.order):
            board[ORDER + place], board[WEIGHT + card] = card, 1 << place
        for column in self.columns:
            if column and column[-1] != UNSEEN:
                board[UNDER + column[-1]] = len(column) - 1
                board[BOTTOMS] |= (len(column) == 1) << column[-1]
        return board


def position_of(table: Table, draw: int) -> Position:
    """Any card of the table may be `??`, even one that a move has just turned face up."""
    order = tuple(NUMBER.get(card, UNSEEN) for card in table.waste + table.stock)
    talon = sum(1 << card for card in order if card != UNSEEN)
    up = shown_in_columns(table)
    columns = tuple(
        tuple(NUMBER.get(card, UNSEEN) for card in column.down + column.up[:1])
        for column in table.columns
    )
    placed = mask_of(tuple(card for column in table.columns for card in column.up[1:]))
    dealt = ALL & ~(home_of(table) | talon | placed)
    waste = aligned(len(table.waste), len(order)) if draw == 3 else 0
    return _settled(Position(draw, up, dealt, talon, waste, columns, order))


def home_of(table: Table) -> int:
    heights = zip(SUITS, table.foundations, strict=True)
    return sum(CLUBS << NUMBER["A" + suit] & (1 << 4 * height) - 1 for suit, height in heights)


def shown_in_columns(table: Table) -> int:
    return sum(1 << NUMBER[card] for _, up in table.columns for card in up if card in NUMBER)


def _settled(position: Position) -> Position:
    """Turns up each column's top card if it is known, and sends home what can come back."""
    up, dealt, columns = position.up, position.dealt, list(position.columns)
    for place, column in enumerate(columns):
        if column and column[-1] != UNSEEN:
            up |= 1 << column[-1]
            # A king alone on the bare table is no different from one that was moved there.
            if len(column) == 1 and 1 << column[0] & KINGS:
                dealt ^= 1 << column[0]
                columns[place] = ()
    up = settle(up, dealt, position.talon)
    return position._replace(up=up, dealt=dealt, columns=tuple(columns))
