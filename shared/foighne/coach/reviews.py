"""Reviews: each move is set against the fair player's choice, before any card turns up."""

import math
import time
from statistics import harmonic_mean

from foighne import rules
from foighne.coach.answers import LostBy, Mistake, PartialReview, Review
from foighne.coach.chances import chance
from foighne.coach.observer import Observer, mask
from foighne.coach.player import Choice, choose, moves_of
from foighne.coach.position import UNSEEN, Position, position_of
from foighne.coach.steps import explain
from foighne.rules import Table
from foighne.solver import review as find_losing_move

# A move that gives away this much of the chance of winning is a mistake, as on lichess.
MISTAKE = 0.1
# A move that seems to cost half of that is weighed again, on this many times as many new samples.
SECOND_LOOK = 8
# With less than this chance the game is as good as lost, and moves do not count for accuracy.
HOPELESS = 0.02
# A move's accuracy falls by a factor of e for each so much that it costs.
ACCURACY_SCALE = 0.2


def judge(table: Table, game: Observer, so_far: PartialReview, deadline: float) -> PartialReview:
    """Judges the next positions, at least one, until the deadline or the end of the game."""
    draw, moves = game.line.draw, rules.moves_of(game.line)
    chances, scores, mistakes = list(so_far.chances), list(so_far.scores), list(so_far.mistakes)
    choices: dict[Position, Choice | None] = {}

    def look(view: Table) -> tuple[Position, Choice | None]:
        position = position_of(view, draw)
        # While some of the stock is unseen, the choice depends on the card on top of the waste.
        if position not in choices or UNSEEN in position.order:
            choices[position] = choose(view, position)
        best = choices[position]
        chances.append(round(best.chance, 3) if best else float(position.is_won))
        return position, best

    for at, (move, shown) in enumerate(zip(moves, game.shown_before, strict=True), 1):
        before, table = table, rules.play(table, move, draw)
        if at <= len(so_far.chances):
            continue
        if choices and time.monotonic() > deadline:
            break
        view = mask(before, shown)
        position, best = look(view)
        played = position_of(rules.play(view, move, draw), draw)
        if best is None or best.chance < HOPELESS or _can_be_taken_back(position, played):
            continue
        cost = _cost(best, played)
        better = moves_of(view, position, best) if cost >= MISTAKE else []
        if better[:1] == [move]:
            cost = 0
        elif better:
            why, towards = explain(view, draw, better)
            mistakes.append(Mistake(at, move, better[0], why, round(cost, 3), towards))
        scores.append(100 * math.exp(-cost / ACCURACY_SCALE))
    else:
        look(game.view())
    return PartialReview(tuple(chances), tuple(scores), tuple(mistakes))


def conclude(
    start: Table, line: rules.Line, judged: PartialReview, budget: int, deadline: float
) -> Review:
    """Finishes a review whose positions are all judged, by finding what lost the game."""
    chances, scores, mistakes = judged
    # A harmonic mean, so that one bad move is not lost among many obvious ones.
    accuracy = round(harmonic_mean(scores)) if scores else None
    if rules.is_won(line.table):
        return Review(chances, accuracy, None, mistakes)
    seconds = max(deadline - time.monotonic(), 0)
    found = find_losing_move(start, line.draw, rules.moves_of(line), budget=budget, seconds=seconds)
    lost_by: LostBy = "unknown"
    if found.start == "unwinnable":
        lost_by = "deal"
    elif found.end == "winnable":
        lost_by = "leaving"
    elif found.lost_at:
        lost_by = "mistake" if any(slip.at == found.lost_at for slip in mistakes) else "luck"
    return Review(chances, accuracy, lost_by, mistakes, found.lost_at)


def _can_be_taken_back(before: Position, after: Position) -> bool:
    """Turning the stock from an aligned waste can be, by turning on through a whole pass."""
    return (before.dealt, before.talon, before.waste) == (after.dealt, after.talon, after.waste)


def _cost(best: Choice, played: Position) -> float:
    cost = best.chance - chance(played)
    if cost >= MISTAKE / 2:
        cost = chance(best.outcome, SECOND_LOOK) - chance(played, SECOND_LOOK)
    return max(cost, 0)
