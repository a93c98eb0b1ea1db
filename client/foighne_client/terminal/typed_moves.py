"""Moves as people type them: `7h`, `7♥ to 3`, `7h 8s`, `queen of hearts`, `w 3`, `2 5`."""

import re
from typing import NamedTuple

from foighne import rules
from foighne_client.terminal import phrases, troubles
from foighne_client.terminal.language import Phrase, unaccented
from foighne_client.terminal.table import SYMBOLS
from foighne_client.terminal.troubles import Mistyped

WASTE, HOME = "w", "f"


class TypedMove(NamedTuple):
    """From a card, column, waste or stock; to a column, a card, home or the best place."""

    source: str
    target: str = ""


def fold(typed: str) -> str:
    return " ".join(unaccented(typed).casefold().split())


def _names(phrase: Phrase, letters: str) -> dict[str, str]:
    return {
        name: letter.lower()
        for language in phrase
        for name, letter in zip(fold(language).split(), letters, strict=True)
    }


_RANKS = _names(phrases.RANKS, rules.RANKS)
_SUITS = _names(phrases.SUITS, rules.SUITS)
_SUITS |= {name[:-1]: suit for name, suit in _SUITS.items() if name.endswith("s")}
_SYMBOLS = str.maketrans("".join(SYMBOLS.values()) + "♧♢♡♤", rules.SUITS.lower() * 2)
_SPOKEN_CARD = re.compile(rf"\b({'|'.join(_RANKS)}|10|[2-9atjqk])(?:,| of)? ({'|'.join(_SUITS)})\b")
_TURNS = ("s", "d", "stock", "draw", "turn", "deal", "stoc", "tarraing", "iompaigh")
_SYNONYMS = {
    re.compile(r"\b(?:move|bog|from|column|col|colun|the|its|an|to|on|onto|go|chuig|ar)\b"): " ",
    re.compile(r"\b(?:waste|dramhail)\b"): WASTE,
    re.compile(r"\b(?:home|foundations?|abhaile|m?bunsraith)\b"): HOME,
    re.compile(r"[-=>→.]"): " ",
    re.compile(r"10"): "t",
}
_CARD = r"[2-9atjqk] ?[cdhs]"
_MOVE = re.compile(rf"({_CARD}|[1-7{WASTE}]) ?({_CARD}|[1-7{HOME}])?")


def read_moves(typed: str) -> list[TypedMove] | None:
    """The moves on a line, or None if it holds anything else."""
    text = _SPOKEN_CARD.sub(
        lambda card: _RANKS.get(card[1], card[1]) + _SUITS[card[2]],
        fold(typed).translate(_SYMBOLS),
    )
    moves: list[TypedMove] = []
    for part in filter(str.strip, re.split(r"[,;]", text)):
        if move := _read_move(part):
            moves.append(move)
        elif notation := _read_notation(part):
            moves += notation
        else:
            return None
    return moves or None


def resolve(move: TypedMove, table: rules.Table) -> rules.Move:
    """The move in standard spelling, with its place. Raises Mistyped or IllegalMove."""
    source, target = move
    if source == rules.TURN:
        return source
    if target in rules.DECK:
        tops = [up[-1] if up else None for _, up in table.columns]
        if target not in tops:
            raise Mistyped(troubles.NOT_A_TOP, card=target.replace("T", "10"))
        target = str(tops.index(target) + 1)
    if source == WASTE:
        cards = table.waste[-1:]
    else:
        cards = (source,) if source in rules.DECK else table.columns[int(source) - 1].up
    if not cards:
        raise Mistyped(troubles.EMPTY_PILE)
    if target:
        legal = rules.legal_moves(table)
        moves = [f"{card}>{target}" for card in cards]
        return next((move for move in moves if move in legal), moves[-1])
    # A column alone means its last card if that can go home, and else as much as will move.
    if f"{cards[-1]}>{HOME}" not in rules.legal_moves(table):
        for card in cards[:-1]:
            try:
                return rules.best_place(table, card)
            except rules.IllegalMove:
                continue
    return rules.best_place(table, cards[-1])


def _read_move(text: str) -> TypedMove | None:
    for pattern, standard in _SYNONYMS.items():
        text = pattern.sub(standard, text)
    words = text.split()
    if words and all(word in _TURNS for word in words) and len(set(words)) == len(words):
        # "turn the stock" is one turn; "s s" is two, and is left to the notation.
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
