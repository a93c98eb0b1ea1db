"""Tables for tests: written out by hand, or reached by play."""

import random

from hypothesis import strategies as st

from foighne import rules
from foighne.rules import SUITS, Column, Table
from tests.support.data import WINS


def table(*columns, stock="", waste="", home=""):
    """Columns are written "2C 9D | 8S 7H", face-down cards before the bar; `home` as "3C AH"."""
    piles = []
    for column in columns + ("",) * (7 - len(columns)):
        down, _, up = column.rpartition("|")
        piles.append(Column(tuple(down.split()), tuple(up.split())))
    heights = {card[1]: rules.rank_of(card) for card in home.split()}
    foundations = tuple(heights.get(suit, 0) for suit in SUITS)
    return Table(tuple(stock.split()), tuple(waste.split()), foundations, tuple(piles))


def play_out(line, moves):
    for move in moves:
        line = rules.advance(line, move)
    return line


def wander(line, chooser, steps):
    """Each line reached by this many random legal moves."""
    for _ in range(steps):
        moves = rules.legal_moves(line.table)
        if not moves:
            return
        line = rules.advance(line, chooser.choice(moves))
        yield line


@st.composite
def lines(draw):
    """Lines from every stage of a game: part of a recorded win, then some random play."""
    game = draw(st.sampled_from(WINS))
    line = rules.begin(rules.deal(game["seed"]), game["draw"])
    line = play_out(line, game["moves"][: draw(st.integers(0, len(game["moves"]) - 1))])
    chooser = random.Random(draw(st.integers(0, 2**32)))
    return [line, *wander(line, chooser, draw(st.integers(0, 40)))][-1]


def refusal(action, *arguments):
    """The reason for which the rules refuse, or None."""
    try:
        action(*arguments)
    except rules.IllegalMove as error:
        return error.reason
    return None
