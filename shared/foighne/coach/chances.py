"""The chance of winning from a position, by the cards that have been seen.

Two estimates are combined. The network's knows what it costs to play without seeing, but misses
traps that lie many moves ahead. The solver's, on random layouts of the unseen cards, finds those
traps, but is too hopeful, since in each layout it sees every card.
"""

from functools import lru_cache
from itertools import islice
from random import Random

from foighne.coach.lookahead import turn_up
from foighne.coach.position import UNSEEN, Position
from foighne.coach.sampling import share_won
from foighne.coach.tree import Tree
from foighne.solver.masks import numbers
from foighne.solver.native import COMPILED
from foighne.solver.position import DEALT, TALON, UP, WASTE

# The least and the most nodes of a look-ahead: from a position, and after a card turns up.
WIDE = (100, 300) if COMPILED else (1, 12)
NARROW = (12, 60) if COMPILED else (1, 2)
# How many of the best ways to turn up a card are followed through each card that it could be.
REVEALS = 2 if COMPILED else 0
REVEAL_MARGIN = 0.03
SAMPLES = 32 if COMPILED else 4
SAMPLE_STATES = 200
# With no unseen card there is only one layout, which is searched for longer.
CERTAIN_STATES = 50_000 if COMPILED else 2_000
STOCK_GUESSES = 24 if COMPILED else 2
CACHED = 2048
SHARE = 0.3


@lru_cache(CACHED)
def glance(position: Position) -> float:
    """The network's estimate, after looking ahead as far as the next card that turns up."""
    if position.turning:
        return _over_next_card(position)
    return Tree(position.draw).grow(position.board(), *NARROW)


@lru_cache(CACHED)
def foresee(position: Position) -> float:
    """The network's estimate, after looking past the next card that turns up."""
    if position.turning:
        return _over_next_card(position)
    tree = Tree(position.draw)
    best = tree.grow(position.board(), *WIDE)
    reveals = [
        position.after(node[UP], node[DEALT], node[TALON], node[WASTE])
        for value, node in islice(tree.reveals(), REVEALS)
        if value >= best - REVEAL_MARGIN
    ]
    return max(map(foresee, reveals), default=best)


@lru_cache(CACHED)
def _over_next_card(position: Position) -> float:
    tree, start, turning = Tree(position.draw), position.board(), position.turning
    board = position.board()
    cards = numbers(position.unseen)
    total = 0.0
    for card in cards:
        board[:] = start
        turn_up(board, 1 << card, turning)
        total += tree.grow(board, *NARROW)
    return total / len(cards)


@lru_cache(CACHED)
def chance(position: Position, effort: int = 1) -> float:
    """The best estimate. More `effort` takes that many times the samples, and different ones."""
    if UNSEEN in position.order:
        return sum(guessed_chances(position, effort)) / (STOCK_GUESSES * effort)
    unseen = position.unseen.bit_count()
    if unseen <= 1:
        return share_won(position, 1, CERTAIN_STATES, 1)
    samples = SAMPLES * effort
    sampled = share_won(position, samples, SAMPLE_STATES, _seed(position, effort))
    return _combine(foresee(position), (sampled * samples + 0.5) / (samples + 0.5), unseen)


def guessed_chances(position: Position, effort: int) -> list[float]:
    """The chance for each of several guesses at the unseen part of the stock."""
    random = Random(effort)
    guesses = (position.with_stock_guessed(random) for _ in range(STOCK_GUESSES * effort))
    return [_rough(guess) for guess in guesses]


def _rough(position: Position) -> float:
    return glance(position)


def _combine(foreseen: float, sampled: float, unseen: int) -> float:
    share = max(SHARE, 2 / (unseen + 1))
    return float(foreseen ** (1 - share) * sampled**share)


def _seed(position: Position, effort: int) -> int:
    """Depends on which cards are unseen, which the player knows, and never on where they lie."""
    return Random(position.unseen + effort).randrange(1, 2**31 - 1)
