"""Draws the table, each card five characters wide, with or without colour and suit symbols."""

from collections.abc import Collection
from itertools import zip_longest

from rich.text import Text

from foighne import rules
from foighne_client.terminal.screen import Screen

SYMBOLS = dict(zip(rules.SUITS, "♣♦♥♠", strict=True))
CARD_WIDTH = 5
PILE_WIDTH = 7


def draw_table(
    screen: Screen,
    table: rules.Table,
    draw: int,
    marked: Collection[str] = (),
    recycles_left: int | None = None,
) -> list[Text]:
    """`marked` is what to highlight: cards, column numbers, foundations (`fH`) or `s`."""
    recycle = "" if recycles_left == 0 else _recycle(screen, table)
    stock = _back(screen, str(len(table.stock))) if table.stock else _outline(recycle)
    waste = [draw_card(screen, card, card in marked) for card in table.waste[-draw:]]
    # Only the waste's top card can be played, so the ones under it are drawn as covered.
    fan = [_covered(screen, card) for card in table.waste[-draw:-1]] + waste[-1:]
    fan_cell = _cell(
        Text("").join(fan or [_outline("")]), bool(waste) and table.waste[-1] in marked
    )
    fan_cell.pad_right(2 * PILE_WIDTH - fan_cell.cell_len)
    foundations = [
        _cell(_foundation(screen, suit, height), f"f{suit}" in marked)
        for suit, height in zip(rules.SUITS, table.foundations, strict=True)
    ]
    labels = (
        screen.text("table.stock").ljust(PILE_WIDTH)
        + screen.text("table.waste").ljust(2 * PILE_WIDTH)
        + screen.text("terminal.foundations")
    )
    columns = [
        [_cell(_back(screen, "")) for _ in down]
        + [_cell(draw_card(screen, card, card in marked), card in marked) for card in up]
        or [_cell(_outline(""))]
        for down, up in table.columns
    ]
    return [
        Text.assemble(" ", (labels, "dim")),
        _row([_cell(stock, rules.TURN in marked), fan_cell, *foundations]),
        Text(),
        _numbers(marked),
        *_rows(columns),
    ]


def draw_deal(screen: Screen, table: rules.Table) -> list[Text]:
    """Every card of a fresh deal, the face-down ones too."""
    columns = [[_cell(draw_card(screen, card)) for card in down + up] for down, up in table.columns]
    stock = [_cell(draw_card(screen, card)) for card in table.stock]
    stock_rows = [_row(stock[start : start + 6]) for start in range(0, len(stock), 6)]
    return [
        _numbers(()),
        *_rows(columns),
        Text(),
        Text(screen.text("terminal.deal.stock")),
        *stock_rows,
    ]


def draw_card(screen: Screen, card: rules.Card, marked: bool = False) -> Text:
    face = card_face(screen, card).rjust(3)
    red = card in rules.DECK and rules.is_red(card)
    if not screen.coloured:
        return Text(f"({face})" if red else f"[{face}]")
    ink, paper = "red3" if red else "grey0", "yellow1" if marked else "grey100"
    return Text.assemble((f" {face} ", f"{ink} on {paper}"))


def card_face(screen: Screen, card: rules.Card) -> str:
    if card not in rules.DECK:
        return rules.UNKNOWN
    return card[0].replace("T", "10") + _suit(screen, card[1])


def _suit(screen: Screen, suit: str) -> str:
    return SYMBOLS[suit] if screen.symbols else suit


def _covered(screen: Screen, card: rules.Card) -> Text:
    face = card_face(screen, card).rjust(3)
    if not screen.coloured:
        return Text(face)
    red = card in rules.DECK and rules.is_red(card)
    return Text.assemble((face, f"{'red3' if red else 'grey0'} on grey74"))


def _back(screen: Screen, label: str) -> Text:
    if screen.coloured:
        pattern = "░" if screen.symbols and not label else " "
        return Text.assemble((label.center(CARD_WIDTH, pattern), "grey100 on deep_sky_blue4"))
    return Text(f"[{label:^3}]" if label else "#" * CARD_WIDTH)


def _outline(label: str) -> Text:
    return Text.assemble((f"[{label:^3}]", "dim"))


def _recycle(screen: Screen, table: rules.Table) -> str:
    return "" if not table.waste else "↻" if screen.symbols else "<-"


def _foundation(screen: Screen, suit: str, height: int) -> Text:
    if not 0 < height <= len(rules.RANKS):
        return _outline(_suit(screen, suit))
    return draw_card(screen, rules.RANKS[height - 1] + suit)


def _cell(pile: Text, marked: bool = False) -> Text:
    """Marks are characters as well as colours, so that they show on any terminal."""
    left, right = "><" if marked else "  "
    return Text.assemble((left, "bold"), pile, (right, "bold"))


def _numbers(marked: Collection[str]) -> Text:
    numbers = [Text.assemble((number.center(CARD_WIDTH), "bold")) for number in "1234567"]
    return _row([_cell(number, number.plain.strip() in marked) for number in numbers])


def _rows(columns: list[list[Text]]) -> list[Text]:
    return [_row(list(row)) for row in zip_longest(*columns, fillvalue=Text(" " * PILE_WIDTH))]


def _row(cells: list[Text]) -> Text:
    """Joins cells and trims the trailing spaces, except those that are part of a card."""
    while not cells[-1].plain.strip():
        cells = cells[:-1]
    row = Text("").join(cells)
    row.remove_suffix(" ")
    return row
