"""Hints: the fair player ranks the next steps, and the solver picks the first that keeps the win.

Hints asked afresh cannot go in a circle. Each choice is a step, which cannot be taken back, or a
turn of the stock that shows new cards. While the moves that lead up to a step are made, its rank
can be passed only by a step that takes a single move.
"""

import time

from foighne import rules
from foighne.coach.answers import Hint
from foighne.coach.observer import mask
from foighne.coach.player import Choice, moves_of, turn_choice, weigh
from foighne.coach.position import UNSEEN, Position, home_of, position_of
from foighne.coach.sampling import solver_position
from foighne.coach.steps import (
    Step,
    explain,
    finishing_moves,
    steps_at_hand,
    steps_from,
    turns_until,
)
from foighne.protocol.views import Verdict
from foighne.rules import TURN, Card, Move, Table
from foighne.solver.masks import ACES, KINGS, NUMBER, number_of, safe_home
from foighne.solver.strategy import decide

# People do not turn past a playable card for a slightly better one, so a hint gives up this much
# chance for a step that can be made at once, for a card home, and for each turn that is saved.
AT_HAND_BONUS, HOME_BONUS, TURN_COST = 0.03, 0.005, 0.001
# A step that is slow to decide is passed over, unless no other is found to keep the win.
QUICK_BUDGET = 30_000


def hint(table: Table, draw: int, shown: frozenset[Card], budget: int, deadline: float) -> Hint:
    if rules.is_won(table):
        return Hint("winnable")
    truth = position_of(table, draw)
    if truth.is_won:
        return Hint("winnable", finishing_moves(table, draw)[0], "home")
    verdict = decide(solver_position(truth), draw, budget, deadline).verdict
    if verdict != "winnable":
        return Hint(verdict)
    return _Hinter(table, draw, shown, budget, deadline).hint()


class _Hinter:
    """One hint. `_view` and `_position` are what the player has seen; `_truth` has every card."""

    def __init__(
        self, table: Table, draw: int, shown: frozenset[Card], budget: int, deadline: float
    ) -> None:
        self._table, self._draw, self._shown = table, draw, shown
        self._budget, self._deadline = budget, deadline
        self._truth = position_of(table, draw)
        self._view = mask(table, shown)
        self._position = position_of(self._view, draw)
        self._at_hand = [weigh(step) for step in steps_at_hand(self._view, self._position)]
        self._verdicts: dict[Position, Verdict] = {}
        self._passed_over: list[Choice] = []

    def hint(self) -> Hint:
        choice = self._first_to_win(self._obvious(), self._budget) or self.best()
        if choice is None:
            return Hint("unknown")
        if choice.step is None and (needed := self._card_needed_after_the_pass()):
            self._passed_over.append(choice)
            choice = needed
        moves = self._moves(self._view, choice)
        if moves[0] == TURN and (reveal := self._first_to_win(self._reveals(), self._budget)):
            choice, moves = reveal, self._moves(self._view, reveal)
        if tidy := self._safe_move_home(choice, len(moves)):
            return Hint("winnable", tidy, "home")
        why, towards = explain(self._view, self._draw, moves)
        peeked = self._position.unseen.bit_count() > 1 and any(
            other != choice and other.chance >= choice.chance for other in self._passed_over
        )
        return Hint("winnable", moves[0], why, towards, peeked)

    def _obvious(self) -> list[Choice]:
        """Aces home, and column cards home that no other card can need."""
        safe = ACES | safe_home(home_of(self._view)) & self._position.dealt
        return [
            choice
            for choice in self._at_hand
            if choice.step and choice.step.to_home and choice.step.card & safe
        ]

    def _reveals(self) -> list[Choice]:
        reveals = [
            choice for choice in self._at_hand if choice.step and self._depth(choice.step) > 1
        ]
        return sorted(reveals, key=lambda choice: -choice.chance)

    def best(self) -> Choice | None:
        """The choice with the highest score among those that keep the win."""
        scored = [
            (self._score(choice) + AT_HAND_BONUS, choice)
            for choice in self._at_hand
            if choice.step and not self._empties_for_nothing(choice.step)
        ]
        if UNSEEN in self._position.order:
            turn = turn_choice(self._view, self._draw)
            scored.append((turn.chance, turn))
        else:
            steps = map(weigh, steps_from(self._position))
            scored += [(self._score(choice), choice) for choice in steps]
        ranked = [choice for _, choice in sorted(scored, key=lambda pair: -pair[0])]
        if choice := self._first_to_win(ranked, min(QUICK_BUDGET, self._budget)):
            return choice
        if UNSEEN in self._position.order:
            # The win needs a step that takes several moves, before the stock is turned again.
            known = position_of(mask(self._table, self._shown.union(self._table.stock)), self._draw)
            ranked += [Choice(0, step.outcome, step) for step in steps_from(known)]
        return self._first_to_win(ranked, self._budget)

    def _card_needed_after_the_pass(self) -> Choice | None:
        """The waste's top card, if turning past it would only mean coming round to it again."""
        top = self._table.waste[-1:]
        plays = [choice for choice in self._at_hand if choice.step and choice.step.name in top]
        if not plays:
            return None
        turned = self._table._replace(stock=(), waste=self._table.waste + self._table.stock)
        shown = self._shown.union(turned.waste)
        later = _Hinter(turned, self._draw, shown, self._budget, self._deadline).best()
        if later and later.step and later.step.name in top:
            return self._first_to_win(plays, self._budget)
        return None

    def _score(self, choice: Choice) -> float:
        assert choice.step
        turns = turns_until(self._view, self._draw, choice.step.name)
        return choice.chance + HOME_BONUS * choice.step.to_home - TURN_COST * turns

    def _depth(self, step: Step) -> int:
        """How many dealt cards are in the step's column, itself included. 0 for the talon."""
        top = (number_of(step.card),)
        return next((len(cards) for cards in self._position.columns if cards[-1:] == top), 0)

    def _empties_for_nothing(self, step: Step) -> bool:
        """Whether it empties a column that no king can move into at once."""
        if step.to_home or self._depth(step) != 1:
            return False
        on_waste = any(card[0] == "K" for card in self._view.waste[-1:])
        has_gap = not all(column.up for column in self._view.columns)
        return has_gap or not (on_waste or KINGS & self._position.up & self._position.dealt)

    def _first_to_win(self, choices: list[Choice], budget: int) -> Choice | None:
        for choice in choices:
            outcome = self._true_outcome(choice)
            if self._verdicts.get(outcome, "unknown") == "unknown":
                # Half of the time left, so that one hard position leaves some for the others.
                halfway = (time.monotonic() + self._deadline) / 2
                decision = decide(solver_position(outcome), self._draw, budget, halfway)
                self._verdicts[outcome] = decision.verdict
            if self._verdicts[outcome] == "winnable":
                return choice
            self._passed_over.append(choice)
        return None

    def _true_outcome(self, choice: Choice) -> Position:
        truth, outcome = self._truth, choice.outcome
        unplayed = outcome.dealt | outcome.talon
        return truth.after(
            outcome.up, truth.dealt & unplayed, truth.talon & unplayed, outcome.waste
        )

    def _moves(self, view: Table, choice: Choice) -> list[Move]:
        if choice.step and choice.step.name not in self._shown:
            return [TURN]
        return moves_of(view, self._position, choice)

    def _safe_move_home(self, choice: Choice, length: int) -> Move | None:
        """A placed card that can go home for good, without making the chosen step any longer."""
        unplayed = self._position.dealt | self._position.talon
        safe = safe_home(home_of(self._view)) & ~unplayed
        for move in rules.legal_moves(self._view):
            if move.endswith(">f") and safe >> NUMBER[move[:2]] & 1:
                after = rules.play(self._view, move, self._draw)
                if len(self._moves(after, choice)) <= length:
                    return move
        return None
