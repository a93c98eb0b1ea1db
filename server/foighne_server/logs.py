"""Logging to stderr, with secrets hidden, clients' errors dropped and repeats throttled."""

import json
import logging
import re
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.web import RequestPayloadError

from foighne_server.settings import Settings

QUIET_SECONDS = 60
VARIANTS = 5
HIDDEN = "[hidden]"

# Tokens; secret seeds and digests; recovery and login codes. No id is like these.
_SECRET_SHAPES = (
    r"[\w-]{43,}",
    r"[0-9a-f]{32,}",
    r"\b[A-Z2-9]{4}(?:-[A-Z2-9]{4}){3}\b",
    r"\b[A-Z2-9]{3}(?:-[A-Z2-9]{3}){2}\b",
)
_PASSWORD = re.compile(r"://[^:/]*:(.+)@|password=([^&]+)")
_NOT_FIELDS = {*vars(logging.makeLogRecord({})), "message"}


def start_logging(settings: Settings) -> None:
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    as_json = settings.log_format == "json" or (settings.log_format == "auto" and not on_terminal)
    # Someone at a terminal has seen the greeting, and needs only warnings and errors.
    usual = logging.WARNING if on_terminal else logging.INFO
    level = logging.getLevelNamesMapping().get(settings.log_level.upper(), usual)
    handler = logging.StreamHandler()
    handler.setFormatter(Lines(settings, as_json=as_json))
    handler.addFilter(is_server_fault)
    handler.addFilter(Throttle())
    # Libraries stay at WARNING, since below that they log SQL statements with their values.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("foighne_server").setLevel(level)
    logging.captureWarnings(True)
    # On a full disk, a line that cannot be written is dropped.
    logging.raiseExceptions = False
    sys.excepthook = lambda *crash: logging.critical("the server crashed", exc_info=crash)


def is_server_fault(record: logging.LogRecord) -> bool:
    """Drops aiohttp's errors about malformed requests, which would quote their tokens."""
    if not record.name.startswith("aiohttp."):
        return True
    error = record.exc_info[1] if record.exc_info else None
    is_clients = isinstance(error, HttpProcessingError | RequestPayloadError | ConnectionError)
    return record.levelno >= logging.ERROR and not is_clients


@dataclass
class _Window:
    began: float
    said: set[str] = field(default_factory=set)
    skipped: int = 0


class Throttle(logging.Filter):
    """Lets each logging call through with a few distinct messages a minute, and counts the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[tuple[str, int], _Window] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        place = record.pathname, record.lineno
        window = self._windows.setdefault(place, _Window(record.created))
        if not 0 <= record.created - window.began < QUIET_SECONDS:
            if window.skipped:
                record.skipped = window.skipped
            window = self._windows[place] = _Window(record.created)
        message = f"{record.getMessage()} {record.exc_info and record.exc_info[0]}"
        if message in window.said or len(window.said) >= VARIANTS:
            window.skipped += 1
            return False
        window.said.add(message)
        return True


class Lines(logging.Formatter):
    """A record's `extra` becomes fields of its line."""

    def __init__(self, settings: Settings, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json
        known = sorted(_secrets_in(settings), key=len, reverse=True)
        # Match whole words: hiding the password "post" inside "postgresql" would give it away.
        words = [rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])" for secret in known]
        self._secret = re.compile("|".join([*words, *_SECRET_SHAPES]))

    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created, UTC)
        level, message = record.levelname.lower(), self._hide(record.getMessage())
        fields = {k: self._hide(v) for k, v in vars(record).items() if k not in _NOT_FIELDS}
        error = record.exc_info[1] if record.exc_info else None
        trace = {"traceback": self._hide("".join(_trace(error)))} if error else {}
        if self._as_json:
            time = when.isoformat(timespec="milliseconds").replace("+00:00", "Z")
            head = {"time": time, "level": level, "logger": record.name, "message": message}
            return json.dumps(head | fields | trace)
        words = [f"{when.astimezone():%H:%M:%S}", f"{level}:", message]
        words += (f"{name}={value}" for name, value in fields.items())
        text = "\n".join([" ".join(words), *trace.values()])
        return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)

    def _hide(self, value: object) -> Any:
        return value if isinstance(value, int | float) else self._secret.sub(HIDDEN, str(value))


def _secrets_in(settings: Settings) -> Iterator[str]:
    if settings.admin_token:
        yield settings.admin_token
    for url in (settings.database, settings.redis_url or ""):
        for found in _PASSWORD.finditer(url):
            password = found[1] or found[2]
            yield from (password, unquote(password))


def _trace(error: BaseException) -> Iterator[str]:
    """A traceback with just each message's first line, since drivers quote rows below it."""
    chain = [error]
    while (cause := _cause_of(chain[-1])) and cause not in chain:
        chain.append(cause)
    for link in reversed(chain):
        yield "Traceback (most recent call last):\n"
        yield from traceback.format_tb(link.__traceback__)
        summary = str(link).partition("\n")[0]
        yield f"{type(link).__name__}: {summary}\n"
        if isinstance(link, BaseExceptionGroup):
            for member in link.exceptions:
                yield from _trace(member)


def _cause_of(error: BaseException) -> BaseException | None:
    return error.__cause__ if error.__suppress_context__ else error.__context__
