import random

import pytest
from hypothesis import given, settings

from foighne import rules
from foighne.rules import DECK
from tests.rules.tables import lines, play_out, refusal, table, wander
from tests.support.data import WINS

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def standing(line):
    return line.table, rules.moves_of(line), line.length, line.points, line.recycles


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 22, 23, 24])
def test_turn_undo_turn_shows_the_same_cards_across_short_packets_and_recycles(size, draw):
    line = rules.begin(table(stock=" ".join(DECK[:size])), draw)
    while line.recycles < 2:
        turned = rules.advance(line, "s")
        back = rules.undo(turned)
        assert back.table == line.table
        assert rules.advance(back, "s").table == rules.redo(back).table == turned.table
        line = turned


def test_a_card_turned_and_undone_cannot_be_played():
    turned = rules.advance(rules.begin(table(stock="AH"), 1), "s")
    assert refusal(rules.advance, turned, "AH>f") is None
    assert refusal(rules.advance, rules.undo(turned), "AH>f") == "not_free"


def test_undo_turns_the_uncovered_card_down_again():
    line = rules.begin(table("9D AS | 7H 6S", "8C"), 1)
    back = rules.undo(rules.advance(line, "7H>2"))
    assert back.table == line.table
    assert refusal(rules.advance, back, "AS>f") == "not_free"


@quick
@given(lines())
def test_any_move_and_its_undo_leave_all_as_it_was(line):
    for move in rules.legal_moves(line.table):
        after = rules.advance(line, move)
        assert after.table == rules.play(line.table, move, line.draw)
        back = rules.undo(after)
        assert standing(back) == standing(line)
        assert rules.legal_moves(back.table) == rules.legal_moves(line.table)
        assert standing(rules.redo(back)) == standing(after)


@pytest.mark.parametrize("game", WINS[:6], ids=lambda game: f"{game['seed']}-draw{game['draw']}")
def test_restart_goes_back_to_the_deal_and_redo_walks_the_line_again(game):
    walked = [rules.begin(rules.deal(game["seed"]), game["draw"])]
    for move in game["moves"]:
        walked.append(rules.advance(walked[-1], move))
    assert standing(rules.undo(walked[-1], 40)) == standing(walked[40])
    line = rules.restart(walked[-1])
    assert standing(line) == standing(walked[0])
    for expected in walked[1:]:
        line = rules.redo(line)
        assert standing(line) == standing(expected)
    assert refusal(rules.redo, line) == "nothing_to_redo"


def test_undo_stops_at_the_deal_and_a_move_ends_redo():
    line = rules.begin(rules.deal("1"), 1)
    assert refusal(rules.undo, line) == refusal(rules.restart, line) == "nothing_to_undo"
    line = rules.advance(line, "s")
    assert refusal(rules.undo, line, 1) == refusal(rules.undo, line, -1) == "nothing_to_undo"
    assert refusal(rules.redo, rules.advance(rules.undo(line), "AS")) == "nothing_to_redo"


def test_a_long_line_needs_no_deep_stack():
    line = play_out(rules.begin(rules.deal("1"), 3), ["s"] * 20_000)
    assert len(rules.moves_of(line)) == 20_000
    assert rules.restart(line).table == rules.deal("1")


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        ("7H>2", 5),  # from the waste
        ("7D>2", 5),  # a card turned up
        ("7D>2 7D>3", 5),
        ("AS>f", 10),
        ("AH>f", 15),
        ("AH>f AS>f AS>4", 10),
        ("AS>f AS>6", 0),
        ("AS>f AS>6 AH>f", 10),  # the floor does not forgive the -5
    ],
)
def test_each_kind_of_move_scores(moves, score):
    position = table("QC | 7D", "8S", "8C", "2D | AH", "AS", "2H", waste="7H")
    assert rules.score(play_out(rules.begin(position, 1), moves.split())) == score


@pytest.mark.parametrize(
    ("draw", "costs"), [(1, [100, 200, 300, 400, 500]), (3, [0, 0, 0, 20, 40])]
)
def test_recycles_cost_by_the_draw(draw, costs):
    line = rules.begin(table(stock="KC"), draw)._replace(points=1000)
    assert [1000 - rules.score(play_out(line, "ss" * n)) for n in range(1, 6)] == costs


@pytest.mark.parametrize(
    ("ms", "bonus"), [(0, 0), (30_000, 0), (31_000, 22_580), (100_999, 7000), (700_001_000, 0)]
)
def test_a_win_of_over_thirty_seconds_earns_a_bonus(ms, bonus):
    assert rules.time_bonus(ms) == bonus


@quick
@given(lines())
def test_no_cycle_of_moves_raises_the_score(line):
    scores = {line.table: rules.score(line)}
    for later in wander(line, random.Random(0), 150):
        assert rules.score(later) <= scores.get(later.table, rules.score(later))
        scores[later.table] = rules.score(later)
