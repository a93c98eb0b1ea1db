"""A game as JSON: `{"seed": "1", "draw": 3, "moves": ["AS>f", "s"]}`.

>>> record = read_record(b'{"seed": 1, "draw": 3, "moves": ["as>F", "S"]}')
>>> record.moves, replay(record).length
(('AS>f', 's'), 2)
"""

import re
from typing import NamedTuple, Self

from foighne import rules, seeds
from foighne.protocol.views import VARIANTS, Draw, Variant
from foighne.saved_json import MAX_BYTES, UnreadableFile, quote, read_object, required

__all__ = ["MAX_BYTES", "IllegalRecord", "Record", "UnreadableFile", "read_record", "replay"]

_DRAWS: dict[str, Draw] = {"1": 1, "3": 3}


class _Fields(NamedTuple):
    seed: str
    draw: Draw
    moves: tuple[rules.Move, ...]


class Record(_Fields):
    """A seed as `tidy_seed` returns it, the draw mode, and moves in standard spelling.

    `variant` is an attribute and not a fourth item, so that `seed, draw, moves = record` works.
    """

    variant: Variant = "standard"

    def __new__(
        cls, seed: str, draw: Draw, moves: tuple[rules.Move, ...], variant: Variant = "standard"
    ) -> Self:
        record = super().__new__(cls, seed, draw, moves)
        record.variant = variant
        return record


class IllegalRecord(ValueError):
    """Move `number`, counted from 1, breaks the rules. `line` is the game just before it.

    `reason` is that of `rules.IllegalMove`, or `game_over` for a move after the win.
    """

    def __init__(
        self, line: rules.Line, move: rules.Move, refusal: rules.IllegalMove | None
    ) -> None:
        self.line = line
        self.number = line.length + 1
        self.move = move
        self.reason = refusal.reason if refusal else "game_over"
        cause = refusal or "The game is already won."
        super().__init__(f"Move {self.number}, {move}, is not legal. {cause}")


def read_record(data: bytes | str) -> Record:
    """The record in a file's contents. Other fields are ignored. Raises UnreadableFile."""
    fields = read_object(data)
    seed, draw, moves = (required(fields, name) for name in Record._fields)
    return Record(_seed(seed), _draw(draw), _moves(moves), _variant(fields.get("variant")))


def replay(record: Record) -> rules.Line:
    """The game after all of a record's moves. Raises IllegalRecord at the first bad one."""
    line = rules.begin(seeds.deal(record.seed), record.draw, record.variant)
    for move in record.moves:
        if rules.is_won(line.table):
            raise IllegalRecord(line, move, None)
        try:
            line = rules.advance(line, move)
        except rules.IllegalMove as refusal:
            raise IllegalRecord(line, move, refusal) from None
    return line


def _seed(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise UnreadableFile("seed_type", found=quote(value))
    try:
        return seeds.tidy_seed(str(value))
    except seeds.BadSeed as error:
        raise UnreadableFile("seed", found=quote(value), why=error) from None


def _draw(value: object) -> Draw:
    if isinstance(value, str | int) and (draw := _DRAWS.get(str(value).strip())):
        return draw
    raise UnreadableFile("draw", found=quote(value))


def _variant(value: object) -> Variant:
    name = "standard" if value is None else re.sub(r"[ -]", "_", str(value).strip().lower())
    for variant in VARIANTS:
        if name == variant:
            return variant
    raise UnreadableFile("variant", found=quote(value))


def _moves(value: object) -> tuple[rules.Move, ...]:
    if isinstance(value, str):
        joined = ">".join(part.strip() for part in value.split(">"))
        value = re.findall(r"[^\s,;]+", joined)
    if not isinstance(value, list):
        raise UnreadableFile("moves", found=quote(value))
    return tuple(_move(number, text) for number, text in enumerate(value, 1))


def _move(number: int, text: object) -> rules.Move:
    try:
        return rules.read_move(text if isinstance(text, str) else "")
    except rules.UnreadableMove as error:
        raise UnreadableFile("move", number=number, found=quote(text), why=error) from None
