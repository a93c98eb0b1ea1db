"""The look-ahead's buffers, and what can be read from them."""

from collections.abc import Iterator

import numpy as np

from foighne.coach.features import MOST_PATTERNS
from foighne.coach.lookahead import (
    GOAL_WORDS,
    LEAF,
    MOST_NODES,
    NODE,
    PARENT,
    STATUS,
    TURNING,
    grow_tree,
)
from foighne.coach.network import UNITS, load_weights
from foighne.solver.native import Words, words


class Tree:
    def __init__(self, draw: int) -> None:
        self._draw = draw
        self._nodes = words(MOST_NODES * NODE)
        self._values = np.empty(MOST_NODES, np.float32)
        self._scratch = words(GOAL_WORDS), words(MOST_PATTERNS), np.empty(UNITS, np.float32)
        self.size = 0

    def grow(self, board: Words, least: int, most: int) -> float:
        """Searches afresh from a board, and returns the value of the best line."""
        weights, nodes = load_weights(self._draw), self._nodes
        self.size = grow_tree(
            board, self._draw, weights, nodes, self._values, *self._scratch, least, most
        )
        return float(self._values[nodes[PARENT]]) if nodes[PARENT] >= 0 else 0.0

    def node(self, index: int) -> Words:
        return self._nodes[index * NODE : (index + 1) * NODE]

    def reveals(self) -> Iterator[tuple[float, Words]]:
        """The nodes that turn up a card, with their values, best first."""
        for index in np.argsort(-self._values[: self.size], kind="stable").tolist():
            node = self.node(index)
            if node[STATUS] == LEAF and node[TURNING]:
                yield float(self._values[index]), node
