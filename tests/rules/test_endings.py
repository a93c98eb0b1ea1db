"""Auto-finish and "no moves left", each against a search that simply tries everything."""

import random
from collections import deque

import pytest

from foighne import rules
from foighne.rules import DECK, SUITS, UNKNOWN, Column, Table, endings
from tests.rules.tables import play_out, table


def reachable(start, draw, moves_from, take=deque.popleft):
    seen, pending = {start}, deque([start])
    while pending:
        position = take(pending)
        for move in moves_from(position):
            after = rules.play(position, move, draw)
            # Columns are alike wherever they stand.
            after = after._replace(columns=tuple(sorted(after.columns)))
            if after not in seen:
                seen.add(after)
                pending.append(after)
                yield after


def home_or_turn(position):
    return [move for move in rules.legal_moves(position) if move[-1] in "sf"]


def progress(position):
    return sum(len(down) for down, _ in position.columns), len(position.stock + position.waste)


def gets_anywhere(start, draw):
    return any(
        progress(position) != progress(start) or sum(position.foundations) > sum(start.foundations)
        for position in reachable(start, draw, rules.legal_moves)
    )


def ending(chooser):
    """A table with every card face up, and a waste in any order."""
    heights = tuple(chooser.randint(7, 11) for _ in SUITS)
    left = [card for card in DECK if rules.rank_of(card) > heights[SUITS.index(card[1])]]
    columns, waste = [[] for _ in range(7)], []
    for card in sorted(left, key=rules.rank_of, reverse=True):
        fits = [
            column
            for column in columns
            if not column
            or (
                rules.rank_of(column[-1]) == rules.rank_of(card) + 1
                and rules.is_red(column[-1]) != rules.is_red(card)
            )
        ]
        (chooser.choice(fits) if fits and chooser.random() < 0.4 else waste).append(card)
    chooser.shuffle(waste)
    return Table((), tuple(waste), heights, tuple(Column((), tuple(up)) for up in columns))


@pytest.mark.parametrize("draw", [1, 3])
def test_auto_finish_is_offered_exactly_when_it_finishes(draw):
    chooser = random.Random(draw)
    offers = []
    for _ in range(200):
        position = ending(chooser)
        possible = any(map(rules.is_won, reachable(position, draw, home_or_turn, deque.pop)))
        moves = rules.finishing_moves(position, draw)
        assert rules.can_finish(position, draw) == (moves is not None) == possible, position
        if possible:
            assert rules.is_won(play_out(rules.begin(position, draw), moves).table)
        offers.append(possible)
    assert all(offers) if draw == 1 else 20 < sum(offers) < 180


@pytest.mark.parametrize(
    "position",
    [
        table("KC | QC", home="JC KD KH KS"),
        table("KC", stock="QC", home="JC KD KH KS"),
        table("KC", waste=UNKNOWN, home="JC KD KH KS"),
        table("KC", UNKNOWN, home="JC KD KH KS"),
        table(home="KC KD KH KS"),
    ],
)
def test_auto_finish_waits_until_every_card_is_shown_and_ends_with_the_win(position):
    assert not rules.can_finish(position, 1)
    assert rules.finishing_moves(position, 1) is None


def play_greedily(seed, draw):
    """The tables of a game in which any move that gains something is made at once."""
    position, idle = rules.deal(seed), 0
    while idle < 12 and not rules.is_won(position):
        yield position
        options = [rules.play(position, move, draw) for move in rules.legal_moves(position)]
        gains = [
            after
            for after in options
            if progress(after) < progress(position)
            or sum(after.foundations) > sum(position.foundations)
        ]
        if not (gains or position.stock or position.waste):
            return
        idle = 0 if gains else idle + 1
        position = gains[0] if gains else rules.play(position, "s", draw)


@pytest.mark.parametrize("draw", [1, 3])
def test_no_moves_left_is_said_exactly_when_no_sequence_gets_anywhere(draw, monkeypatch):
    monkeypatch.setattr(endings, "SEARCH_LIMIT", 100_000)
    verdicts = []
    for seed in range(80):
        for position in list(play_greedily(str(seed), draw))[-13::6]:
            verdicts.append(rules.no_moves_left(position, draw))
            assert verdicts[-1] == (not gets_anywhere(position, draw)), position
    assert 10 < sum(verdicts) < len(verdicts) - 10


def test_harmless_shuffles_need_no_search(monkeypatch):
    monkeypatch.setattr(endings, "SEARCH_LIMIT", 1)
    columns = ("AC | 8S 7H", "AD | 8C", "AH | QS JH", "AS | QC", "2C | 4S 3H", "2D | 4C", "2H | 9S")
    assert rules.no_moves_left(table(*columns, stock="KS"), 1)


def test_a_search_that_gives_up_claims_nothing(monkeypatch):
    stuck = table("AC | 8S 7H", "AD | 8C")
    assert rules.no_moves_left(stuck, 1)
    monkeypatch.setattr(endings, "SEARCH_LIMIT", 0)
    assert not rules.no_moves_left(stuck, 1)


def test_a_card_brought_back_from_a_foundation_is_a_way_on():
    assert not rules.no_moves_left(table("KC | 4S", "6C", home="5H"), 1)
    assert rules.no_moves_left(table("KC | 4S", "6D", home="5H"), 1)


def test_a_game_is_stuck_only_once_the_whole_stock_has_been_seen():
    line = rules.begin(table("AC | 5H", stock="9C 9S"), 1)
    assert not rules.is_stuck(line)
    assert not rules.is_stuck(play_out(line, "s"))
    assert rules.is_stuck(play_out(line, "ss"))
    assert rules.is_stuck(rules.restart(play_out(line, "ss")))
    assert not rules.no_moves_left(rules.conceal(line.table), 1)
