"""The fair player: it takes the step with the best chance by the cards that it has seen."""

from typing import NamedTuple

from foighne import rules
from foighne.coach.answers import Advice
from foighne.coach.chances import chance, glance
from foighne.coach.position import UNSEEN, Position, position_of
from foighne.coach.steps import Step, finishing_moves, moves_for, steps_at_hand, steps_from
from foighne.rules import TURN, Move, Table

# Only the steps that look best at a glance are weighed with care, unless few cards are unseen.
SHORTLIST = 4
SHORTLIST_MARGIN = 0.1
FEW_UNSEEN = 3


class Choice(NamedTuple):
    """A step, or None for one turn of the stock to see more of it."""

    chance: float
    outcome: Position
    step: Step | None


def advise(view: Table, draw: int) -> Advice:
    position = position_of(view, draw)
    if position.is_won:
        return Advice(tuple(finishing_moves(view, draw)), 1.0)
    # From an aligned waste, looking through the stock costs nothing.
    if UNSEEN in position.order and not position.waste:
        return Advice((TURN,), chance(position))
    best = choose(view, position)
    if best is None:
        return Advice((), 0.0)
    return Advice(tuple(moves_of(view, position, best)), best.chance)


def choose(view: Table, position: Position) -> Choice | None:
    if UNSEEN not in position.order:
        return best_step(position)
    choices = [turn_choice(view, position.draw), *map(weigh, steps_at_hand(view, position))]
    return max(choices, key=lambda choice: choice.chance)


def best_step(position: Position) -> Choice | None:
    """None if no step leads to a win or to another card."""
    steps = sorted(steps_from(position), key=lambda step: -glance(step.outcome))
    steps = [step for step in steps if glance(step.outcome) or step.outcome.turning]
    if steps and position.unseen.bit_count() > FEW_UNSEEN:
        least = glance(steps[0].outcome) - SHORTLIST_MARGIN
        steps = [step for step in steps[:SHORTLIST] if glance(step.outcome) >= least]
    best = None
    for choice in map(weigh, steps):
        if best is None or choice.chance > best.chance:
            best = choice
        if best.chance == 1:
            break
    return best


def weigh(step: Step) -> Choice:
    return Choice(chance(step.outcome), step.outcome, step)


def turn_choice(view: Table, draw: int) -> Choice:
    outcome = position_of(rules.play(view, TURN, draw), draw)
    return Choice(chance(outcome), outcome, None)


def moves_of(view: Table, position: Position, choice: Choice) -> list[Move]:
    return moves_for(view, position, choice.step) if choice.step else [TURN]
