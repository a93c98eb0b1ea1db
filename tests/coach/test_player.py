import doctest
import json
from random import Random
from statistics import mean

import pytest

from benchmarks.coach_checks import is_winnable, play_fairly, shuffle_unseen
from foighne import coach, rules
from foighne.coach import bots, chances, observer
from foighne.coach.position import position_of
from tests.solver.test_native import run
from tests.support.endgames import endgame, play_out, table_of


def forget():
    for estimate in (chances.chance, chances.foresee, chances.glance):
        estimate.cache_clear()


@pytest.mark.parametrize(("draw", "least"), [(3, 5), (1, 7)])
def test_it_wins_far_more_than_a_greedy_player_and_knows_its_chances(draw, least):
    tables = [rules.deal(str(seed)) for seed in range(1, 11)]
    games = [play_fairly(table, draw) for table in tables]
    greedy_wins = sum(bots.play_deal(bots.greedy, table, draw).won for table in tables)
    assert sum(game.won for game in games) >= max(least, greedy_wins + 2)
    said = [(chance, game.won) for game in games for chance in game.chances]
    # So few games cannot fill each fifth of the range, as the benchmark's do.
    assert abs(mean(chance - won for chance, won in said)) < 0.15
    assert mean((chance - won) ** 2 for chance, won in said) < 0.17


@pytest.mark.parametrize("draw", [1, 3])
def test_advice_is_the_same_wherever_the_unseen_cards_lie(draw):
    game, random = coach.Observer(rules.deal("2"), draw), Random(draw)
    for _ in range(25):
        view = game.view()
        advice = coach.advise(view, draw)
        forget()
        # The columns are given in full, and must not be read.
        other = shuffle_unseen(game.table, game.shown, random)._replace(stock=view.stock)
        assert coach.advise(other, draw) == advice
        shown = game.shown
        for move in advice.moves:
            assert game.shown == shown, "a card was shown before the last of the moves"
            game.act(move)


@pytest.mark.parametrize("draw", [1, 3])
def test_with_no_face_down_card_it_wins_whatever_can_be_won(draw):
    random, outcomes = Random(draw), set()
    for _ in range(400):
        table = endgame(random, 6)
        if sum(len(column.down) for column in table.columns) <= 1:
            game = play_fairly(table, draw)
            assert game.won == is_winnable(table, draw), table
            assert set(game.chances) <= {float(game.won)}
            outcomes.add(game.won)
    assert True in outcomes


def test_it_has_no_moves_at_a_dead_end_or_after_a_win():
    assert coach.advise(table_of(""), 3) == ((), 1)
    ends = (play_out(table, 3, play_fairly(table, 3).moves) for table in map(rules.deal, "3456789"))
    lost = next(table for table in ends if not rules.is_won(table))
    assert coach.advise(lost, 3) == ((), 0)
    assert not is_winnable(lost, 3)


@pytest.mark.parametrize(
    ("change", "draw", "message"),
    [
        ({}, 2, "draw is 1 or 3"),
        ({"waste": ("??",), "stock": ("??",) * 23}, 3, "Only face-down cards"),
        ({"stock": ("??",) * 25}, 3, "more than 52"),
        ({"stock": ("??",) * 23}, 3, "lacks"),
        ({"stock": ("AS",) + ("??",) * 23}, 3, "AS is on the table more than once"),
        ({"stock": ("ZZ",) + ("??",) * 23}, 3, "not a card"),
        ({"foundations": (0, 0)}, 3, "four foundations"),
    ],
)
def test_an_impossible_table_is_refused(change, draw, message):
    with pytest.raises(ValueError, match=message):
        coach.advise(rules.conceal(rules.deal("1"))._replace(**change), draw)


def test_importing_loads_no_compiler():
    code = "import sys, foighne.coach.bots; print({'numba', 'numpy'} & set(sys.modules))"
    assert run(code) == "set()"


def test_without_numba_it_plays_hints_grades_and_reviews():
    answers = run("""
import json, sys
sys.modules["numba"] = None
from foighne import coach, rules
from foighne.coach.chances import Tree
from foighne.coach.position import position_of
table = rules.deal("2")
board = position_of(rules.conceal(table)._replace(stock=table.stock), 3).board()
print(json.dumps([
    Tree(3).grow(board, 20, 40), coach.advise(table, 3), coach.hint(table, 3),
    coach.grade(table, 3), coach.review(table, 3, ["s"]).lost_by,
]))
""")
    value, (moves, chance), (verdict, move, *_), level, lost_by = json.loads(answers)
    table = rules.deal("2")
    board = position_of(rules.conceal(table)._replace(stock=table.stock), 3).board()
    assert value == pytest.approx(chances.Tree(3).grow(board, 20, 40), abs=1e-6)
    assert play_out(table, 3, moves) != table
    assert chance == pytest.approx(coach.advise(table, 3).chance, abs=0.2)
    assert verdict == "winnable"
    assert is_winnable(rules.play(table, move, 3), 3)
    assert (level, lost_by) == (coach.grade(table, 3), "leaving")


def test_the_examples_in_the_docstrings_hold():
    for module in (coach, observer, bots):
        result = doctest.testmod(module)
        assert result.attempted
        assert not result.failed
