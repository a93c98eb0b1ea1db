"""A win is checked by playing it. These check the other verdict."""

from itertools import islice
from random import Random

import pytest

from foighne import rules, solver
from foighne.solver.attempt import Attempt
from foighne.solver.position import encode
from foighne.solver.search import LOST, WON
from tests.support.endgames import can_be_won, endgame, play_out, swap_two, table_of


def outcome(table, draw):
    return Attempt(encode(table), draw).advance(1000)


def barely_lost(draw, lowest, random):
    """Lost endgames that one exchange of cards makes winnable: where a bad rule would show."""
    while True:
        table = endgame(random, lowest)
        if outcome(table, draw) == LOST:
            for _ in range(20):
                nearby = swap_two(table, random)
                if outcome(nearby, draw) == LOST:
                    table = nearby
                elif outcome(table, draw) == LOST:
                    yield table
                    moves = rules.legal_moves(table)
                    table = play_out(table, draw, random.sample(moves, min(len(moves), 1)))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_plain_search_finds_no_win_in_a_lost_endgame(draw):
    exhausted = 0
    for table in islice(barely_lost(draw, 5, Random(draw)), 0, None, 3):
        assert solver.solve(table, draw).verdict == "unwinnable"
        plain = can_be_won(table, draw, limit=500)
        assert plain is not True, table
        exhausted += plain is False
        if exhausted == 15:
            break


@pytest.mark.parametrize("draw", [1, 3])
def test_no_move_leads_from_a_lost_position_to_a_winnable_one(draw):
    """A rule that loses a win breaks this somewhere along that win, in a game of any size."""
    for table in islice(barely_lost(draw, 3, Random(draw)), 600):
        for move in rules.legal_moves(table):
            assert outcome(rules.play(table, move, draw), draw) != WON, (table, move)


@pytest.mark.parametrize("draw", [1, 3])
def test_a_card_may_have_to_come_back_from_its_foundation(draw):
    table = table_of("KD | | 9S TS/QS | KC/QD | JS | QH | 8S QC KH/KS")
    assert can_be_won(table, draw, 10_000, coming_back=False) is False
    assert rules.is_won(play_out(table, draw, solver.solve(table, draw).moves))


# Each is called unwinnable by a search that believes its name.
TEMPTING_RULES = {
    "a card is safe once the other colour is home to one below": (
        1,
        table_of(
            "KC QH JS | KS | QD JC TH 9S 8H | 9D | | JH TC | KH 7D TD 8D QC 9H/QS JD TS", stock="KD"
        ),
    ),
    "any safe card may be taken from the talon": (
        3,
        table_of(
            "KS QH | | QS JD TC | 8C KC/JH TS 9H | TH 9S | 9D/8S | 7S 9C KD/QD JC TD",
            waste="JS 8D KH",
            stock="QC",
        ),
    ),
    "a safe last card may always be taken from the talon": (
        3,
        table_of(
            "KS | | QH JS TD | KD KC 9S/TH 9C 8D | JD 7C 7D/QC JH TS 9D 8S | 8H TC QS/9H 8C 7H 6S",
            waste="KH",
            stock="QD JC 7S",
        ),
    ),
    "a twin that is home need not change places with one that is not": (
        3,
        table_of(
            "| KC QH JC | TC/KH | 8C QS KS/QD JS TD 9C | 7C/TH | KD/9S | JD", waste="TS QC JH"
        ),
    ),
    "either twin will do when one must come back": (
        3,
        table_of("| | 7H KD/QS JD TS 9H | | | KC 8H 8S/QD JS TH 9S | KH QC KS QH/JH"),
    ),
    "no column need be emptied for a king that is home": (
        3,
        table_of(
            "9H | QH/9C 8H | JS JD/KC | QS/KS | | 7S KD 5H 6H KH/QC | 8S QD TD JC TC TH/JH TS 9D",
            stock="9S 7H",
        ),
    ),
    "wastes that differ by three are alike": (
        3,
        table_of(
            "KS QD | KC/6H | JC/QC | KH QS 9C/2H | 4S TH/6D | 7S AD 8S AH JD/3H 2S"
            "| 6C 3C 7C 9D 8D 4C/5D",
            waste="QH TS 7D 2D 8C 4H 5C JS 8H JH TC KD",
            stock="7H 6S 5H 3S 9H 5S 3D 4D TD 9S",
        ),
    ),
}


@pytest.mark.parametrize("rule", TEMPTING_RULES)
def test_a_win_that_a_tempting_rule_would_lose_is_found(rule):
    draw, table = TEMPTING_RULES[rule]
    assert rules.is_won(play_out(table, draw, solver.solve(table, draw).moves))
