"""Plans: the cards to move and where to, without turns of the stock or hops between twins.

A step is a card's number and one of three places. Where the card comes from follows from the
table, so steps can be reordered, dropped and added without rewriting the others.
"""

from foighne import rules
from foighne.rules.moves import HOME as FOUNDATION
from foighne.rules.moves import locate, move_to
from foighne.rules.table import wanted_by
from foighne.solver.masks import CARDS, NUMBER
from foighne.solver.native import inlined

# Onto a column, and onto which twin if both are uncovered; or home.
ONTO_FIRST, ONTO_SECOND, HOME = range(3)


@inlined
def step_of(number: int, place: int) -> int:
    return number << 2 | place


def spell_out(table: rules.Table, draw: int, plan: list[int]) -> tuple[rules.Move, ...]:
    """A plan as real moves, each one checked by the rules."""
    moves: list[rules.Move] = []

    def play(move: rules.Move) -> None:
        nonlocal table
        table = rules.play(table, move, draw)
        moves.append(move)

    for step in plan:
        card, place = CARDS[step >> 2], step & 3
        for _ in range(2 * len(table.stock + table.waste)):
            if card not in table.stock + table.waste[:-1]:
                break
            play(rules.TURN)
        if place == HOME:
            for child in locate(table, card)[1][1:2]:
                play(_onto_column(table, child, ONTO_FIRST))
            play(move_to(card, FOUNDATION))
        else:
            play(_onto_column(table, card, place))
    if not rules.is_won(table):
        raise AssertionError("the solver's plan does not win")
    return tuple(moves)


def _onto_column(table: rules.Table, card: rules.Card, twin: int) -> rules.Move:
    _, place = min(
        (bool(column.up) and NUMBER[column.up[-1]] & 1 != twin, place)
        for place, column in enumerate(table.columns)
        if card in wanted_by(column)
    )
    return move_to(card, place)
