from functools import cache
from itertools import islice
from random import Random

import pytest

from benchmarks.coach_checks import blunders, is_winnable, shuffle_unseen
from foighne import coach, rules, solver
from foighne.coach import bots
from tests.coach.test_player import forget
from tests.support.endgames import play_out


@cache
def fair_game(seed):
    table = rules.deal(str(seed))
    return table, bots.play_deal(bots.fair_bot(), table, 3)


def fair_games(won):
    return ((table, game.moves) for table, game in map(fair_game, range(1, 99)) if game.won == won)


def test_a_well_played_win_has_no_mistake_and_ends_certain():
    table, moves = next(fair_games(won=True))
    review = coach.review(table, 3, moves)
    assert (review.lost_by, review.lost_at, review.mistakes) == (None, None, ())
    assert review.accuracy >= 95
    assert len(review.chances) == len(moves) + 1
    assert 0 < review.chances[0] < review.chances[-1] == 1


def test_the_fair_players_losses_are_bad_luck_or_the_deal():
    causes = set()
    for table, moves in islice(fair_games(won=False), 4):
        review = coach.review(table, 3, moves)
        causes.add(review.lost_by)
        assert (review.lost_by == "deal") == (not is_winnable(table, 3))
        if review.lost_by == "luck":
            assert is_winnable(play_out(table, 3, moves[: review.lost_at - 1]), 3)
            assert not is_winnable(play_out(table, 3, moves[: review.lost_at]), 3)
    assert causes == {"luck", "deal"}


def test_a_planted_blunder_is_found_wherever_the_unseen_cards_lie():
    planted = (
        (table, next(blunders(table, 3, list(moves)), None)) for table, moves in fair_games(True)
    )
    for table, line in islice((pair for pair in planted if pair[1]), 2):
        review = coach.review(table, 3, line)
        [mistake] = review.mistakes
        assert (review.lost_by, review.lost_at) == ("mistake", len(line))
        assert (mistake.at, mistake.played) == (len(line), line[-1])
        assert mistake.better in set(rules.legal_moves(play_out(table, 3, line[:-1]))) - {line[-1]}
        assert review.accuracy < coach.review(table, 3, line[:-1]).accuracy
        forget()
        other = shuffle_unseen(table, coach.Observer(table, 3, line).shown, Random(0))
        assert coach.review(other, 3, line)[:2] == review[:2]
        assert coach.review(other, 3, line).mistakes == review.mistakes


def test_bad_luck_is_a_mistake_for_a_player_who_saw_the_cards_and_undid():
    table, moves = next(game for game in fair_games(won=False) if is_winnable(game[0], 3))
    blind = coach.review(table, 3, moves)
    every_card_seen = [*solver.solve(table, 3).moves[:-1], 0]
    knowing = coach.review(table, 3, [*every_card_seen, *moves])
    assert (blind.lost_by, knowing.lost_by) == ("luck", "mistake")
    assert [(mistake.at, mistake.cost) for mistake in knowing.mistakes] == [(blind.lost_at, 1)]


def test_a_game_left_at_the_deal_has_no_accuracy():
    review = coach.review(rules.deal("1"), 3, [])
    assert (len(review.chances), *review[1:]) == (1, None, "leaving", (), None)


def test_a_review_keeps_to_its_limits_and_names_a_bad_move():
    table = rules.deal("1")
    assert coach.review(table, 3, ["s"], budget=5).lost_by == "unknown"
    with pytest.raises(TimeoutError):
        coach.review(table, 3, ["s", "s"], seconds=0)
    with pytest.raises(ValueError, match="Move 2, 'KH>f', cannot be played"):
        coach.review(table, 3, ["s", "KH>f"])
