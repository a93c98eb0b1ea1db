"""The chance of winning from a position, by the cards that have been seen.

Two estimates are combined. The network's knows what it costs to play without seeing, but misses
traps that lie many moves ahead. The solver's, on random layouts of the unseen cards, finds those
traps, but is too hopeful, since in each layout it sees every card.
"""

import math
from functools import lru_cache
from itertools import islice
from random import Random
from statistics import fmean

from foighne.coach.lookahead import turn_up
from foighne.coach.position import UNSEEN, Position
from foighne.coach.sampling import count_wins, solver_position
from foighne.coach.tree import Tree
from foighne.solver.masks import numbers
from foighne.solver.native import COMPILED
from foighne.solver.position import DEALT, TALON, UP, WASTE
from foighne.solver.strategy import decide

# The least and the most nodes of a look-ahead: from a position, and after a card turns up.
WIDE = (100, 300) if COMPILED else (1, 12)
NARROW = (12, 60) if COMPILED else (1, 2)
# How many of the best ways to turn up a card are followed through each card that it could be.
REVEALS = 2 if COMPILED else 0
REVEAL_MARGIN = 0.03
SAMPLES = 32 if COMPILED else 4
SAMPLE_STATES = 200
# With one unseen card or none there is only one layout, which is searched for longer.
CERTAIN_STATES = 50_000 if COMPILED else 2_000
STOCK_GUESSES = 24 if COMPILED else 2
# The solver's least weight in a geometric mean of the two estimates.
SAMPLES_WEIGHT = 0.3
# The player looks further ahead than it did in training, so its odds are this much better.
ODDS = {1: 1.05, 3: 1.2}
CACHED = 2048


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
    return max(map(glance, reveals), default=best)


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
        # Seeded alike for every position, so that two of them are compared on the same guesses.
        random = Random(effort)
        guesses = (position.with_stock_guessed(random) for _ in range(STOCK_GUESSES * effort))
        return _calibrated(fmean(map(glance, guesses)), position.draw)
    unseen = position.unseen.bit_count()
    if unseen <= 1:
        budget = CERTAIN_STATES * effort
        verdict = decide(solver_position(position), position.draw, budget, math.inf).verdict
        return foresee(position) if verdict == "unknown" else float(verdict == "winnable")
    # The seed depends on which cards are unseen, which the player knows, not on where they lie.
    seed = Random(position.unseen + effort).randrange(1, 2**31 - 1)
    samples = SAMPLES * effort
    # Half a win is added, since no win in a few samples does not prove that there is none.
    sampled = (count_wins(position, samples, SAMPLE_STATES, seed) + 0.5) / (samples + 0.5)
    # The fewer cards are unseen, the less the solver gains by seeing them.
    weight = max(SAMPLES_WEIGHT, 2 / (unseen + 1))
    return _calibrated(foresee(position) ** (1 - weight) * sampled**weight, position.draw)


def _calibrated(estimate: float, draw: int) -> float:
    raised = ODDS[draw] * estimate
    return raised / (raised + (1 - estimate))
