"""The two questions that the solver answers."""

import math
import time
from collections.abc import Iterable
from typing import NamedTuple

from foighne import rules
from foighne.protocol.views import Verdict
from foighne.solver.checks import check_question

DEFAULT_BUDGET = 5_000_000
# The most memory that a search takes for each state of its budget, beyond a fixed few megabytes.
BYTES_PER_STATE = 40


class Solution(NamedTuple):
    """`moves` win the game where it is winnable. `states` is how much of the budget was spent."""

    verdict: Verdict
    moves: tuple[rules.Move, ...]
    states: int


class Review(NamedTuple):
    """The verdicts on the first and last positions of a line of play, and where it went wrong.

    `winnable_at` is the number of moves at the last position known to be winnable, and `line` wins
    from there. `lost_at` is one more, and is set only where that position is proved lost.
    """

    start: Verdict
    end: Verdict
    winnable_at: int | None
    lost_at: int | None
    line: tuple[rules.Move, ...]


def solve(
    table: rules.Table, draw: int, *, budget: int = DEFAULT_BUDGET, seconds: float = math.inf
) -> Solution:
    """Finds a short win from any position, or proves that there is none.

    The verdict is `unknown` if neither is done within `budget` states and `seconds` of searching.
    With no limit of time, the same question always gets the same answer. Raises ValueError if the
    table has an unknown card or could not arise in a game.
    """
    check_question(table, draw, budget, seconds)
    from foighne.solver import position, strategy

    found = strategy.decide(position.encode(table), draw, budget, time.monotonic() + seconds)
    return Solution(found.verdict, strategy.short_line(table, draw, found.plan), found.states)


def review(
    table: rules.Table,
    draw: int,
    moves: Iterable[rules.Move],
    *,
    budget: int = DEFAULT_BUDGET,
    seconds: float = math.inf,
) -> Review:
    """Finds the move that lost a game played from `table`.

    Once a position is lost so are all later ones, so a few are enough to look at. Each of them has
    the whole `budget`; `seconds` is for all together. Raises ValueError as `solve` does, or naming
    the first move that cannot be played.
    """
    check_question(table, draw, budget, seconds)
    tables = play_through(table, draw, moves)
    from foighne.solver import position, strategy

    deadline = time.monotonic() + seconds
    found: dict[int, strategy.Decision] = {}

    def verdict_at(at: int) -> Verdict:
        if at not in found:
            # Half of the time left, so that one hard position leaves some for the others.
            halfway = (time.monotonic() + deadline) / 2
            found[at] = strategy.decide(position.encode(tables[at]), draw, budget, halfway)
        return found[at].verdict

    good, bad = -1, len(tables) - 1
    end = verdict_at(bad)
    if end == "winnable":
        good, bad = bad, bad + 1
    elif verdict_at(0) == "unwinnable":
        return Review("unwinnable", "unwinnable", None, None, ())
    # Even a start that is too hard to decide may have led to a position that is known to win.
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if verdict_at(middle) == "winnable" else (good, middle)

    lost = {at for at, decision in found.items() if decision.verdict == "unwinnable"}
    if lost:
        end = "unwinnable"
    if good < 0:
        return Review("unknown", end, None, None, ())
    line = strategy.short_line(tables[good], draw, found[good].plan)
    return Review("winnable", end, good, bad if bad in lost else None, line)


def play_through(table: rules.Table, draw: int, moves: Iterable[rules.Move]) -> list[rules.Table]:
    tables = [table]
    for number, move in enumerate(moves, 1):
        try:
            tables.append(rules.play(tables[-1], rules.read_move(move), draw))
        except (rules.UnreadableMove, rules.IllegalMove) as error:
            raise ValueError(f"Move {number}, {move!r}, cannot be played. {error}") from error
    return tables
