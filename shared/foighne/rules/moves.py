"""Reading moves, checking them, making them and taking them back."""

from typing import TypeAlias

from foighne.rules.cards import DECK, KING, RANK, SUIT, Card, Cards, card_at
from foighne.rules.table import Column, Table, fits_home, wanted_by

# "s" turns the stock, "7H>f" goes home, "7H>3" goes to a column, "7H" asks for its best place.
Move: TypeAlias = str
TURN = "s"

# A place is a column, 0 to 6, or one of these.
HOME, WASTE, STOCK = 7, 8, 9
_MOVES_OF = {card: tuple(card + ">" + place for place in "1234567f") for card in DECK}
_SPELLINGS = {move.upper(): move for card in DECK for move in _MOVES_OF[card] + (card, TURN)}
PARTS = {move: (card, place) for card in DECK for place, move in enumerate(_MOVES_OF[card])}


class UnreadableMove(ValueError):
    """The text is not a move at all."""


class IllegalMove(ValueError):
    """The rules forbid this now.

    `reason` is a stable word for programs. Neither it nor the message names a card, so a refusal
    tells nothing about what lies face down.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return _REASONS[self.reason]


_REASONS = {
    "not_free": "That card is not free to move.",
    "not_next": "That card is not the next for its foundation.",
    "no_fit": "A column builds down in alternating colours.",
    "kings_only": "Only a king fills an empty column.",
    "no_place": "That card has nowhere to go.",
    "nothing_to_turn": "The stock and the waste are both empty.",
    "no_passes_left": "The rules of this game allow no more passes through the stock.",
    "nothing_to_undo": "There is nothing to undo.",
    "nothing_to_redo": "There is nothing to redo.",
    "cannot_finish": "The game cannot be finished automatically yet.",
}


def read_move(text: str) -> Move:
    """A move in its one standard spelling.

    >>> read_move(" 10h > F")
    'TH>f'
    """
    move = _SPELLINGS.get(text) or _SPELLINGS.get("".join(text.split()).upper().replace("10", "T"))
    if move is None:
        raise UnreadableMove(
            "A move is s, a card, or a card then > then f or a column from 1 to 7. "
            "A card is a rank (A, 2-10, J, Q, K) then a suit (C, D, H, S)."
        )
    return move


def move_to(card: Card, place: int) -> Move:
    return _MOVES_OF[card][place]


def locate(table: Table, card: Card) -> tuple[int, Cards]:
    """Where a card that may be picked up lies, and the cards that come with it."""
    if table.waste and table.waste[-1] == card:
        return WASTE, (card,)
    for place, column in enumerate(table.columns):
        if card in column.up:
            return place, column.up[column.up.index(card) :]
    if table.foundations[SUIT[card]] == RANK[card]:
        return HOME, (card,)
    raise IllegalMove("not_free")


def best_place(table: Table, card: Card) -> Move:
    """The move that a tap on this card makes: home, else the next column that it fits."""
    source, run = locate(table, card)
    if len(run) == 1 and fits_home(table, card):
        return move_to(card, HOME)
    in_column = source < HOME
    if not (in_column and RANK[card] == KING and not table.columns[source].down):
        for offset in range(7):
            place = (source + 1 + offset) % 7 if in_column else offset
            if card in wanted_by(table.columns[place]):
                return move_to(card, place)
    raise IllegalMove("no_place")


def legal_moves(table: Table) -> list[Move]:
    """Every move that the rules allow. Unknown cards have none."""
    tops = list(table.waste[-1:]) + [column.up[-1] for column in table.columns if column.up]
    moves = [move_to(card, HOME) for card in tops if fits_home(table, card)]
    free = list(table.waste[-1:])
    free += [card_at(suit, height) for suit, height in enumerate(table.foundations) if height]
    for column in table.columns:
        free.extend(column.up)
    for place, column in enumerate(table.columns):
        moves += [move_to(card, place) for card in wanted_by(column) if card in free]
    if table.stock or table.waste:
        moves.append(TURN)
    return moves


def play(table: Table, move: Move, draw: int) -> Table:
    """The table after a move in standard spelling. Raises IllegalMove."""
    if move == TURN:
        return turn(table, draw)
    card, target = PARTS[move if move in PARTS else best_place(table, move)]
    source, run = locate(table, card)
    check_fit(table, run, target)
    return carry(table, run, source, target)


def turn(table: Table, draw: int) -> Table:
    stock, waste, foundations, columns = table
    if stock:
        return Table(stock[draw:], waste + stock[:draw], foundations, columns)
    if waste:
        return Table(waste, (), foundations, columns)
    raise IllegalMove("nothing_to_turn")


def check_fit(table: Table, run: Cards, target: int) -> None:
    if target == HOME:
        if not fits_home(table, run[0]):
            raise IllegalMove("not_next")
        if len(run) > 1:
            raise IllegalMove("not_free")
    elif run[0] not in wanted_by(table.columns[target]):
        raise IllegalMove("no_fit" if table.columns[target].up else "kings_only")


def carry(table: Table, run: Cards, source: int, target: int, cover: bool = False) -> Table:
    """Moves a run with no check. For undo, `cover` first turns the target's card face down."""
    stock, waste, foundations, columns = table
    piles = list(columns)
    if source == WASTE:
        waste = waste[:-1]
    elif source != HOME:
        down, up = piles[source]
        up = up[: -len(run)]
        piles[source] = Column(down, up) if up else Column(down[:-1], down[-1:])
    if target == WASTE:
        waste += run
    elif target != HOME:
        down, up = piles[target]
        piles[target] = Column(down + up, run) if cover else Column(down, up + run)
    if HOME in (source, target):
        heights = list(foundations)
        heights[SUIT[run[0]]] += 1 if target == HOME else -1
        foundations = tuple(heights)
    return Table(stock, waste, foundations, tuple(piles))
