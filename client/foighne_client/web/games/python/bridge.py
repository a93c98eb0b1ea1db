"""The page's way into Python: objects known by number, and JSON text in both directions."""

import json

from foighne_client.web.games.python.foresight import Foresight
from foighne_client.web.games.python.solo import Solo

_KINDS = {"Foresight": Foresight, "Solo": Solo}
_objects: dict[int, object] = {}


def create(number: int, kind: str, arguments: str) -> None:
    _objects[number] = _KINDS[kind](*json.loads(arguments))


def call(number: int, method: str, arguments: str) -> str:
    return json.dumps(getattr(_objects[number], method)(*json.loads(arguments)))


def release(number: int) -> None:
    del _objects[number]
