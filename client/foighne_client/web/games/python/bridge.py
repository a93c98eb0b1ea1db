"""What JavaScript calls. It refers to objects by number, and passes only JSON text."""

import json

from foighne_client.web.games.python.local_game import LocalGame
from foighne_client.web.games.python.predictor import Predictor

_KINDS = {"Predictor": Predictor, "LocalGame": LocalGame}
_objects: dict[int, object] = {}


def create(number: int, kind: str, arguments: str) -> None:
    _objects[number] = _KINDS[kind](*json.loads(arguments))


def call(number: int, method: str, arguments: str) -> str:
    return json.dumps(getattr(_objects[number], method)(*json.loads(arguments)))


def release(number: int) -> None:
    del _objects[number]
