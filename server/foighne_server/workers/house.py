"""A house bot's game, which the coach plays in a worker."""

import time
from random import Random

from foighne import rules
from foighne.coach import bots

# A duel is waiting to start, so a slower game is not worth having.
MOST_SECONDS = 1.5


def play_as_house(seed: str, draw: int, rashness: float, budget: int, seconds: float) -> list[str]:
    """The moves of a player who sees no hidden card, and is sometimes rash. Raises TimeoutError."""
    deadline = time.monotonic() + min(seconds, MOST_SECONDS)
    random, careful = Random(seed), bots.fair_bot()

    def choose(table: rules.Table, draw: int) -> str | None:
        if time.monotonic() > deadline:
            return None
        obvious = bots.greedy(table, draw)
        is_rash = obvious not in (None, rules.TURN) and random.random() < rashness
        return obvious if is_rash else careful(table, draw)

    moves = bots.play_deal(choose, rules.deal(seed), draw).moves
    if time.monotonic() > deadline:
        raise TimeoutError
    return list(moves)
