"""Players' names."""

import secrets
import unicodedata
import zlib

from foighne.emoji import is_pictograph, split_keeping_flags
from foighne.protocol.errors import Refusal
from foighne.protocol.limits import MAX_NAME

# Irish birds and beasts. A bare noun needs no agreement, and is a name in either language.
_CREATURES = (
    "Sionnach", "Broc", "Giorria", "Iora", "Gráinneog", "Dobharchú", "Fia", "Rón", "Deilf",
    "Bradán", "Spideog", "Dreoilín", "Fuiseog", "Fáinleog", "Eala", "Iolar", "Seabhac", "Puifín",
    "Ulchabhán", "Cuach", "Smólach", "Crotach", "Cruidín", "Féileacán", "Beach", "Coinín",
)  # fmt: skip
# Joiners are part of spelling in Persian and the Indic scripts, and of many emoji.
_JOINERS = "\u200c\u200d"
_BLANKS = " \u115f\u1160\u2800\u3164\uffa0"


def new_name() -> str:
    return f"{secrets.choice(_CREATURES)} {100 + secrets.randbelow(900)}"


def nth_name(series: str, n: int) -> str:
    """A generated name that depends only on its arguments. A series repeats after 11,700."""
    first = zlib.crc32(series.encode())
    return f"{_CREATURES[(first + 7 * n) % len(_CREATURES)]} {100 + (first + 373 * n) % 900}"


def tidy_name(typed: str) -> str:
    """The name normalised, with single spaces, and without control or direction marks."""
    kept = filter(_is_kept, split_keeping_flags(" ".join(typed.split())))
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not any(map(_is_visible, name)):
        raise Refusal("bad_request", "A name needs a character that can be seen.", reason="name")
    if len(name) > MAX_NAME:
        raise Refusal("bad_request", f"A name has at most {MAX_NAME} characters.", reason="name")
    return name


def _is_kept(piece: str) -> bool:
    return piece in _JOINERS or unicodedata.category(piece[0]) not in ("Cc", "Cf", "Cs")


def _is_visible(char: str) -> bool:
    return is_pictograph(char) or not (char in _BLANKS or unicodedata.category(char)[0] in "CM")
