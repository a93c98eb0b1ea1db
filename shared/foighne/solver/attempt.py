"""One search that can be paused and resumed: its buffers, and the plan that it found."""

from foighne.solver import search
from foighne.solver.goals import TO_HOME
from foighne.solver.masks import ALL, number_of, numbers, suit_of
from foighne.solver.native import Words, count, words
from foighne.solver.position import DEALT, TALON, UP, WASTE
from foighne.solver.search import GOAL, PULLED, ROW
from foighne.solver.steps import HOME, ONTO_FIRST, step_of
from foighne.solver.visited import copy_keys

_FIRST_SLOTS = 1 << 12
_LARGE = 1 << 20


class Attempt:
    """An `rng` other than 0 seeds a shuffle of the order in which goals are tried."""

    def __init__(self, position: Words, draw: int, rng: int = 0) -> None:
        self._position = position
        self.draw = draw
        self.outcome = search.PAUSED
        self._path = words(search.MAX_DEPTH * ROW)
        self._path[:GOAL] = position[:GOAL]
        waste = search.aligned(position[WASTE], count(position[TALON]))
        self._path[WASTE] = waste if draw == 3 else 0
        # The first move has no card: it only settles the table.
        self._pending = words(search.PENDING_WORDS)
        self._saved = words(4)
        self._saved[search.TOP] = 2
        self._saved[search.RNG] = rng
        self._seen = words(_FIRST_SLOTS)

    @property
    def states(self) -> int:
        return self._saved[search.STATES]

    def advance(self, states: int) -> int:
        """Looks at up to this many more positions, and returns an outcome of `search`."""
        limit = self.states + states
        while True:
            if self.states >= self._capacity():
                larger = words(len(self._seen) * (4 if len(self._seen) < _LARGE else 2))
                copy_keys(self._seen, larger)
                self._seen = larger
            buffers = self._path, self._pending, self._seen, self._saved
            pause_at = min(limit, self._capacity())
            self.outcome = search.explore(self._position, self.draw, *buffers, pause_at)
            if self.outcome != search.PAUSED or self.states >= limit:
                return self.outcome

    def _capacity(self) -> int:
        return len(self._seen) * 5 // 8

    def plan(self) -> list[int]:
        """The steps of the win. Parents come down before children, and go home after them."""
        steps = []
        for depth in range(self._saved[search.DEPTH]):
            before, after = self._path[depth * ROW :], self._path[(depth + 1) * ROW :]
            card = after[GOAL] & ALL
            steps += [step_of(pulled, ONTO_FIRST) for pulled in reversed(numbers(after[PULLED]))]
            gone_home = _home(after) & ~(_home(before) & ~after[PULLED])
            if after[GOAL] & TO_HOME:
                first = gone_home & suit_of(card) & (card << 1) - 1
                steps += [step_of(number, HOME) for number in numbers(first)]
                gone_home ^= first
            elif card:
                steps.append(step_of(number_of(card), ONTO_FIRST))
            steps += [step_of(number, HOME) for number in numbers(gone_home)]
        return steps


def _home(row: Words) -> int:
    return ALL & ~(row[UP] | row[DEALT] | row[TALON])
