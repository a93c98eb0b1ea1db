"""The comparisons report each kind of loss, and pass each kind of addition."""

import copy
from functools import reduce
from typing import NamedTuple

import pytest

from tests.released import compare
from tests.released.recordings import RELEASES
from tests.released.surface import describe

API, COMMANDS = RELEASES[0].read("openapi.json"), RELEASES[0].read("commands.json")
REPLY = {"won": 1, "best": None, "games": [{"id": "a"}, {"id": "b"}]}
REMOVE = object()
ME, BOARD = "paths|/api/v1/me|get", "paths|/api/v1/leaderboards/{draw}|get"
FRAMES = "paths|/api/v1/ws|get|x-frames|anyOf"
TEXT = {"type": "string"}


def changed(original, path, value):
    """A copy, with what is at `a|b|c` removed, replaced, or passed through a function."""
    result = copy.deepcopy(original)
    if path[0].isupper():
        path = f"components|schemas|{path}"
    *parents, last = [int(key) if key in ("0", "1") else key for key in path.split("|")]
    parent = reduce(lambda part, key: part[key], parents, result)
    if value is REMOVE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return result


def check(losses, expected):
    losses = list(losses)
    assert any(expected in loss for loss in losses) if expected else not losses, losses


@pytest.mark.parametrize(
    ("path", "value", "expected"),
    [
        ("games|0|level", "easy", None),
        ("best", REMOVE, ".best is gone"),
        ("best", 0, ".best was None, and is 0"),
        ("won", True, ".won was 1, and is True"),
        ("games|1", REMOVE, ".games had 2 items, and has 1"),
        ("games", lambda games: games[::-1], ".games[0].id was 'a', and is 'b'"),
    ],
)
def test_replies(path, value, expected):
    check(compare.value_losses(REPLY, changed(REPLY, path, value)), expected)


@pytest.mark.parametrize(
    ("path", "value", "expected"),
    [
        ("paths|/api/v1/new", {"get": {}}, None),
        ("Me|properties|bot", {"type": "boolean"}, None),
        ("New|properties|level", TEXT, None),
        ("GameView|properties|kind|enum", lambda kinds: [*kinds, "duel"], None),
        ("RaceCreate|properties|minutes|maximum", 90, None),
        ("Move|required", ["type", "id"], None),
        (FRAMES, lambda old: [*old, {"properties": {"type": {"enum": ["news"]}}}], None),
        (ME, REMOVE, "GET /api/v1/me is gone"),
        (f"{ME}|responses|200", REMOVE, "200 is gone"),
        (f"{ME}|security", [{"token": []}], "no longer admits cookie"),
        (f"{BOARD}|parameters|1", REMOVE, "query from is gone"),
        (f"{BOARD}|parameters|1|required", True, "query from is now required"),
        (f"{FRAMES}|0", REMOVE, "x-frames can no longer be hello"),
        ("components|securitySchemes|cookie|name", "other", "name was 'foighne'"),
        ("Entry|properties|rank", REMOVE, "entries[].rank is gone"),
        ("Entry|properties|rank", TEXT, "rank can no longer be integer"),
        ("Me|properties|name", {"anyOf": [TEXT, {"type": "null"}]}, "name may now be null"),
        ("Me|required", ["id"], "name may now be missing"),
        ("GameView|properties|kind|enum", ["random"], "kind can no longer be 'daily'"),
        ("New|properties|seed", TEXT, "(new).seed can no longer be integer"),
        ("New|required", lambda old: [*old, "kind"], "kind is now required"),
        ("New|additionalProperties", False, "refuses unknown fields"),
        ("Move|properties|move|enum", ["s"], "move takes only ['s']"),
        ("Move|properties|move|maxLength", 4, "move has a tighter maxLength"),
        ("RaceCreate|properties|minutes|minimum", 10, "minutes has a tighter minimum"),
        ("RaceCreate|properties|minutes|default", 30, "default was 20, and is 30"),
        ("OfflineGame|properties|id|pattern", "^a$", "id has a new pattern"),
    ],
)
def test_routes_and_frames(path, value, expected):
    check(compare.api_losses(API, changed(API, path, value)), expected)


@pytest.mark.parametrize(
    ("path", "value", "expected"),
    [
        ("foighne play|--level", TEXT, None),
        ("foighne play|--lang|enum", REMOVE, None),
        ("foighne deal", REMOVE, "foighne deal is gone"),
        ("foighne play|--daily", REMOVE, "--daily is gone"),
        ("foighne play|--daily", TEXT, "--daily can no longer be boolean"),
        ("foighne play|--level", {"mandatory": True}, "--level is now required"),
        ("foighne play|--lang|enum", ["en"], "--lang can no longer be 'ga'"),
        ("foighne solve|--jobs|minimum", 2, "--jobs has a tighter minimum"),
        ("foighne-server serve|--port|default", "80", "default was '8080', and is '80'"),
        ("foighne-server serve|--port|variables", ["PORT"], "no longer reads FOIGHNE_PORT"),
    ],
)
def test_flags(path, value, expected):
    check(compare.command_losses(COMMANDS, changed(COMMANDS, path, value)), expected)


async def awaited(line, to=None, *, quiet=False):
    pass


class Pair(NamedTuple):
    a: int
    b: int


class Triple(NamedTuple):
    a: int
    b: int
    c: int = 0


class WithReason(ValueError):
    def __init__(self):
        self.reason = "no_fit"


class WithoutReason(KeyError):
    pass


def undo(line, to=None, *, quiet=False):
    pass


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (undo, lambda line=None, to=None, quiet=False, *, variant="standard": 0, None),
        (WithoutReason, type("Wider", (WithoutReason,), {"reason": None}), None),
        (undo, lambda line, *, quiet=False: 0, "(to) is gone"),
        (undo, lambda line, *, to=None, quiet=False: 0, "(to) is now KEYWORD_ONLY"),
        (undo, lambda line, draw=1, to=None, *, quiet=False: 0, "(to) has moved"),
        (undo, lambda line, to=0, *, quiet=False: 0, "(to) default was 'None', and is '0'"),
        (undo, lambda line, to=None, *, quiet=False, draw: 0, "(draw) is now required"),
        (undo, awaited, "kind was 'call', and is 'await'"),
        (Pair, Triple, "tuple had 2 items, and has 3"),
        (WithReason, WithoutReason, ".reason is gone"),
        (WithReason, WithoutReason, "is no longer a ValueError"),
        ("s", "t", "value was"),
    ],
)
def test_python_names(old, new, expected):
    check(compare.python_losses(describe("name", old), describe("name", new)), expected)
