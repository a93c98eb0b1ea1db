"""A win is checked by playing it. These check the other verdict."""

from random import Random

import pytest

from foighne import rules, solver
from foighne.solver.attempt import Attempt
from foighne.solver.position import encode
from foighne.solver.search import LOST, WON
from foighne.solver.steps import spell_out
from tests.support.endgames import can_be_won, endgame, play_out, table_of


def is_winnable(table, draw, limit=5000):
    """By one search alone, with a win played out. None if that is not enough."""
    attempt = Attempt(encode(table), draw)
    outcome = attempt.advance(limit)
    if outcome == WON:
        return rules.is_won(play_out(table, draw, spell_out(table, draw, attempt.plan())))
    return False if outcome == LOST else None


def lost_endgames(draw, random):
    while True:
        table = endgame(random, lowest=random.randint(4, 7))
        if Attempt(encode(table), draw).advance(5000) == LOST:
            yield table


@pytest.mark.parametrize("draw", [1, 3])
def test_a_plain_search_finds_no_win_in_a_lost_endgame(draw):
    exhausted = 0
    for table in lost_endgames(draw, Random(draw)):
        assert solver.solve(table, draw).verdict == "unwinnable"
        plain = can_be_won(table, draw, limit=1000)
        assert plain is not True, table
        exhausted += plain is False
        if exhausted == 25:
            break


@pytest.mark.parametrize("draw", [1, 3])
def test_no_move_leads_from_a_lost_position_to_a_winnable_one(draw):
    """A rule that loses a win breaks this somewhere along that win, in a game of any size."""
    random = Random(draw)
    checked = 0
    while checked < 4000:
        table = endgame(random, 2) if random.random() < 0.8 else rules.deal(str(checked))
        if Attempt(encode(table), draw).advance(300) != LOST:
            continue
        for _ in range(30):
            after = [rules.play(table, move, draw) for move in rules.legal_moves(table)]
            assert not any(is_winnable(next_, draw) for next_ in after), table
            checked += len(after)
            table = random.choice(after or [table])


@pytest.mark.parametrize("draw", [1, 3])
def test_a_card_may_have_to_come_back_from_its_foundation(draw):
    table = table_of(["KD", "", "9S TS/QS", "KC/QD", "JS", "QH", "8S QC KH/KS"])
    assert can_be_won(table, draw, 10_000, coming_back=False) is False
    solution = solver.solve(table, draw)
    assert rules.is_won(play_out(table, draw, solution.moves))
