"""Deals the unseen cards at random, and counts how often the solver then wins quickly."""

from foighne.coach.position import UNSEEN, Position
from foighne.solver.masks import lowest, number_of
from foighne.solver.native import Words, compiled, count, inlined, next_random, words
from foighne.solver.position import BENEATH, BOTTOMS, CODE, TALON_BITS, TALON_PLACES, UP, WEIGHT
from foighne.solver.search import (
    DEPTH,
    GOAL,
    MAX_DEPTH,
    PENDING_WORDS,
    ROW,
    STATES,
    TOP,
    WON,
    explore,
)

# In a layout, this follows the cards of each column.
_END = -2


def count_wins(position: Position, samples: int, states: int, seed: int) -> int:
    """A sample that is not won within `states` counts as lost.

    With one seed, positions that have the same unseen cards get the same samples, so that luck
    largely cancels out when they are compared.
    """
    buffers = (
        words(MAX_DEPTH * ROW),
        words(PENDING_WORDS),
        words(2 << states.bit_length()),
        words(4),
    )
    arguments = position.board(), position.draw, _layout(position), position.unseen
    return _solve_samples(*arguments, *buffers, samples, states, seed)


def solver_position(position: Position) -> Words:
    """A position with at most one unseen card, as the solver takes it."""
    board = position.board()
    _lay_out(board, _layout(position), position.unseen, 1)
    return board


def _layout(position: Position) -> Words:
    cards = [card for column in position.columns for card in (*column, _END)]
    layout = words(len(cards))
    for index, card in enumerate(cards):
        layout[index] = card
    return layout


@inlined
def pick(cards: int, rng: int) -> int:
    """One of the cards, at random."""
    for _ in range(rng % count(cards)):
        cards &= cards - 1
    return lowest(cards)


@inlined
def _lay_out(board: Words, layout: Words, unseen: int, rng: int) -> int:
    """Completes a board as `solver.position.encode` would, and returns the next `rng`."""
    board[CODE] &= TALON_PLACES
    board[BOTTOMS] = beneath = size = 0
    weight = 1 << TALON_BITS
    for number in layout:
        if number == _END:
            board[UP] |= beneath
            weight *= size + 1
            beneath = size = 0
            continue
        if number == UNSEEN:
            rng = next_random(rng)
            card = pick(unseen, rng)
            unseen ^= card
        else:
            card = 1 << number
        board[BENEATH + number_of(card)], board[WEIGHT + number_of(card)] = beneath, weight
        board[CODE] += weight
        board[BOTTOMS] |= 0 if beneath else card
        beneath, size = card, size + 1
    return rng


@compiled
def _solve_samples(
    board: Words,
    draw: int,
    layout: Words,
    unseen: int,
    path: Words,
    pending: Words,
    seen: Words,
    saved: Words,
    samples: int,
    states: int,
    rng: int,
) -> int:
    wins, up = 0, board[UP]
    for _ in range(samples):
        board[UP] = up
        rng = _lay_out(board, layout, unseen, rng)
        for word in range(GOAL):
            path[word] = board[word]
        for slot in range(len(seen)):
            seen[slot] = 0
        pending[0] = pending[1] = saved[DEPTH] = saved[STATES] = 0
        saved[TOP] = 2
        wins += explore(board, draw, path, pending, seen, saved, states) == WON
    return wins
