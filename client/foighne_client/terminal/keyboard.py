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
from collections.abc import Coroutine, Iterator
from typing import Any, TypeVar

from foighne_client.terminal import phrases
from foighne_client.terminal.language import printable
from foighne_client.terminal.screen import Screen

Result = TypeVar("Result")

PROMPT = "> "
SILENT_WAIT = 2  # seconds


class Background:
    """An event loop on a thread of its own, for a caller that blocks."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            if concurrent.futures.wait([future], SILENT_WAIT).not_done and is_live(self._screen):
                self._screen.show(self._screen.words(phrases.WAITING), style="dim")
            return future.result()
        finally:
            future.cancel()


def is_live(screen: Screen) -> bool:
    """Someone is typing and watching, as against a script or a log."""
    return bool(sys.stdin) and sys.stdin.isatty() and screen.console.is_terminal


def typed_lines(screen: Screen) -> Iterator[str]:
    """Until the input ends. From a pipe, blank lines are skipped and the others are echoed."""
    if sys.stdin and sys.stdin.isatty():
        with contextlib.suppress(ImportError):  # Windows edits lines without it
            importlib.import_module("readline")
        with contextlib.suppress(EOFError):
            while True:
                yield input(PROMPT)
        screen.show("")
    else:
        for line in filter(str.strip, sys.stdin or ()):
            screen.show("", PROMPT + printable(line.strip()))
            yield line
