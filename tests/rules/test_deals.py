import doctest
import importlib
import pkgutil
from collections import Counter

import pytest

from foighne import rules, seeds
from tests.rules.tables import play_out
from tests.support.data import DEALS, WINS


def cards_of(table):
    return [card for down, up in table.columns for card in down + up] + list(table.stock)


@pytest.mark.parametrize("layout", DEALS, ids=lambda layout: layout["seed"])
def test_a_seed_deals_its_recorded_layout(layout):
    table = seeds.deal(layout["seed"])
    assert [[*down, *up] for down, up in table.columns] == layout["columns"]
    assert [len(column.up) for column in table.columns] == [1] * 7
    assert list(table.stock) == layout["stock"]
    assert (table.waste, table.foundations) == ((), (0, 0, 0, 0))


@pytest.mark.parametrize("game", WINS, ids=lambda game: f"{game['seed']}-draw{game['draw']}")
def test_a_recorded_game_is_won_by_its_last_move(game):
    line = play_out(rules.begin(seeds.deal(game["seed"]), game["draw"]), game["moves"][:-1])
    assert not rules.is_won(line.table)
    line = rules.advance(line, game["moves"][-1])
    assert rules.is_won(line.table)
    assert rules.moves_of(line) == game["moves"]


def test_every_card_is_equally_likely_in_every_position():
    deals = 52 * 100
    counts = Counter(
        pair for seed in range(deals) for pair in enumerate(cards_of(rules.deal(str(seed))))
    )
    assert len(counts) == 52 * 52
    expected = deals / 52
    # Over the cells of a random permutation matrix, 51/52 of this sum is chi-squared.
    statistic = sum((count - expected) ** 2 / expected for count in counts.values()) * 51 / 52
    freedom = 51 * 51
    assert abs(statistic - freedom) < 4 * (2 * freedom) ** 0.5


def test_the_examples_in_the_docstrings_hold():
    names = [f"foighne.rules.{module.name}" for module in pkgutil.iter_modules(rules.__path__)]
    results = [
        doctest.testmod(importlib.import_module(name))
        for name in ["foighne.rules", "foighne.seeds", *names]
    ]
    assert sum(result.attempted for result in results) >= 5
    assert not any(result.failed for result in results)
