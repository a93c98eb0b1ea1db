from random import Random

import pytest

from foighne import rules, solver
from tests.support.data import win
from tests.support.endgames import play_out

DEAL = rules.deal("1")


def careless_game(table, draw, random):
    moves = []
    for _ in range(150):
        moves.append(random.choice(rules.legal_moves(table)))
        table = rules.play(table, moves[-1], draw)
    return moves


@pytest.mark.parametrize("draw", [1, 3])
def test_the_losing_move_is_found_with_a_better_one(draw):
    lost = 0
    for seed in range(1, 16):
        table = rules.deal(str(seed))
        moves = careless_game(table, draw, Random(seed))
        review = solver.review(table, draw, moves)
        if review[:2] == ("winnable", "unwinnable"):
            lost += 1
            assert review.lost_at == review.winnable_at + 1
            before = play_out(table, draw, moves[: review.winnable_at])
            assert rules.is_won(play_out(before, draw, review.line))
            after = rules.play(before, moves[review.winnable_at], draw)
            assert solver.solve(after, draw).verdict == "unwinnable"
    assert lost >= 2


def test_a_game_that_can_still_be_won_goes_on_from_its_end():
    review = solver.review(DEAL, 3, ["as", " S "])
    assert review[:4] == ("winnable", "winnable", 2, None)
    assert rules.is_won(play_out(DEAL, 3, ["AS>f", "s", *review.line]))


def test_a_won_game_lost_nothing():
    assert solver.review(DEAL, 3, win()) == ("winnable", "winnable", len(win()), None, ())


@pytest.mark.parametrize("moves", [[], ["s"] * 5])
def test_a_deal_that_could_never_be_won_has_no_losing_move(moves):
    review = solver.review(rules.deal("832"), 1, moves)
    assert review == ("unwinnable", "unwinnable", None, None, ())


@pytest.mark.parametrize("turns", [0, 1, 6])
def test_nothing_is_claimed_without_proof(turns):
    review = solver.review(DEAL, 3, ["s"] * turns, budget=5)
    assert review == ("unknown", "unknown", None, None, ())


def test_a_win_at_the_end_settles_a_start_that_is_too_hard():
    assert solver.solve(DEAL, 3, budget=20).verdict == "unknown"
    assert solver.review(DEAL, 3, win()[:-3], budget=20).start == "winnable"


def test_a_small_budget_never_blames_the_wrong_move():
    unproved = 0
    for seed in range(1, 16):
        table = rules.deal(str(seed))
        moves = careless_game(table, 3, Random(seed))
        hasty = solver.review(table, 3, moves, budget=150)
        if hasty.lost_at is not None:
            assert hasty.lost_at == solver.review(table, 3, moves).lost_at
        unproved += hasty[:2] == ("winnable", "unwinnable") and hasty.lost_at is None
    assert unproved


@pytest.mark.parametrize("move", ["KS>f", "zz"])
def test_a_bad_move_is_named(move):
    with pytest.raises(ValueError, match=f"Move 2, '{move}', cannot be played"):
        solver.review(DEAL, 3, ["s", move])
