"""Makes a winning plan short, and sensible to a person.

The search takes talon cards in any order, as if turning were free, and moves whatever it can. Here
every real move counts, turns and hops included. Simulated annealing shifts, drops and adds steps,
and keeps a change only if the plan still wins.
"""

import math

from foighne.solver.masks import (
    ALL,
    FIRST_TWINS,
    KINGS,
    children,
    either_twin,
    lowest,
    members,
    next_home,
    number_of,
    parents,
    with_room,
)
from foighne.solver.native import COMPILED, Words, compiled, count, inlined, next_random, words
from foighne.solver.position import (
    BENEATH,
    BOTTOMS,
    CODE,
    DEALT,
    ON_SECOND_TWIN,
    TALON,
    TALON_PLACES,
    UP,
    WASTE,
    WEIGHT,
)
from foighne.solver.steps import HOME, ONTO_SECOND, step_of

# Changes tried for each step of a plan. Plain Python is some hundred times slower.
EFFORT = 1000 if COMPILED else 20
# The starting temperature: a plan longer by this many moves is accepted with probability 1/e.
TEMPERATURE = 0.6

# The history has a row for the table before each step: a position's words, and the moves so far.
_MOVES, _ROW = 7, 8
_FAILS = 1 << 30
_SPARE_STEPS = 32


def shorten(position: Words, draw: int, steps: list[int]) -> list[int]:
    capacity = len(steps) + _SPARE_STEPS
    plan, trial, best = words(capacity), words(capacity), words(capacity)
    history = words((capacity + 1) * _ROW)
    for index, step in enumerate(steps):
        plan[index] = step
    history[:_MOVES] = position[:_MOVES]
    size = _anneal(position, draw, plan, len(steps), trial, best, history, EFFORT * len(steps))
    _put_obvious_moves_first(position, draw, best, size, trial, history)
    return list(best[:size])


@inlined
def _turns(waste: int, size: int, wanted: int, draw: int) -> int:
    """How often to turn a talon until its waste has `wanted` cards."""
    ahead, whole = wanted - waste, wanted == size
    if draw == 1:
        return ahead if ahead >= 0 else size + ahead + 1
    if ahead >= 0 and (whole or ahead % 3 == 0):
        return (ahead + 2) // 3
    return (size - waste + 2) // 3 + 1 + wanted // 3 if wanted % 3 == 0 else _FAILS


@inlined
def _lying_on(parent: int, placed: int, second: int) -> int:
    """The card on a parent, if any."""
    return (
        placed
        & children(members(either_twin(parent)))
        & (~second if parent & FIRST_TWINS else second)
    )


@compiled
def _replay(
    position: Words, draw: int, plan: Words, start: int, size: int, history: Words, record: int
) -> int:
    """The real moves in a plan that is unchanged before `start`, or _FAILS if it does not win."""
    row = start * _ROW
    up, dealt, talon = history[row + UP], history[row + DEALT], history[row + TALON]
    code, waste = history[row + CODE], history[row + WASTE]
    second, moves = history[row + ON_SECOND_TWIN], history[row + _MOVES]
    for index in range(start, size):
        number, place = plan[index] >> 2, plan[index] & 3
        card, placed, home = 1 << number, up & ~dealt, ALL & ~(up | dealt | talon)
        if card & dealt & ~up:
            return _FAILS
        if place == HOME:
            if not card & next_home(home) & (talon | with_room(up, placed)):
                return _FAILS
            hopper = _lying_on(card, placed, second)
            second ^= hopper
            moves += count(hopper)
            up &= ~card
        elif card & placed or card << 4 & home:
            return _FAILS
        elif card & KINGS:
            if count(up & (dealt | KINGS)) == 7:
                return _FAILS
            up |= card
        else:
            pair = parents(either_twin(card))
            first_free = pair & up and not _lying_on(pair, placed, second)
            second_free = pair << 1 & up and not _lying_on(pair << 1, placed, second)
            if second_free and (place == ONTO_SECOND or not first_free):
                second |= card
            elif first_free:
                second &= ~card
            else:
                return _FAILS
            up |= card
        moves += 1
        if card & talon:
            wanted = count(code & position[WEIGHT + number] - 1) + 1
            moves += _turns(waste, count(code & TALON_PLACES), wanted, draw)
            if moves >= _FAILS:
                return _FAILS
            code -= position[WEIGHT + number]
            waste = wanted - 1
        elif card & dealt:
            up |= position[BENEATH + number]
        dealt &= ~card
        talon &= ~card
        if record:
            row += _ROW
            history[row + UP], history[row + DEALT], history[row + TALON] = up, dealt, talon
            history[row + CODE], history[row + WASTE] = code, waste
            history[row + ON_SECOND_TWIN], history[row + _MOVES] = second, moves
    return _FAILS if up | dealt | talon else moves


@inlined
def _copy(source: Words, start: int, end: int, target: Words, to: int) -> int:
    """Returns where the copy ends."""
    for index in range(end - start):
        target[to + index] = source[start + index]
    return to + end - start


@inlined
def _swap(plan: Words, start: int, middle: int, end: int, size: int, trial: Words) -> None:
    """Writes the plan with two neighbouring stretches changing places."""
    _copy(plan, start, middle, trial, _copy(plan, middle, end, trial, start))
    _copy(plan, end, size, trial, end)


@inlined
def _mutate(plan: Words, size: int, start: int, trial: Words, history: Words, rng: int) -> int:
    """Writes a plan that differs from `start` on, and returns its size."""
    kind, bits = rng & 15, rng >> 4
    if kind < 11:  # a few steps come sooner, or later
        few, many = (
            1 + (bits & 3) * (bits >> 2 & 1),
            1 + (bits >> 4) % (8 if kind < 5 else 40),
        )
        end = min(start + few + many, size)
        middle = min(start + few, end) if bits & 8 else max(end - few, start)
        _swap(plan, start, middle, end, size, trial)
        return size
    if kind < 13:  # a step is dropped, perhaps with the one that undoes it
        undoing = start + 1 if bits & 1 else size
        while undoing < size and plan[undoing] >> 2 != plan[start] >> 2:
            undoing += 1
        end = _copy(plan, start + 1, undoing, trial, start)
        return _copy(plan, min(undoing + 1, size), size, trial, end)
    if kind < 15 and size < len(plan):  # a card goes onto a column sooner than it went anywhere
        row = start * _ROW
        up, dealt = history[row + UP], history[row + DEALT]
        cards = (history[row + TALON] | up & dealt) & (children(with_room(up, up & ~dealt)) | KINGS)
        if cards:
            for _ in range((bits >> 1) % count(cards)):
                cards &= cards - 1
            number = number_of(lowest(cards))
            trial[start] = step_of(number, bits & 1)
            later = start
            while plan[later] >> 2 != number:
                later += 1
            end = _copy(plan, start, later, trial, start + 1)
            return _copy(plan, later + (plan[later] & 3 != HOME), size, trial, end)
    _copy(plan, start, size, trial, start)  # a card takes the other twin
    if plan[start] & 3 != HOME:
        trial[start] ^= 1
    return size


@compiled
def _anneal(
    position: Words,
    draw: int,
    plan: Words,
    size: int,
    trial: Words,
    best: Words,
    history: Words,
    rounds: int,
) -> int:
    """Writes the best plan found, and returns its size."""
    fewest = moves = _replay(position, draw, plan, 0, size, history, 1)
    best_size = _copy(plan, 0, size, best, 0)
    rng = 1
    for left in range(rounds, 0, -1):
        rng = next_random(rng)
        start = rng % size
        rng = next_random(rng)
        tried_size = _mutate(plan, size, start, trial, history, rng)
        tried = _replay(position, draw, trial, start, tried_size, history, 0)
        if tried == _FAILS:
            continue
        rng = next_random(rng)
        # A longer plan is taken now and then, less often as time runs out.
        if tried <= moves or tried - moves < -math.log(rng / 2**31) * TEMPERATURE * left / rounds:
            size = _copy(trial, start, tried_size, plan, start)
            moves = _replay(position, draw, plan, start, size, history, 1)
            if moves < fewest:
                fewest, best_size = moves, _copy(plan, 0, size, best, 0)
    return best_size


@compiled
def _put_obvious_moves_first(
    position: Words, draw: int, plan: Words, size: int, trial: Words, history: Words
) -> None:
    """A person sends a card home, or turns one up, before turning the stock. Do so where free."""
    moves = _replay(position, draw, plan, 0, size, history, 1)
    for index in range(size):
        turns_up = history[index * _ROW + DEALT] & ~position[BOTTOMS] & 1 << (plan[index] >> 2)
        if plan[index] & 3 != HOME and not turns_up:
            continue
        for start in range(index):
            if history[start * _ROW + TALON] & 1 << (plan[start] >> 2):
                _swap(plan, start, index, index + 1, size, trial)
                if _replay(position, draw, trial, start, size, history, 0) <= moves:
                    _copy(trial, start, size, plan, start)
                    moves = _replay(position, draw, plan, start, size, history, 1)
                    break
