"""Reads what the player types.

Lines are read on the main thread, where editing and Ctrl-C work. The connection lives on another,
so that it answers pings and reconnects while the player thinks.
"""

import asyncio
import concurrent.futures
import contextlib
import importlib
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from typing import Any, TypeVar

from foighne_client.terminal.language import printable
from foighne_client.terminal.screen import Screen

Result = TypeVar("Result")

PROMPT = "> "
SLOW = 2  # seconds before the player is told what they are waiting for


class BackgroundLoop:
    """An event loop on its own thread. `run` blocks until a coroutine has finished there."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(
        self, work: Coroutine[Any, Any, Result], why_slow: Callable[[], str | None] = lambda: None
    ) -> Result:
        """`why_slow` gives the key of a text that says more than "Waiting for the server"."""
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            if concurrent.futures.wait([future], SLOW).not_done and is_interactive(self._screen):
                self._screen.show(self._screen.text(why_slow() or "terminal.waiting"), style="dim")
            return future.result()
        finally:
            future.cancel()


def is_interactive(screen: Screen) -> bool:
    """Whether both input and output are a terminal, and not a pipe or a file."""
    return bool(sys.stdin) and sys.stdin.isatty() and screen.console.is_terminal


def typed_lines(screen: Screen) -> Iterator[str]:
    """Yields each line of input. From a pipe, blank lines are skipped and the others are echoed."""
    if sys.stdin and sys.stdin.isatty():
        with contextlib.suppress(ImportError):  # Windows has its own line editing
            importlib.import_module("readline")
        with contextlib.suppress(EOFError):
            while True:
                yield input(PROMPT)
        screen.show("")
    else:
        for line in filter(str.strip, sys.stdin or ()):
            screen.show("", PROMPT + printable(line.strip()))
            yield line
