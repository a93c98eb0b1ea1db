"""How a budget is shared between searches."""

import time
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from foighne.protocol.views import Verdict
from foighne.rules import Move, Table
from foighne.solver.attempt import Attempt
from foighne.solver.native import COMPILED, Words
from foighne.solver.position import encode
from foighne.solver.search import LOST, PAUSED, WON
from foighne.solver.shorten import shorten
from foighne.solver.steps import spell_out

# States searched between checks of the deadline. Ctrl-C is noticed only then, too.
SLICE = 50_000 if COMPILED else 1000


class Decision(NamedTuple):
    verdict: Verdict
    plan: list[int]
    states: int


def decide(position: Words, draw: int, budget: int, deadline: float) -> Decision:
    states = 0
    for attempt, share in _attempts(position, draw):
        before = attempt.states
        outcome = attempt.advance(min(share, SLICE, budget - states))
        states += attempt.states - before
        if outcome == LOST:
            return Decision("unwinnable", [], states)
        if outcome == WON and attempt.draw == draw:
            return Decision("winnable", attempt.plan(), states)
        if states >= budget or time.monotonic() >= deadline:
            break
    return Decision("unknown", [], states)


def short_line(table: Table, draw: int, plan: list[int]) -> tuple[Move, ...]:
    return spell_out(table, draw, shorten(encode(table), draw, plan)) if plan else ()


def _attempts(position: Words, draw: int) -> Iterator[tuple[Attempt, int]]:
    """Searches in turn, each with how many states it may add."""
    complete = Attempt(position, draw)
    yield complete, 1000
    # Draw 1 reaches every card that draw 3 does, and is far quicker to search. So what is lost
    # there is lost here, which accounts for most of the losses that are slow to prove.
    easier = Attempt(position, 1) if draw == 3 else None
    for turn in count(1):
        if easier and easier.outcome == PAUSED:
            yield easier, 4000
        # One early mistake can hide a win behind millions of states; a fresh start avoids it.
        yield Attempt(position, draw, rng=turn), 1000
        yield complete, 1000 * turn
        if complete.outcome != PAUSED:
            return
