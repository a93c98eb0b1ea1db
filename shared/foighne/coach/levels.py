"""Levels: a deal is as easy as a careless player finds it.

The fair player splits the deals that the careless one hardly ever wins: Hard if it wins them.
"""

from itertools import pairwise

from foighne.coach.answers import Level
from foighne.coach.chances import glance
from foighne.coach.position import UNSEEN, position_of
from foighne.coach.sampling import pick
from foighne.coach.steps import steps_from
from foighne.rules import Table
from foighne.solver.masks import (
    ALL,
    KINGS,
    NUMBER,
    children,
    either_twin,
    members,
    next_home,
    number_of,
    parents,
)
from foighne.solver.native import Words, compiled, count, next_random, words
from foighne.solver.position import BENEATH, BOTTOMS, DEALT, UP, encode, mask_of
from foighne.solver.strategy import decide

# The careless player has this many tries at a deal, and wins at least so many at each level.
TRIES, EASY, MEDIUM = 40, 30, 2
# It overlooks its move, and turns the stock instead, one time in this many.
OVERLOOKS = 10


def grade(
    table: Table, draw: int, wanted: tuple[Level, ...], budget: int, deadline: float
) -> Level | None:
    """The deal's level if it is one of those wanted. A careless win proves it winnable too."""
    wins = careless_wins(table, draw, TRIES - EASY if wanted == ("easy",) else TRIES)
    level: Level
    if wins >= MEDIUM:
        level = "easy" if wins >= EASY else "medium"
    elif {"hard", "expert"}.intersection(wanted) and (
        wins or decide(encode(table), draw, budget, deadline).verdict == "winnable"
    ):
        level = "hard" if network_wins(table, draw) else "expert"
    else:
        return None
    return level if level in wanted else None


def network_wins(table: Table, draw: int) -> bool:
    """Whether the fair player wins when it judges each step at a glance, with the stock known."""
    truth = position_of(table, draw)
    while not truth.is_won:
        columns = tuple((UNSEEN,) * (len(cards) - 1) + cards[-1:] for cards in truth.columns)
        outcomes = [step.outcome for step in steps_from(truth._replace(columns=columns))]
        if not outcomes:
            return False
        best = max(outcomes, key=glance)
        truth = truth.after(best.up, best.dealt, best.talon, best.waste)
    return True


def careless_wins(table: Table, draw: int, most_losses: int) -> int:
    """How many of its tries the careless player wins. It stops early after `most_losses`."""
    position = encode(table)
    for _, up in table.columns:
        for parent, card in pairwise(up):
            position[BENEATH + NUMBER[card]] = 1 << NUMBER[parent]
    tops = mask_of(tuple(up[-1] for _, up in table.columns if up))
    cards = table.waste + table.stock
    order = words(len(cards))
    for place, card in enumerate(cards):
        order[place] = 1 << NUMBER[card]
    scratch = words(52), words(len(cards))
    return _play_carelessly(position, draw, tops, order, len(table.waste), *scratch, most_losses)


@compiled
def _play_carelessly(
    position: Words,
    draw: int,
    first_tops: int,
    order: Words,
    first_waste: int,
    beneath: Words,
    talon: Words,
    most_losses: int,
) -> int:
    """It sends cards home, moves whole runs and plays from the waste, in a random order."""
    wins, rng = 0, 1
    for tried in range(TRIES):
        if tried - wins > most_losses:
            break
        for number in range(52):
            beneath[number] = position[BENEATH + number]
        home = ALL & ~(position[UP] | position[DEALT])
        for place in range(len(order)):
            talon[place] = order[place]
            home ^= order[place]
        # The card at the start of each column's run, and the last card of each column.
        bases, tops = position[UP] & position[DEALT], first_tops
        size, waste, idle_passes = len(order), first_waste, 0
        while home != ALL and idle_passes < 3:
            drawn = talon[waste - 1] if waste else 0
            fits = children(members(either_twin(tops)))
            if count(tops) < 7:
                fits |= KINGS & (~position[BOTTOMS] | drawn)
            going_home = (tops | drawn) & next_home(home)
            movable = going_home | (bases | drawn) & fits
            rng = next_random(rng)
            if not movable or (size and rng % OVERLOOKS == 0):
                idle_passes += waste == size
                waste = 0 if waste == size else min(waste + draw, size)
                continue
            card = pick(movable, rng // OVERLOOKS)
            left, parent, idle_passes = beneath[number_of(card)], 0, 0
            if card & going_home:
                home |= card
                tops &= ~card
            elif not card & KINGS:
                rng = next_random(rng)
                parent = pick(members(either_twin(parents(card))) & tops, rng)
            if card == drawn:
                size, waste = size - 1, waste - 1
                for place in range(waste, size):
                    talon[place] = talon[place + 1]
                tops |= card & ~going_home
            elif card & bases:
                bases ^= card | left
            tops = tops & ~parent | left
            beneath[number_of(card)] = parent
        wins += home == ALL
    return wins
