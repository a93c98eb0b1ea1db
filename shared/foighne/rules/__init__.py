"""The rules of Klondike: pure functions on immutable values.

The browser runs these same files on MicroPython, so they keep to what that has: no dataclasses,
enums, `match` or starred displays, and no reliance on the order of a dict or a stable sort.

>>> line = advance(begin(deal("1"), draw=1), "AS")
>>> moves_of(line), score(line)
(['AS>f'], 15)
"""

from foighne.rules.actions import Outcome, act, counts_as_undo, status_after
from foighne.rules.cards import DECK, RANKS, SUITS, UNKNOWN, Card, is_red, rank_of
from foighne.rules.deals import deal, lay_out
from foighne.rules.endings import (
    can_finish,
    finishing_moves,
    is_stuck,
    no_moves_left,
    offers_finish,
    way_home,
)
from foighne.rules.line import (
    Line,
    advance,
    begin,
    moves_of,
    recycles_left,
    redo,
    restart,
    score,
    time_bonus,
    undo,
)
from foighne.rules.moves import (
    TURN,
    IllegalMove,
    Move,
    UnreadableMove,
    best_place,
    legal_moves,
    play,
    read_move,
)
from foighne.rules.safety import safe_move
from foighne.rules.suggestions import suggest
from foighne.rules.table import Column, Table, cards_home, conceal, is_won
from foighne.rules.variants import VARIANTS

__all__ = [
    "DECK",
    "RANKS",
    "SUITS",
    "TURN",
    "UNKNOWN",
    "VARIANTS",
    "Card",
    "Column",
    "IllegalMove",
    "Line",
    "Move",
    "Outcome",
    "Table",
    "UnreadableMove",
    "act",
    "advance",
    "begin",
    "best_place",
    "can_finish",
    "cards_home",
    "conceal",
    "counts_as_undo",
    "deal",
    "finishing_moves",
    "is_red",
    "is_stuck",
    "is_won",
    "lay_out",
    "legal_moves",
    "moves_of",
    "no_moves_left",
    "offers_finish",
    "play",
    "rank_of",
    "read_move",
    "recycles_left",
    "redo",
    "restart",
    "safe_move",
    "score",
    "status_after",
    "suggest",
    "time_bonus",
    "undo",
    "way_home",
]
