"""The catalogues in `texts/`, which the page reads too, and text that is safe to print.

A catalogue is i18next JSON: `{"topic": {"name": "text"}}`. A text's key is `topic.name`.
"""

import locale
import os
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from foighne.catalogues import ENGLISH as ENGLISH
from foighne.catalogues import read_folder
from foighne.emoji import split_keeping_flags

if TYPE_CHECKING:
    from babel import Locale

FOLDER = Path(__file__).parent.parent / "texts"

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of some names and emoji


def languages() -> dict[str, str]:
    """The tag of each catalogue, such as `pt-BR`, keyed by its lower-case form."""
    return {tag.lower(): tag for tag in _catalogues()}


def user_language() -> str:
    """The first of the user's languages that has a catalogue, looked for in gettext's order."""
    names = os.environ.get("LANGUAGE", "").split(":")
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    names.append(next(settings, None) or locale.setlocale(locale.LC_CTYPE))
    known = languages()
    for name in names:
        tag = re.split(r"[.@]", name)[0].lower().replace("_", "-")
        base = tag.partition("-")[0]
        if len(base) > 3:  # Windows spells the language out: Irish_Ireland.1252
            named = {str(_cldr(code).english_name).lower(): code for code in known.values()}
            base = (named | {"english": ENGLISH}).get(base, base).lower()
        if language := known.get(tag) or known.get(base):
            return language
    return ENGLISH


def has_text(key: str) -> bool:
    return key in _catalogues()[ENGLISH]


def translate(language: str, key: str, /, **values: object) -> str:
    """The text with its `{placeholders}` filled in, or the English one if it is missing.

    A `count` among the values chooses the plural form.
    """
    for code in (language, ENGLISH):
        texts, count = _catalogues()[code], values.get("count")
        form = _cldr(code).plural_form(count) if isinstance(count, int) else "other"
        if text := texts.get(key) or texts.get(f"{key}_{form}") or texts.get(f"{key}_other"):
            return re.sub(r"\{(\w+)\}", lambda m: printable(str(values.get(m[1], m[0]))), text)
    raise KeyError(key)


@cache
def vocabulary(language: str, prefix: str, names: tuple[str, ...]) -> dict[str, str]:
    """Maps each word that can be typed, in any language, to the name of the text that lists it.

    The text `prefix + name` lists its words with commas between them. Where two languages use
    one word differently, the player's language wins, and then English.
    """
    by_priority = sorted(languages().values(), key=lambda code: (code == language, code == ENGLISH))
    return {
        normalize(word): name
        for code in by_priority
        for name in names
        for word in _catalogues()[code].get(prefix + name, "").split(",")
        if word.strip()
    }


def normalize(typed: str) -> str:
    """Typed words without accents, capitals, extra spaces or closing punctuation."""
    words = " ".join(unaccented(typed).casefold().split())
    return words.rstrip("?!.") or words


def printable(text: str) -> str:
    """Escapes control codes, line breaks and direction marks, which a terminal would act on."""
    pieces = split_keeping_flags(text)
    return "".join(ascii(piece)[1:-1] if _is_control(piece[0]) else piece for piece in pieces)


def unaccented(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text)
    return "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS


@cache
def _catalogues() -> dict[str, dict[str, str]]:
    """Each language's texts, by its tag and then by key."""
    return {
        tag: {f"{topic}.{name}": text for topic in topics for name, text in topics[topic].items()}
        for tag, topics in read_folder(FOLDER).items()
    }


def _cldr(language: str) -> "Locale":
    """Unicode's data on a language. One that Unicode does not know gets English plurals."""
    from babel import Locale, UnknownLocaleError  # slow to import, and most runs need no plural

    try:
        return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return Locale(ENGLISH)
