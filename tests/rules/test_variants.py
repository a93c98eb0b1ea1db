"""House rules, the wider offer of auto-finish, and safe cards."""

import random
from collections import Counter

import pytest

from foighne import rules, solver
from tests.rules.tables import play_out, refusal, table, wander
from tests.rules.test_endings import ending
from tests.support.data import WINS

PASSES = [
    ("three_passes", 1, 3),
    ("three_passes", 3, 3),
    ("one_pass", 1, 1),
    ("one_pass", 3, 1),
    ("vegas", 1, 1),
    ("vegas", 3, 3),
]


@pytest.mark.parametrize(("variant", "draw", "passes"), PASSES)
def test_passes_and_score_hold_under_any_undo_and_redo(variant, draw, passes):
    chooser, refused = random.Random(draw), set()
    line = rules.begin(rules.deal("7"), draw, variant)
    for _ in range(600):
        kind = chooser.choices(["move", "undo", "redo", "restart"], [140, 30, 29, 1])[0]
        move = chooser.choice([*rules.legal_moves(line.table), "s", "s", "s"])
        try:
            line = rules.act(line, kind, move).line
        except rules.IllegalMove as error:
            refused.add(error.reason)
        position, recycles = rules.deal("7"), 0
        for made in rules.moves_of(line):
            recycles += made == "s" and not position.stock
            position = rules.play(position, made, draw)
        assert rules.recycles_left(line) == passes - 1 - recycles >= 0
        if variant == "vegas":
            assert rules.score(line) == -52 + 5 * rules.cards_home(position)
    assert "no_passes_left" in refused


def can_be_sent_home(line, seen):
    if (key := (line.table, line.recycles)) in seen:
        return False
    seen.add(key)
    moves = [move for move in rules.legal_moves(line.table) if move[-1] in "sf"]
    after = (rules.advance(line, m) for m in moves if not refusal(rules.advance, line, m))
    return rules.is_won(line.table) or any(can_be_sent_home(each, seen) for each in after)


@pytest.mark.parametrize("draw", [1, 3])
def test_auto_finish_is_offered_exactly_when_the_passes_left_are_enough(draw):
    chooser, offers = random.Random(draw), set()
    for _ in range(40):
        line = rules.advance(rules.begin(ending(chooser), draw, "three_passes"), "s")
        offers.add(offered := rules.offers_finish(line))
        assert offered == can_be_sent_home(line, set())
        assert not offered or rules.is_won(rules.act(line, "finish").line.table)
    assert offers == {True, False}


def test_auto_finish_waits_for_the_stock_to_be_used_up_and_outlasts_a_recycle():
    line = rules.begin(table("KC", stock="JC QC", home="TC KD KH KS"), 1)
    assert [rules.offers_finish(play_out(line, "s" * n)) for n in range(5)] == [False] * 2 + [
        True
    ] * 3


def test_a_card_that_no_pass_will_reach_again_is_no_way_on():
    position = table("AC | 5H", stock="4S 9C")
    assert not rules.is_stuck(play_out(rules.begin(position, 1), "ss"))
    spent = play_out(rules.begin(position, 1, "one_pass"), "ss")
    assert rules.is_stuck(spent)
    assert rules.suggest(spent.table, 0) is None


def test_a_card_is_safe_once_nothing_needs_it_and_never_from_the_waste_in_draw_3():
    assert rules.safe_move(table("5H", home="4H 4C 3S 4D"), 1) is None
    assert rules.safe_move(table("5H", home="4H 4C 4S 2D"), 1) == "5H>f"
    assert [rules.safe_move(table(waste="AH"), draw) for draw in (1, 3)] == ["AH>f", None]


def verdicts_after_safe_moves(wanted, budget=200_000):
    """Sends the safe cards home from this many winnable positions, and counts the verdicts then.

    A position that the solver cannot decide beforehand is counted as "skipped", and replaced.
    """
    chooser, seen, verdicts = random.Random(0), set(), Counter()
    while verdicts.total() - verdicts["skipped"] < wanted:
        game = chooser.choice(WINS)
        draw, moves = game["draw"], game["moves"]
        opening = moves[: chooser.randrange(len(moves) * 2 // 3)]
        line = play_out(rules.begin(rules.deal(game["seed"]), draw), opening)
        before = after = [line, *wander(line, chooser, chooser.randrange(12))][-1]
        while move := rules.safe_move(after.table, draw):
            after = rules.advance(after, move)
        if after is before or (before.table, draw) in seen:
            continue
        seen.add((before.table, draw))
        verdict = solver.solve(before.table, draw, budget=budget).verdict
        if verdict == "unknown":
            verdicts["skipped"] += 1
        elif verdict == "winnable":
            solution = solver.solve(after.table, draw, budget=budget)
            verdicts[solution.verdict] += 1
            if solution.verdict == "winnable":
                assert rules.is_won(play_out(after, solution.moves).table)
    return verdicts


def test_sending_safe_cards_home_keeps_a_win():
    assert verdicts_after_safe_moves(40)["winnable"] == 40
