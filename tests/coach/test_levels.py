from statistics import mean

import pytest

from benchmarks.coach_checks import is_winnable
from foighne import coach, rules
from foighne.coach import bots


def greedy_rate(seeds, draw):
    return mean(bots.play_deal(bots.greedy, rules.deal(seed), draw).won for seed in seeds)


@pytest.mark.parametrize("draw", [1, 3])
def test_a_player_that_took_no_part_in_grading_agrees_with_the_levels(draw):
    levels = {str(seed): coach.grade(rules.deal(str(seed)), draw) for seed in range(1, 51)}
    for seed, level in levels.items():
        assert (level is not None) == is_winnable(rules.deal(seed), draw)
    at = {name: [seed for seed in levels if levels[seed] == name] for name in coach.LEVELS}
    assert all(at[name] for name in ("medium", "hard", "expert"))
    for name in coach.LEVELS:
        assert coach.find_deals(levels, draw, name, most=2) == tuple(at[name][:2])

    easy = coach.find_deals(map(str, range(1, 9999)), draw, "easy", most=10)
    assert [coach.grade(rules.deal(seed), draw) for seed in easy] == ["easy"] * 10
    assert all(is_winnable(rules.deal(seed), draw) for seed in easy)
    rates = [greedy_rate(seeds, draw) for seeds in (easy, at["medium"], at["hard"] + at["expert"])]
    assert rates[0] >= 0.7
    assert rates[0] > rates[1] > rates[2]
    assert rates[2] <= 0.15


def test_a_search_for_deals_ends_with_its_seeds_or_its_time():
    assert coach.find_deals([], 3, "easy") == ()
    assert coach.find_deals(iter(lambda: "1", None), 3, "easy", seconds=0.01) == ()
    with pytest.raises(ValueError, match="easy, medium, hard, expert, not 'gentle'"):
        coach.find_deals(["1"], 3, "gentle")
