from itertools import islice
from random import Random

import pytest

from benchmarks.coach_checks import follow_hints, is_winnable, shuffle_unseen
from foighne import coach, rules
from tests.solver.test_proofs import TEMPTING_RULES
from tests.support.endgames import endgame, table_of


def after(seed, draw, moves):
    return coach.Observer(rules.deal(seed), draw, moves.split())


def ask(game):
    return coach.hint(game.table, game.line.draw, game.shown)


@pytest.mark.parametrize("draw", [1, 3])
def test_hints_win_with_true_reasons_and_no_circle(draw):
    reasons = set()
    for seed in "23":
        hints, faults = follow_hints(after(seed, draw, ""))
        assert faults == []
        assert len(hints) < 180
        reasons |= {hint.why for hint in hints}
    assert reasons >= {"home", "reveal", "from_waste", "empty_column", "explore"}


@pytest.mark.parametrize("draw", [1, 3])
def test_hints_win_crowded_endgames(draw):
    random = Random(draw)
    tables = (endgame(random, 4) for _ in range(1000))
    for table in islice((table for table in tables if is_winnable(table, draw)), 6):
        assert follow_hints(coach.Observer(table, draw))[1] == [], table


@pytest.mark.parametrize("rule", TEMPTING_RULES)
def test_hints_win_where_cards_must_come_back_or_change_places(rule):
    draw, table = TEMPTING_RULES[rule]
    assert follow_hints(coach.Observer(table, draw))[1] == []


def test_an_ace_on_the_waste_goes_home_before_the_stock_is_turned():
    assert ask(after("1", 3, "AS 9S>6 7D>4 s s s 3S>2")) == (
        "winnable",
        "AC>f",
        "home",
        None,
        False,
    )


def test_a_card_in_the_stock_is_named_only_once_it_has_been_shown():
    table = table_of("KS | KC", stock="KH KD QS")
    assert coach.hint(table, 1) == ("winnable", "KC>f", "home", None, False)
    table = table_of("KS", stock="QS")
    assert coach.hint(table, 1) == ("winnable", "s", "explore", None, False)
    assert coach.hint(table, 1, ["QS"]) == ("winnable", "s", "home", "QS>f", False)


def test_a_hint_says_when_a_hidden_card_changed_it():
    """Among layouts that look alike, every hint that did not peek is the same."""
    game, random = coach.Observer(rules.deal("1"), 3), Random(1)
    while not (hint := ask(game)).peeked:
        game.act(hint.move)
    layouts = [shuffle_unseen(game.table, game.shown, random) for _ in range(12)]
    hints = [coach.hint(layout, 3, game.shown) for layout in layouts]
    fair = {other for other in hints if other.move and not other.peeked}
    assert len(fair) == 1
    assert fair != {hint._replace(peeked=False)}


def test_there_is_no_move_in_a_game_that_is_lost_won_or_undecided():
    lost = next(
        table for table in map(rules.deal, map(str, range(99))) if not is_winnable(table, 3)
    )
    assert coach.hint(lost, 3) == coach.Hint("unwinnable")
    assert coach.hint(table_of(""), 3) == coach.Hint("winnable")
    assert coach.hint(rules.deal("1"), 3, budget=5) == coach.Hint("unknown")
    with pytest.raises(ValueError, match="must see every card"):
        coach.hint(rules.conceal(lost), 3)
