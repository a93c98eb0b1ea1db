"""Plays a bot on a deal, and has three bots to compare others with.

A bot is a function `choose(table, draw)` that returns a move, or None to give up. Its table has
`??` for each card that the game has not shown. Stock cards that have been shown are given.

>>> play_deal(greedy, rules.deal("1"), draw=3).moves[:1]
('AS>f',)
"""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple, TypeAlias

from foighne import rules
from foighne.coach.observer import Observer
from foighne.coach.questions import advise
from foighne.rules import TURN, Move, Table
from foighne.rules.moves import HOME, PARTS, WASTE, locate

Bot: TypeAlias = Callable[[Table, int], Move | None]

# A bot that never gives up loses when it has made this many moves, or has come to one table
# this many times.
MOST_MOVES = 2000
MOST_VISITS = 20


class Result(NamedTuple):
    won: bool
    moves: tuple[Move, ...]


class BotFailed(Exception):
    """At move `number`, from 1, the bot chose `move`, which cannot be played, or it raised.

    `table` is what the bot was given, and `__cause__` is the refusal or the bot's own exception.
    """

    def __init__(self, number: int, move: object, table: Table) -> None:
        super().__init__(number, move, table)
        self.number, self.move, self.table = number, move, table

    def __str__(self) -> str:
        if self.move is None:
            return f"At move {self.number} the bot raised {self.__cause__!r}."
        return f"Move {self.number}, {self.move!r}, cannot be played. {self.__cause__}"


def play_deal(choose: Bot, table: Table, draw: int) -> Result:
    """Plays one game with no undo. Raises BotFailed."""
    game = Observer(table, draw)
    visits: Counter[Table] = Counter()
    while not rules.is_won(game.table) and game.line.length < MOST_MOVES:
        view, move = game.view(), None
        visits[view] += 1
        if visits[view] > MOST_VISITS:
            break
        try:
            move = choose(view, draw)
            if move is None:
                break
            game.act(str(move))
        except Exception as error:
            raise BotFailed(game.line.length + 1, move, view) from error
    return Result(rules.is_won(game.table), tuple(rules.moves_of(game.line)))


def random_bot(seed: str = "") -> Bot:
    """A bot that picks any legal move. Make a new one for each game, to get repeatable results."""
    random = Random(seed)

    def choose(table: Table, draw: int) -> Move | None:
        moves = rules.legal_moves(table)
        return random.choice(moves) if moves else None

    return choose


def greedy(table: Table, draw: int) -> Move | None:
    """Sends a card home, else uncovers one, plays from the waste, empties a column, or turns."""

    def merit(move: Move) -> int:
        if move == TURN:
            return 0
        card, target = PARTS[move]
        source, run = locate(table, card)
        if target == HOME:
            return 10
        if source == WASTE:
            return 2
        if source == HOME or run != table.columns[source].up:
            return -1
        hidden = len(table.columns[source].down)
        return 2 + hidden if hidden else -1 if card[0] == "K" else 1

    best = max(rules.legal_moves(table), key=merit, default=None)
    return best if best and merit(best) >= 0 else None


def fair_bot() -> Bot:
    """A bot that plays `advise`. It asks again only when it has made all of the advised moves."""
    planned: dict[Table, Move] = {}

    def choose(table: Table, draw: int) -> Move | None:
        if table not in planned:
            planned.clear()
            next_table = table
            for move in advise(table, draw).moves:
                planned[next_table] = move
                next_table = rules.play(next_table, move, draw)
        return planned.pop(table, None)

    return choose
