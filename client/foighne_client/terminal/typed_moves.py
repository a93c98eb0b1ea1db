"""Moves as people type them: `7h`, `7♥ to 3`, `7h 8s`, `queen of hearts`, `w 3`, `2 5`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from foighne import rules
from foighne_client.terminal.errors import InputError
from foighne_client.terminal.language import normalize, vocabulary
from foighne_client.terminal.table import SYMBOLS

WASTE, HOME = "w", "f"


class TypedMove(NamedTuple):
    """`source` is a card, a column, the waste or the stock.

    `target` is a column, a card, the foundation, or empty for the best place.
    """

    source: str
    target: str = ""


_SYMBOLS = str.maketrans("".join(SYMBOLS.values()) + "♧♢♡♤", rules.SUITS.lower() * 2)
_CARD = r"[2-9atjqk] ?[cdhs]"
_MOVE = re.compile(rf"({_CARD}|[1-7{WASTE}]) ?({_CARD}|[1-7{HOME}])?")


def read_moves(typed: str, language: str) -> list[TypedMove] | None:
    """The moves on a line, or None if it holds anything else."""
    words = vocabulary(language, "terminal.moveWord.", ("turn", "waste", "home", "ignored"))
    ranks = vocabulary(language, "table.", tuple(rules.RANKS))
    suits = vocabulary(language, "table.suit.", tuple(rules.SUITS))
    suits = {name.removesuffix("s"): suit for name, suit in suits.items()} | suits  # "7 heart"
    link = _any_of(word for word in words if words[word] == "ignored")  # "seven OF hearts"
    text = re.sub(
        rf"\b({_any_of(ranks)}|10|[2-9atjqk])(?:,| (?:{link}))? ({_any_of(suits)})\b",
        lambda card: (ranks.get(card[1], card[1]) + suits[card[2]]).lower(),
        normalize(typed).translate(_SYMBOLS),
    )
    moves: list[TypedMove] = []
    for part in filter(str.strip, re.split(r"[,;]", text)):
        if move := _read_move(part, words):
            moves.append(move)
        elif notation := _read_notation(part):
            moves += notation
        else:
            return None
    return moves or None


def resolve(move: TypedMove, table: rules.Table) -> rules.Move:
    """The move in standard spelling, with its place. Raises InputError or IllegalMove."""
    source, target = move
    if source == rules.TURN:
        return source
    if target in rules.DECK:
        tops = [up[-1] if up else None for _, up in table.columns]
        if target not in tops:
            raise InputError("terminal.notOnTop", card=target.replace("T", "10"))
        target = str(tops.index(target) + 1)
    if source == WASTE:
        cards = table.waste[-1:]
    else:
        cards = (source,) if source in rules.DECK else table.columns[int(source) - 1].up
    if not cards:
        raise InputError("terminal.emptyPile")
    if target:
        legal = rules.legal_moves(table)
        moves = [f"{card}>{target}" for card in cards]
        return next((move for move in moves if move in legal), moves[-1])
    # With no target, send the last card home if it can go, or else move the longest run.
    if f"{cards[-1]}>{HOME}" not in rules.legal_moves(table):
        for card in cards[:-1]:
            try:
                return rules.best_place(table, card)
            except rules.IllegalMove:
                continue
    return rules.best_place(table, cards[-1])


def _any_of(words: Iterable[str]) -> str:
    """A pattern for these words, longest first so that a phrase wins over its first word."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _read_move(text: str, meanings: dict[str, str]) -> TypedMove | None:
    short = {"waste": WASTE, "home": HOME, "ignored": " "}
    text = re.sub(rf"\b({_any_of(meanings)})\b", lambda m: short.get(meanings[m[0]], m[0]), text)
    words = re.sub(r"[-=>→.]", " ", text).replace("10", "t").split()
    if {meanings.get(word) for word in words} == {"turn"} and len(set(words)) == len(words):
        # "turn the stock" is one turn; "s s" is two, which `_read_notation` reads.
        return TypedMove(rules.TURN)
    if not (match := _MOVE.fullmatch(" ".join(words))):
        return None
    places = (place.replace(" ", "") for place in match.groups(""))
    return TypedMove(*(place.upper() if len(place) == 2 else place for place in places))


def _read_notation(text: str) -> list[TypedMove] | None:
    """Several moves with only spaces between them, as a record or the solver gives them."""
    if set(text) <= {rules.TURN, " "}:
        return [TypedMove(rules.TURN)] * text.count(rules.TURN)
    try:
        return [TypedMove(*rules.read_move(word).split(">")) for word in text.split()]
    except rules.UnreadableMove:
        return None
