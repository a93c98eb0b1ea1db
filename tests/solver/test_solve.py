import csv
import statistics
import tracemalloc

import pytest

from foighne import rules, solver
from tests.support.data import DATA, win
from tests.support.endgames import play_out, table_of

VERDICTS = list(csv.DictReader((DATA / "verdicts.csv").read_text().splitlines()))
# Lost in draw 3, and millions of states to prove.
HARD = rules.deal("89")


@pytest.mark.parametrize("draw", [1, 3])
def test_recorded_deals_get_their_verdicts_and_short_wins(draw):
    lengths = []
    for row in [row for row in VERDICTS if row["draw"] == str(draw)][:40]:
        table = rules.deal(row["seed"])
        solution = solver.solve(table, draw)
        assert solution.verdict == row["verdict"], row
        assert rules.is_won(play_out(table, draw, solution.moves)) == (row["verdict"] == "winnable")
        assert all(move == rules.read_move(move) for move in solution.moves)
        lengths += [len(solution.moves)] if solution.moves else []
    assert len(lengths) < 40
    assert statistics.median(lengths) <= 150


@pytest.mark.parametrize("draw", [1, 3])
def test_every_position_of_a_won_game_is_winnable(draw):
    moves = win("1", draw)
    for played in range(0, len(moves), 11):
        table = play_out(rules.deal("1"), draw, moves[:played])
        assert rules.is_won(play_out(table, draw, solver.solve(table, draw).moves))


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("seed", ["2", "4", "5"])
def test_a_line_never_goes_round_in_circles(seed, draw):
    tables = [rules.deal(seed)]
    for move in solver.solve(tables[0], draw).moves:
        tables.append(rules.play(tables[-1], move, draw))
    assert rules.is_won(tables[-1])
    assert len(set(tables)) == len(tables)


def test_an_ace_goes_home_before_the_stock_is_turned():
    moves = solver.solve(rules.deal("1"), 3).moves
    assert moves.index("AS>f") < moves.index("s")


def test_a_won_game_needs_no_move():
    assert solver.solve(table_of(""), 3)[:2] == ("winnable", ())


def test_the_same_question_gets_the_same_answer():
    assert solver.solve(rules.deal("5"), 3) == solver.solve(rules.deal("5"), 3)


@pytest.mark.parametrize("budget", [1, 999, 12_345])
def test_a_spent_budget_is_unknown(budget):
    assert solver.solve(HARD, 3, budget=budget) == ("unknown", (), budget)


def test_spent_time_is_unknown():
    solution = solver.solve(HARD, 3, seconds=0)
    assert solution.verdict == "unknown"
    assert solution.states <= 1000


def test_memory_keeps_to_the_budget():
    solver.solve(HARD, 3, budget=1)
    tracemalloc.start()
    try:
        solver.solve(HARD, 3, budget=800_000)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 8 * 800_000 < peak < solver.BYTES_PER_STATE * 800_000


DEAL = rules.deal("1")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (rules.conceal(DEAL), "unknown ones"),
        (DEAL._replace(stock=DEAL.stock[1:]), f"lacks {DEAL.stock[0]}"),
        (DEAL._replace(waste=("AS",)), "AS is on the table more than once"),
        (DEAL._replace(waste=("1S",)), "'1S' is not a card"),
        (DEAL._replace(foundations=(0, 0, 0, 14)), "four foundations"),
        (DEAL._replace(foundations=(0, 0, 0)), "four foundations"),
        (DEAL._replace(columns=(*DEAL.columns, rules.Column((), ()))), "7 columns, not 8"),
        (DEAL._replace(columns=DEAL.columns[::-1]), "Column 1 has more face-down"),
        (table_of("", stock=" ".join(rules.DECK[:26])), "at most 24"),
        (table_of("| KS/"), "Column 2 has face-down cards with no"),
        (table_of("KS QS"), "QS cannot lie on KS in column 1"),
    ],
)
def test_an_impossible_table_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        solver.solve(table, 1)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("draw", 2, "1 or 3"), ("budget", 0, "at least 1"), ("seconds", float("nan"), "at least 0")],
)
def test_a_bad_setting_is_refused(name, value, message):
    with pytest.raises(ValueError, match=message):
        solver.solve(DEAL, **{"draw": 1, name: value})
