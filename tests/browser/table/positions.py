"""Deals and moves that lead to the positions these tests need."""

from foighne import rules
from tests.support.data import win

# Seed 1 lays 2C AS 4C 8S 7D TD 9S. Its stock begins 5H 6S 6D 6C QC 4S.

STUCK_SEED = "299"  # in draw 3, nothing can ever be played

LONG_SEED = "76"  # in draw 1, a king lies on column 7, and these cards can be laid on it
LONG_RUN = ["QH", "JC", "TD", "9C", "8D", "7C", "6D", "5S", "4H", "3S", "2D", "AS"]


def long_column():
    """The moves that put thirteen face-up cards on six face-down ones."""
    table, moves = rules.deal(LONG_SEED), []
    for card in LONG_RUN:
        while f"{card}>7" not in moves:
            moves.append(f"{card}>7" if f"{card}>7" in rules.legal_moves(table) else "s")
            table = rules.play(table, moves[-1], 1)
    return moves


def tables(seed, draw):
    """Each position of a recorded win, with the moves that lead to it."""
    table, moves = rules.deal(seed), win(seed, draw)
    for made, move in enumerate(moves):
        yield moves[:made], table
        table = rules.play(table, move, draw)


def until_finish(seed="2", draw=3):
    """A recorded win, as far as Auto-finish."""
    line, moves = rules.begin(rules.deal(seed), draw), iter(win(seed, draw))
    while not rules.offers_finish(line):
        line = rules.advance(line, next(moves))
    return list(rules.moves_of(line))


def on_show(table, draw):
    """What `shown` should read from the page."""
    homes = zip(rules.SUITS, table.foundations, strict=True)
    return {
        "stock": [],
        "waste": list(table.waste[-draw:]),
        **{f"f{suit}": [rules.RANKS[count - 1] + suit] if count else [] for suit, count in homes},
        **{str(number): list(column.up) for number, column in enumerate(table.columns, 1)},
    }


def after(moves, seed="1", draw=3):
    table = rules.deal(seed)
    for move in moves:
        table = rules.play(table, move, draw)
    return on_show(table, draw)
