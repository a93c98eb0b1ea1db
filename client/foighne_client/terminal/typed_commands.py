"""Reads the commands of the terminal game, and lists them for `help`.

The catalogues hold each command's spellings, in `terminal.command.NAME`, and what it does, in
`terminal.help.NAME`. `help` shows the first spelling, and leaves out a command with no such text.
"""

import difflib
from typing import Literal, NamedTuple

from foighne.protocol.views import LEVELS, VARIANTS, Draw, Level, Variant
from foighne.saved_json import quote
from foighne.seeds import tidy_seed
from foighne_client.terminal.errors import InputError
from foighne_client.terminal.language import has_text, normalize, translate, vocabulary
from foighne_client.terminal.typed_moves import TypedMove, read_moves

MAX_LINE = 4000

COMMANDS = (
    *("undo", "redo", "restart", "finish", "hint", "verdict", "back", "new", "seed", "daily"),
    *("casual", "resign", "pause", "show", "look", "stats", "reset", "name", "help", "quit"),
)
WITH_ARGUMENT = ("undo", "new", "seed", "daily", "name")

_MOVE_HELP = {
    "Enter, s": "terminal.help.turn",
    "7h": "terminal.help.card",
    "7h 3, 7h f": "terminal.help.cardTo",
    "2 5, w 5": "terminal.help.pileTo",
}
_DRAWS: dict[str, Draw] = {"1": 1, "3": 3}
_VARIANTS: dict[str, Variant] = {variant: variant for variant in VARIANTS}
_LEVELS: dict[str, Level] = {level: level for level in LEVELS}

DealKind = Literal["random", "winnable", "daily"]
_KINDS: dict[str, DealKind] = {"random": "random", "winnable": "winnable", "daily": "daily"}


class TypedCommand(NamedTuple):
    name: str
    argument: str = ""


class DealChoice(NamedTuple):
    """What `new` was asked for. None leaves that choice as it was."""

    draw: Draw | None = None
    kind: DealKind | None = None
    seed: str | None = None
    level: Level | None = None  # with the kind "winnable", where None is any level
    variant: Variant | None = None


def read_line(typed: str, language: str) -> TypedCommand | list[TypedMove]:
    """A command in any language, or moves. Raises InputError."""
    if len(typed) <= MAX_LINE:
        spellings, words = _spellings(language), typed.split()
        longest = max(len(spelling.split()) for spelling in spellings)
        for length in range(min(len(words), longest), 0, -1):
            name = spellings.get(normalize(" ".join(words[:length])))
            if name and (length == len(words) or name in WITH_ARGUMENT):
                return TypedCommand(name, " ".join(words[length:]))
        if moves := read_moves(typed, language):
            return moves
        if guess := difflib.get_close_matches(normalize(typed), spellings, 1, cutoff=0.7):
            raise InputError("terminal.didYouMean", typed=quote(typed.strip()), guess=guess[0])
    raise InputError("terminal.notUnderstood", typed=quote(typed.strip()))


def read_confirmation(typed: str, language: str) -> bool | None:
    """True for yes, False for no or an empty line, and None for anything else."""
    answers = vocabulary(language, "terminal.answer.", ("yes", "no")) | {"": "no"}
    answer = answers.get(normalize(typed))
    return None if answer is None else answer == "yes"


def read_deal(typed: str, language: str, kind: DealKind | None = None) -> DealChoice:
    """What follows `new`. A seed must follow the word `seed`, or any typo would be a seed."""
    meanings = _spellings(language) | vocabulary(
        language, "terminal.dealWord.", ("random", "winnable", "ignored")
    )
    levels = vocabulary(language, "level.", LEVELS)
    variants = vocabulary(language, "terminal.variantWord.", VARIANTS)
    draw, level, variant, words = None, None, None, typed.split()
    for index, word in enumerate(normalize(word).rstrip(",") for word in words):
        meaning = meanings.get(word)
        if meaning == "seed" and kind is None:
            return DealChoice(draw, None, tidy_seed(" ".join(words[index + 1 :])), None, variant)
        if word in _DRAWS and draw is None:
            draw = _DRAWS[word]
        elif meaning in _KINDS and kind is None:
            kind = _KINDS[meaning]
        elif word in levels and level is None and kind in (None, "winnable"):
            kind, level = "winnable", _LEVELS[levels[word]]
        elif word in variants and variant is None:
            variant = _VARIANTS[variants[word]]
        elif meaning == "winnable" and level:
            pass  # "easy winnable" says no more than "easy"
        elif meaning != "ignored":
            raise InputError("terminal.badDeal")
    if variant not in (None, "standard") and kind not in (None, "random"):
        raise InputError("terminal.badDeal")
    return DealChoice(draw, kind, None, level, variant)


def help_rows(language: str) -> list[tuple[str, str]]:
    """What to type, and what it does."""
    rows = [(typed, translate(language, key)) for typed, key in _MOVE_HELP.items()]
    for name in COMMANDS:
        if has_text(key := f"terminal.help.{name}"):
            first, *others = map(
                str.strip, translate(language, f"terminal.command.{name}").split(",")
            )
            shortcut = [word for word in others if len(word) == 1][:1]
            rows.append((", ".join([first, *shortcut]), translate(language, key)))
    return rows


def _spellings(language: str) -> dict[str, str]:
    return vocabulary(language, "terminal.command.", COMMANDS)
