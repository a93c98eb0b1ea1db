"""The terminal's output: its language, and whether it has colours and suit symbols."""

import codecs
import io
import sys

from rich.console import Console
from rich.text import Text

from foighne_client.terminal.language import translate, unaccented, user_language

_NEAREST = "foighne.nearest"


class Screen:
    """Prints text literally, so that a name such as `[bold]` is not read as Rich markup."""

    def __init__(self, language: str | None = None, console: Console | None = None) -> None:
        self.language = language or user_language()
        self.console = console or _console(stderr=False)
        self.coloured = self.console.color_system is not None and not self.console.no_color
        self.symbols = self.console.encoding.startswith("utf")

    def text(self, key: str, /, **values: object) -> str:
        return translate(self.language, key, **values)

    def show(self, *lines: str | Text, style: str = "") -> None:
        for line in lines:
            text = Text(line, style) if isinstance(line, str) else line
            # Wrap long lines in a terminal, but not in a pipe, where a script may read them.
            self.console.print(text, soft_wrap=not self.console.is_terminal)

    def show_error(self, message: str) -> None:
        _console(stderr=True).print(Text(message), soft_wrap=True)


def tolerate_any_encoding() -> None:
    """Where the console's encoding lacks a letter, prints it unaccented or as `?`."""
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
