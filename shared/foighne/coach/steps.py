"""Steps: moves that no later move can take back, and the real moves that lead up to one."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from foighne import rules
from foighne.coach.answers import Why
from foighne.coach.position import Position, position_of, shown_in_columns
from foighne.coach.tree import Tree
from foighne.rules import TURN, Card, Move, Table
from foighne.rules.cards import SUIT
from foighne.rules.moves import HOME, PARTS, locate, move_to
from foighne.rules.moves import WASTE as FROM_WASTE
from foighne.rules.table import wanted_by
from foighne.solver.goals import TO_HOME
from foighne.solver.masks import (
    ALL,
    CARDS,
    KINGS,
    NUMBER,
    children,
    lowest,
    next_home,
    number_of,
    numbers,
    suit_of,
    with_room,
)
from foighne.solver.position import DEALT, TALON, UP, WASTE
from foighne.solver.search import GOAL, PULLED, settle


class Step(NamedTuple):
    """A dealt or talon `card` goes home or onto a column, and leaves `up` face up once settled.

    `outcome` is the position that the step is made for. In draw 1 that may be some steps on, since
    a card is taken from the talon only as part of a goal.
    """

    outcome: Position
    card: int
    to_home: bool
    up: int

    @property
    def name(self) -> Card:
        return CARDS[number_of(self.card)]


@lru_cache(256)
def steps_from(position: Position) -> tuple[Step, ...]:
    """Steps worth trying, with the stock known. If any step keeps the win, one of these does."""
    tree = Tree(position.draw)
    steps = set()
    # A goal that only makes twins change places is no step, but the steps after it count.
    starts = [position]
    for start in starts:
        tree.grow(start.board(), 2, 2)
        for node in map(tree.node, range(1, tree.size)):
            outcome = start.after(node[UP], node[DEALT], node[TALON], node[WASTE])
            if (outcome.dealt, outcome.talon) != (start.dealt, start.talon):
                steps.add(_first_step(start, node[GOAL], node[PULLED], outcome, node[UP]))
            elif outcome not in starts:
                starts.append(outcome)
    return tuple(sorted(steps))


def _first_step(start: Position, goal: int, pulled: int, outcome: Position, up: int) -> Step:
    card = goal & ALL
    if pulled & start.talon:
        # Parents come down before their children, so the highest card is first.
        first = 1 << numbers(pulled & start.talon)[-1]
        up = settle(start.up | pulled & -first, start.dealt, start.talon ^ first)
        return Step(outcome, first, False, up)
    if goal & TO_HOME and (first := lowest(start.talon & suit_of(card) & card - 1)):
        return Step(outcome, first, True, settle(start.up, start.dealt, start.talon ^ first))
    return Step(outcome, card, bool(goal & TO_HOME), up)


def steps_at_hand(view: Table, position: Position) -> list[Step]:
    """The steps that take only one move, whether or not they are worth making."""
    steps: dict[Position, Step] = {}
    up = shown_in_columns(view)
    # Moves home are listed first, and so win over moves onto a column that come to the same.
    for move in rules.legal_moves(view):
        if move != TURN and (card := 1 << NUMBER[move[:2]]) & (position.dealt | position.talon):
            to_home = PARTS[move][1] == HOME
            outcome = position_of(rules.play(view, move, position.draw), position.draw)
            steps.setdefault(
                outcome, Step(outcome, card, to_home, _up_after(position, up, card, to_home))
            )
    return list(steps.values())


def _up_after(position: Position, up: int, card: int, to_home: bool) -> int:
    up = up & ~card if to_home else up | card
    return settle(up, position.dealt & ~card, position.talon & ~card)


def moves_for(view: Table, position: Position, step: Step) -> list[Move]:
    """The real moves of a step: first any that make room for it, then any turns of the stock."""
    moves = []
    for card, to_home in _preparation(position, shown_in_columns(view), step):
        for move in _moves_of_card(view, CARDS[number_of(card)], to_home):
            view = rules.play(view, move, position.draw)
            moves.append(move)
    for _ in range(turns_until(view, position.draw, step.name)):
        view = rules.play(view, TURN, position.draw)
        moves.append(TURN)
    return moves + _moves_of_card(view, step.name, step.to_home)


def turns_until(view: Table, draw: int, card: Card) -> int:
    """How often to turn the stock to bring up a card that turning reaches. 0 for a column's."""
    turns = 0
    while card in view.stock or card in view.waste[:-1]:
        view = rules.play(view, TURN, draw)
        turns += 1
    return turns


def _preparation(position: Position, up: int, step: Step) -> list[tuple[int, bool]]:
    """The fewest placed cards to send home or bring back before a step, by breadth-first search.

    After the first of them the rest are still the fewest, so asking afresh never goes in a circle.
    """
    routes: dict[int, list[tuple[int, bool]]] = {up: []}
    queue = deque([up])
    while True:
        up = queue.popleft()
        for card, to_home in _playable(position, up, step.card):
            if card == step.card:
                if to_home == step.to_home and _up_after(position, up, card, to_home) == step.up:
                    return routes[up]
            elif up ^ card not in routes:
                routes[up ^ card] = [*routes[up], (card, to_home)]
                queue.append(up ^ card)


def _playable(position: Position, up: int, wanted: int) -> Iterator[tuple[int, bool]]:
    """Each move of a placed card, a card on a foundation, or the wanted card."""
    placed, home = up & ~position.dealt, ALL & ~(up | position.dealt | position.talon)
    room = with_room(up, placed)
    empty = (up & (position.dealt | KINGS)).bit_count() < 7
    for number in numbers((placed | wanted) & next_home(home) & (room | position.talon)):
        yield 1 << number, True
    tops = home & ~(home >> 4)
    for number in numbers((tops | wanted) & (children(room) | (KINGS if empty else 0))):
        yield 1 << number, False


def _moves_of_card(view: Table, card: Card, to_home: bool) -> list[Move]:
    if not to_home:
        # Of two twins, cover the one that is further from going home.
        _, place = min(
            (view.foundations[SUIT[column.up[-1]]] if column.up else 0, place)
            for place, column in enumerate(view.columns)
            if card in wanted_by(column)
        )
        return [move_to(card, place)]
    covering = locate(view, card)[1][1:2]
    hop = _moves_of_card(view, covering[0], False) if covering else []
    return [*hop, move_to(card, HOME)]


def finishing_moves(view: Table, draw: int) -> list[Move]:
    """The moves home from a position that is won once settled."""
    moves = []
    while not rules.is_won(view):
        tops = [column.up[-1] for column in view.columns if column.up]
        moves.append(move_to(min(tops, key=rules.rank_of), HOME))
        view = rules.play(view, moves[-1], draw)
    return moves


def explain(view: Table, draw: int, moves: list[Move]) -> tuple[Why, Move | None]:
    """The reason for the first of a step's moves, and the later move that it leads to, if any."""
    if moves == [TURN]:
        return "explore", None
    if moves[0].endswith(">f"):
        return "home", None
    # The next move that is worth naming is the first home, or else the step itself.
    aim = next((at for at, move in enumerate(moves) if move.endswith(">f")), len(moves) - 1)
    if any(move != TURN for move in moves[1:aim]):
        return "make_room", None
    for move in moves[:aim]:
        view = rules.play(view, move, draw)
    towards = moves[aim] if aim else None
    card, target = PARTS[moves[aim]]
    source, _ = locate(view, card)
    if target == HOME:
        return "home", towards
    if source == FROM_WASTE:
        return "from_waste", towards
    return "reveal" if view.columns[source].down else "empty_column", towards
