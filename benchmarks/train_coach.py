"""Trains the fair player's network by self-play, and writes its weights into the package.

Run as `python -m benchmarks.train_coach DRAW [--games N]`. The deals are shuffled here, so no
numbered deal is ever trained on.

Each position that the look-ahead expands learns the value of its best line (TreeStrap, by Veness,
Silver, Uther and Blair). Those on the line that was played learn how the game went on, by TD(λ).
"""

import argparse
import math
import time

import numpy as np

from foighne.coach.features import BOARD_WORDS, MOST_PATTERNS, ORDER
from foighne.coach.lookahead import (
    EXPANDED,
    GOAL_WORDS,
    MOST_NODES,
    NODE,
    PARENT,
    STATUS,
    TURNING,
    grow_tree,
    patterns_at,
    turn_up,
)
from foighne.coach.network import (
    OUTPUT,
    PRECISION,
    UNITS,
    WEIGHTS,
    add_row,
    load_weights,
    predict,
    weights_file,
)
from foighne.coach.sampling import pick
from foighne.solver.masks import ALL
from foighne.solver.native import Floats, Words, compiled, count, inlined, next_random, words
from foighne.solver.position import CODE, DEALT, TALON, TALON_PLACES, UP, WEIGHT
from foighne.solver.search import GOAL

BATCH = 20_000
FIRST_RATE, LAST_RATE = 0.004, 0.0001
LAMBDA = 0.6
# The least and the most nodes of a look-ahead, and about how many of them are learnt from.
NODES, LEARNT = (12, 80), 16
# One decision in this many is made at random, so that the network also meets badly played games.
EXPLORE = 25
# A game's examples: how many patterns each has, then the patterns.
EXAMPLE = MOST_PATTERNS + 1
# A game still going after this many decisions counts as lost.
MOST_DECISIONS = 60


@inlined
def _deal(board: Words, rng: int) -> int:
    for word in range(BOARD_WORDS):
        board[word] = 0
    board[DEALT], board[CODE] = ALL, TALON_PLACES
    for place in range(24):
        rng = next_random(rng)
        card = pick(board[DEALT], rng)
        board[DEALT] ^= card
        board[TALON] |= card
        board[ORDER + place], board[WEIGHT + count(card - 1)] = count(card - 1), 1 << place
    for size in range(1, 8):
        rng = next_random(rng)
        turn_up(board, pick(board[DEALT] & ~board[UP], rng), size)
    return rng


@inlined
def _learn(
    weights: Floats, rows: Words, size: int, units: Floats, target: float, rate: float
) -> None:
    """One step of gradient descent on the cross-entropy."""
    error = rate * (target - predict(weights, rows, size, units))
    for unit in range(UNITS):
        active = max(float(units[unit]), 0.0)
        # A little gradient reaches an inactive unit too, so that none stays dead.
        units[unit] = error * weights[OUTPUT + unit] * (1.0 if active else 0.02)
        weights[OUTPUT + unit] += 0.1 * error * active
    for index in range(size):
        add_row(weights, rows[index] * UNITS, units, 0)


@compiled
def _play_and_learn(
    draw: int,
    weights: Floats,
    board: Words,
    tree: Words,
    values: Floats,
    pending: Words,
    rows: Words,
    units: Floats,
    examples: Words,
    targets: Floats,
    games: int,
    rate_ppm: int,
    rng: int,
) -> int:
    """Returns how many of the games it won."""
    wins, rate = 0, rate_ppm / 1e6
    for _ in range(games):
        rng = _deal(board, rng)
        stored, outcome = 0, 0.0
        for _decision in range(MOST_DECISIONS):
            size = grow_tree(
                board, draw, weights, tree, values, pending, rows, units, NODES[0], NODES[1]
            )
            best = tree[PARENT]
            best_value = values[best] if best >= 0 else 0.0
            for node in range(size):
                if tree[node * NODE + STATUS] == EXPANDED:
                    values[node] = 0
            for node in range(size - 1, 0, -1):
                parent = tree[node * NODE + PARENT]
                values[parent] = max(values[parent], values[node])
            for node in range(size):
                rng = next_random(rng)
                if tree[node * NODE + STATUS] == EXPANDED and rng % size < LEARNT:
                    patterns = patterns_at(board, draw, tree, node, rows)
                    _learn(weights, rows, patterns, units, values[node], rate / 2)
            if best < 0:
                break
            rng = next_random(rng)
            exploring = size > 1 and rng % EXPLORE == 0
            if exploring:
                best = 1 + rng // EXPLORE % (size - 1)
            row = best * NODE
            if not tree[row + UP] | tree[row + DEALT] | tree[row + TALON]:
                outcome = 1.0
                break
            example = examples[stored * EXAMPLE :]
            example[0] = patterns_at(board, draw, tree, best, example[1:])
            # A negative target marks where the game left its best line.
            targets[stored] = -best_value - 1e-9 if exploring else best_value
            stored += 1
            for word in range(GOAL):
                board[word] = tree[row + word]
            if tree[row + TURNING]:
                rng = next_random(rng)
                turn_up(board, pick(board[DEALT] & ~board[UP], rng), tree[row + TURNING])
        wins += int(outcome)
        for index in range(stored - 1, -1, -1):
            example = examples[index * EXAMPLE :]
            _learn(weights, example[1:], example[0], units, outcome, rate)
            value = float(targets[index])
            outcome = -value if value < 0 else LAMBDA * outcome + (1 - LAMBDA) * value
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("draw", type=int, choices=(1, 3))
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--rate", type=float, default=FIRST_RATE, help="the first learning rate")
    options = parser.parse_args()
    random = np.random.default_rng([options.draw, options.games])
    first = random.normal(0, 0.03, WEIGHTS).astype(np.float32)
    first[OUTPUT:] = np.resize([0.4, -0.4], UNITS)
    weights = load_weights(options.draw).copy() if options.resume else first.copy()
    buffers = (
        words(BOARD_WORDS),
        words(MOST_NODES * NODE),
        np.zeros(MOST_NODES, np.float32),
        words(GOAL_WORDS),
        words(MOST_PATTERNS),
        np.zeros(UNITS, np.float32),
        words(MOST_DECISIONS * EXAMPLE),
        np.zeros(MOST_DECISIONS, np.float32),
    )
    batches = math.ceil(options.games / BATCH)
    for batch in range(batches):
        rate = LAST_RATE + (options.rate - LAST_RATE) * (1 - (batch + 1) / batches)
        rng = int(random.integers(1, 2**31 - 1))
        wins = _play_and_learn(options.draw, weights, *buffers, BATCH, int(rate * 1e6), rng)
        print(f"{time.process_time():.0f} s: won {wins / BATCH:.1%} of a batch", flush=True)
        # Patterns that cannot occur still have their random weights, which would not compress.
        stored = np.where(weights == first, 0, np.round(weights / PRECISION)).astype(np.int16)
        np.savez_compressed(weights_file(options.draw), weights=stored)


if __name__ == "__main__":
    main()
