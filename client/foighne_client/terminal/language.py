"""Irish or English, and text that is safe to print."""

import locale
import os
import unicodedata
from typing import Literal, NamedTuple, TypeAlias

Language: TypeAlias = Literal["en", "ga"]

_JOINERS = "\u200c\u200d"  # unseen, but part of the spelling of names and emoji


class Phrase(NamedTuple):
    """A whole phrase in both languages. Numbers follow a label, so no noun has to agree."""

    en: str
    ga: str

    def __call__(self, language: Language, /, **values: object) -> str:
        text = self.ga if language == "ga" else self.en
        return text.format(**{name: printable(str(value)) for name, value in values.items()})


def user_language() -> Language:
    """The first of the user's languages that we speak, looked for in gettext's order."""
    names = os.environ.get("LANGUAGE", "").split(":")
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    names.append(next(settings, None) or locale.setlocale(locale.LC_CTYPE))
    for name in map(str.lower, names):
        code = name.replace("-", "_").replace(".", "_").partition("_")[0]
        if code in ("ga", "irish"):  # Windows spells it out
            return "ga"
        if code == "en":
            break
    return "en"


def printable(text: str) -> str:
    """Spells out escape codes, line breaks and direction marks, so that none is obeyed."""
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def unaccented(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text)
    return "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS
