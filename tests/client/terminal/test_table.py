import io

import pytest
from rich.console import Console

from foighne import rules, seeds
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import draw_table

TABLE = rules.conceal(rules.play(rules.play(seeds.deal("1"), "AS>f", 3), "s", 3))


def drawn(encoding="utf-8", marked=(), **console):
    file = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    screen = Screen("en", Console(file=file, width=80, **console))
    screen.show(*draw_table(screen, TABLE, 3, marked))
    file.seek(0)
    return file.read()


def test_without_colour_or_symbols_red_and_black_still_differ():
    assert drawn("ascii", ("9S", "6"), color_system=None).splitlines() == [
        " stock  waste         foundations",
        " [21 ]   5H 6S( 6D)   [ C ]  [ D ]  [ H ]  [ AS]",
        "",
        "   1      2      3      4      5   >  6  <   7  ",
        " [ 2C]  ( 4H)  #####  #####  #####  #####  #####",
        "               #####  #####  #####  #####  #####",
        "               [ 4C]  #####  #####  #####  #####",
        "                      [ 8S]  #####  #####  #####",
        "                             ( 7D)  #####  #####",
        "                                    (10D)  #####",
        "                                          >[ 9S]<",
    ]


@pytest.mark.parametrize(("card", "ink"), [(" 10♦ ", 160), ("  9♠ ", 16)])
def test_cards_are_red_or_black_on_white(card, ink):
    coloured = drawn(force_terminal=True, color_system="256", no_color=False)
    assert f"\x1b[38;5;{ink};48;5;231m{card}\x1b[0m" in coloured


def test_no_color_is_obeyed(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    plain = drawn(force_terminal=True, color_system="256")
    assert "(10♦)" in plain
    assert "38;5" not in plain
