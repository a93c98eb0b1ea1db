"""Checks of the coach that use only the rules and the solver. Its tests use them too."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from foighne import coach, rules
from foighne.rules import TURN, Card, Column, Move, Table
from foighne.rules.moves import HOME, PARTS, WASTE, locate
from foighne.solver import DEFAULT_BUDGET
from foighne.solver.position import encode
from foighne.solver.strategy import decide

# A planted blunder loses the real game, and this much of the layouts that could be won before it.
BLUNDER = 0.5
LAYOUTS = 20


class FairGame(NamedTuple):
    won: bool
    moves: list[Move]
    chances: list[float]


def is_winnable(table: Table, draw: int, budget: int = DEFAULT_BUDGET) -> bool:
    return decide(encode(table), draw, budget, math.inf).verdict == "winnable"


def play_fairly(table: Table, draw: int) -> FairGame:
    """Follows `advise` with the stock known and the columns' face-down cards masked."""
    moves, chances = [], []
    while not rules.is_won(table):
        advice = coach.advise(rules.conceal(table)._replace(stock=table.stock), draw)
        if not advice.moves:
            break
        chances.append(advice.chance)
        for move in advice.moves:
            table = rules.play(table, move, draw)
            moves.append(move)
    return FairGame(rules.is_won(table), moves, chances)


def shuffle_unseen(table: Table, shown: frozenset[Card], random: Random) -> Table:
    """The table with the face-down cards that are not `shown` in other places."""
    face_down = [*table.stock, *(card for column in table.columns for card in column.down)]
    unseen = [card for card in face_down if card not in shown]
    swaps = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))

    def swapped(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(swaps.get(card, card) for card in cards)

    columns = tuple(Column(swapped(down), up) for down, up in table.columns)
    return table._replace(stock=swapped(table.stock), columns=columns)


def blunders(table: Table, draw: int, moves: list[Move]) -> Iterator[list[Move]]:
    """Each start of a won game, followed by a move that plainly throws it away."""
    game, random = coach.Observer(table, draw), Random(0)
    for at, played in enumerate(moves):
        for move in rules.legal_moves(game.table):
            if move == played or is_winnable(rules.play(game.table, move, draw), draw, 5000):
                continue
            layouts = [shuffle_unseen(game.table, game.shown, random) for _ in range(LAYOUTS)]
            lost = sum(
                not is_winnable(rules.play(layout, move, draw), draw, 20_000)
                and is_winnable(layout, draw, 5000)
                for layout in layouts
            )
            if lost >= BLUNDER * LAYOUTS:
                yield [*moves[:at], move]
        game.act(played)


def purposes(table: Table, move: Move) -> set[coach.Why]:
    """All that can truly be said of a legal move."""
    card, target = PARTS[move]
    source, run = locate(table, card)
    found: set[coach.Why] = {"home"} if target == HOME else set()
    if source == WASTE:
        found.add("from_waste")
    elif source < HOME and run == table.columns[source].up:
        found.add("reveal" if table.columns[source].down else "empty_column")
    return found or {"make_room"}


def fault_of(hint: coach.Hint, game: coach.Observer) -> str | None:
    """What is wrong with a hint that has a move, if anything."""
    table, draw = game.table, game.line.draw
    assert hint.move
    if hint.towards and hint.towards[:2] not in game.shown:
        return "names a card not yet shown"
    if hint.move == TURN:
        for move in rules.legal_moves(table):
            obvious = move != TURN and (
                (move[0], move[-1]) == ("A", "f") or "reveal" in purposes(table, move)
            )
            if obvious and is_winnable(rules.play(table, move, draw), draw):
                return "turns past an ace or a card to uncover"
    if hint.why == "explore":
        is_true = hint.move == TURN and not hint.towards and not game.shown.issuperset(table.stock)
    elif hint.towards:
        table = rules.play(table, hint.move, draw)
        for _ in range(50):
            if hint.towards[:2] in table.stock + table.waste[:-1]:
                table = rules.play(table, TURN, draw)
        is_true = hint.towards in rules.legal_moves(table) and hint.why in purposes(
            table, hint.towards
        )
    else:
        is_true = hint.move != TURN and hint.why in purposes(table, hint.move)
    return None if is_true else "gives an untrue reason"


def follow_hints(game: coach.Observer) -> tuple[list[coach.Hint], list[str]]:
    """Plays a winnable game out, asking afresh for each move. Returns the hints and any faults."""
    hints: list[coach.Hint] = []
    faults: list[str] = []
    tables = set()
    while not rules.is_won(game.table):
        if game.table in tables:
            return hints, [*faults, "repeats a position"]
        tables.add(game.table)
        hint = coach.hint(game.table, game.line.draw, game.shown)
        if not hint.move:
            return hints, [*faults, "does not win"]
        if fault := fault_of(hint, game):
            faults.append(fault)
        hints.append(hint)
        game.act(hint.move)
    return hints, faults
