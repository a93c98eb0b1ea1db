import pickle

import pytest

from foighne import coach, rules
from foighne.coach import bots
from tests.support.endgames import play_out

TABLE = rules.deal("1")


def test_a_bot_sees_the_stock_cards_that_were_shown_and_no_others():
    views = []

    def turn_twelve_times(table, draw):
        views.append(table)
        return "s" if len(views) <= 12 else None

    assert bots.play_deal(turn_twelve_times, TABLE, 3) == (False, ("s",) * 12)
    assert views[0] == rules.conceal(TABLE)
    assert (views[1].waste, set(views[1].stock)) == (TABLE.stock[:3], {"??"})
    assert views[9] == rules.conceal(TABLE)._replace(stock=TABLE.stock)


def test_an_undone_move_leaves_its_card_known_from_then_on():
    game = coach.Observer(TABLE, 3, ["s", "AS", 1, "s"])
    assert rules.moves_of(game.line) == ["s", "s"]
    assert ["4H" in shown for shown in game.shown_before] == [False, True]
    assert game.view().columns[1].down == ("4H",)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (lambda: "KH>f", "Move 2, 'KH>f', cannot be played. That card is not"),
        (lambda: 0, "Move 2, 0, cannot be played. A move is s,"),
        (lambda: 1 / 0, "At move 2 the bot raised ZeroDivisionError"),
    ],
)
def test_a_failing_bot_is_told_the_move(second, message):
    with pytest.raises(bots.BotFailed, match=message) as failure:
        bots.play_deal(lambda table, draw: second() if table.waste else "s", TABLE, 3)
    copy = pickle.loads(pickle.dumps(failure.value))
    assert (copy.number, copy.table.waste) == (2, TABLE.stock[:3])


def test_a_bot_that_goes_round_in_circles_loses():
    result = bots.play_deal(lambda table, draw: "s", TABLE, 3)
    assert not result.won
    assert len(result.moves) < 10 * bots.MOST_VISITS


def test_the_random_bot_repeats_itself_and_the_fair_bot_wins():
    first, second = (bots.play_deal(bots.random_bot("a"), TABLE, 1) for _ in range(2))
    assert first == second != bots.play_deal(bots.random_bot("b"), TABLE, 1)
    result = bots.play_deal(bots.fair_bot(), rules.deal("2"), 1)
    assert result.won
    assert rules.is_won(play_out(rules.deal("2"), 1, result.moves))
