"""The file in which `foighne play` remembers its player on each server.

    {"version": 1, "servers": {"http://127.0.0.1:8080": {"tokens": ["..."], "draw": 3}}}

A token that a server refuses is kept behind the new one: the server may have been started on
another database for a day, and a token cannot be had again.
"""

import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock
from platformdirs import user_config_path

from foighne.protocol.views import Draw
from foighne.saved_json import UnreadableFile, quote, read_limited, read_object, required
from foighne_client.address import Address, BadAddress, read_address

VERSION = 1
LOCK_TIMEOUT = 5


class Remembered(NamedTuple):
    tokens: tuple[str, ...] = ()  # the last one that worked comes first
    draw: Draw = 1


def default_path() -> Path:
    return user_config_path("foighne", appauthor=False) / "players.json"


def recall(path: Path, server: Address) -> Remembered:
    """Raises UnreadableFile or OSError."""
    return _remembered(_entry(_read(path), server))


def remember(path: Path, server: Address, token: str, draw: Draw) -> None:
    """Keeps all else that the file holds. Raises UnreadableFile or OSError."""
    path = path.resolve()  # a link is written through, not replaced
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_name(path.name + ".lock"), timeout=LOCK_TIMEOUT, mode=0o600):
        saved = _read(path)
        entry = _entry(saved, server)
        older = [old for old in _remembered(entry).tokens if old != token]
        entry.update(tokens=[token, *older], draw=draw)
        _write(path, json.dumps(saved, indent=2) + "\n")


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = read_limited(file)
    except FileNotFoundError:
        data = b""
    if not data.strip():
        return {"version": VERSION, "servers": {}}
    saved = read_object(data)
    if str(version := required(saved, "version")).strip() != str(VERSION):
        cause = "The file is of version {found}, and this foighne reads only version {known}."
        raise UnreadableFile("version", cause, found=quote(version), known=VERSION)
    if not isinstance(servers := required(saved, "servers"), dict):
        raise _wrong("servers", servers)
    return saved


def _entry(saved: dict[str, Any], server: Address) -> dict[str, Any]:
    """This server's part of the file, which is added if there is none."""
    servers = saved["servers"]
    name = next((name for name in servers if _names(name, server)), server.origin)
    entry = servers.setdefault(name, {"tokens": []})
    if not isinstance(entry, dict):
        raise _wrong(name, entry)
    return entry


def _names(text: str, server: Address) -> bool:
    try:
        one, other = read_address(text), server
    except BadAddress:
        return False
    if one.is_local and other.is_local:  # localhost and 127.0.0.1 are one server
        one = one._replace(host=other.host)
    return one == other


def _remembered(entry: dict[str, Any]) -> Remembered:
    tokens, draw = required(entry, "tokens"), entry.get("draw") or 1
    if isinstance(tokens, str):
        tokens = [tokens]
    if not isinstance(tokens, list):
        raise _wrong("tokens", tokens)
    for token in tokens:
        if not (isinstance(token, str) and re.fullmatch(r"[!-~]+", token.strip())):
            raise _wrong("tokens", token)
    if str(draw).strip() not in ("1", "3"):
        raise _wrong("draw", draw)
    return Remembered(tuple(token.strip() for token in tokens), 3 if int(draw) == 3 else 1)


def _wrong(field: str, value: object) -> UnreadableFile:
    cause = "The field {field} cannot hold {found}."
    return UnreadableFile("field", cause, field=quote(field), found=quote(value))


def _write(path: Path, text: str) -> None:
    """Whole or not at all, and readable by this user alone from its first byte."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".new")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
