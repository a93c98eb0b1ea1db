"""Where text goes, and what that place can show."""

import codecs
import io
import sys

from rich.console import Console
from rich.text import Text

from foighne_client.terminal.language import Language, Phrase, unaccented, user_language

_NEAREST = "foighne.nearest"


class Screen:
    """Prints text as it is: nothing in it is markup."""

    def __init__(self, language: Language | None = None, console: Console | None = None) -> None:
        self.language = language or user_language()
        self.console = console or _console(stderr=False)
        self.coloured = self.console.color_system is not None and not self.console.no_color
        self.symbols = self.console.encoding.startswith("utf")

    def words(self, phrase: Phrase, /, **values: object) -> str:
        return phrase(self.language, **values)

    def show(self, *lines: str | Text, style: str = "") -> None:
        for line in lines:
            text = Text(line, style) if isinstance(line, str) else line
            # A pipe gets whole lines; a person gets them broken between words.
            self.console.print(text, soft_wrap=not self.console.is_terminal)

    def complain(self, message: str) -> None:
        _console(stderr=True).print(Text(message), soft_wrap=True)


def tolerate_any_encoding() -> None:
    """A console that lacks a letter shows the nearest that it has, and never stops the program."""
    codecs.register_error(_NEAREST, _nearest)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, _NEAREST), (sys.stderr, _NEAREST)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return unaccented(error.object[error.start : error.end]).encode("ascii", "replace"), error.end


def _console(*, stderr: bool) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
