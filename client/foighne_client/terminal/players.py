"""The file in which `foighne play` remembers its player on each server.

    {"version": 1, "servers": {"http://127.0.0.1:8080": {"tokens": ["..."], "draw": 3}}}

A token that a server refuses stays in the list, after the new one. The server may be running on
another database only for a while, and a deleted token could never be recovered.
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
    """Leaves the rest of the file as it is. Raises UnreadableFile or OSError."""
    path = path.resolve()  # so that a symbolic link's target is replaced, not the link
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
        raise UnreadableFile("version", found=quote(version), known=VERSION)
    if not isinstance(servers := required(saved, "servers"), dict):
        raise _bad_field("servers", servers)
    return saved


def _entry(saved: dict[str, Any], server: Address) -> dict[str, Any]:
    """This server's part of the file, which is added if there is none."""
    servers = saved["servers"]
    name = next((name for name in servers if _is_address_of(name, server)), server.origin)
    entry = servers.setdefault(name, {"tokens": []})
    if not isinstance(entry, dict):
        raise _bad_field(name, entry)
    return entry


def _is_address_of(text: str, server: Address) -> bool:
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
        raise _bad_field("tokens", tokens)
    for token in tokens:
        if not (isinstance(token, str) and re.fullmatch(r"[!-~]+", token.strip())):
            raise _bad_field("tokens", token)
    if str(draw).strip() not in ("1", "3"):
        raise _bad_field("draw", draw)
    return Remembered(tuple(token.strip() for token in tokens), 3 if int(draw) == 3 else 1)


def _bad_field(field: str, value: object) -> UnreadableFile:
    return UnreadableFile("field", field=quote(field), found=quote(value))


def _write(path: Path, text: str) -> None:
    """Writes atomically, through a temporary file that only this user can read."""
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".new")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
