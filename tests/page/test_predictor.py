"""The page's predictions against the server's games, both on CPython."""

import json
import random

import pytest

from foighne.rules import UNKNOWN
from foighne_client.web.games.python.local_game import LocalGame
from foighne_client.web.games.python.predictor import Predictor
from foighne_server.play.games.game import deal
from tests.page.scripts import after, random_game, view_of
from tests.support.data import WINS


def agrees(predicted, true):
    if isinstance(predicted, dict):
        return all(agrees(value, true[key]) for key, value in predicted.items())
    if isinstance(predicted, list | tuple):
        return len(predicted) == len(true) and all(map(agrees, predicted, true))
    return predicted in (true, UNKNOWN)


def assert_predicted(changes, game):
    true = view_of(game)
    # The page never says "stuck" ahead, nor offers auto-finish while a face is awaited.
    unsure = {"stuck"} | ({"can_finish"} if UNKNOWN in json.dumps(changes) else set())
    assert agrees({key: changes[key] for key in changes.keys() - unsure}, true), (changes, true)


@pytest.mark.parametrize("kind", ["random", "seeded"])
@pytest.mark.parametrize("variant", ["standard", "vegas"])
def test_what_is_predicted_is_what_the_server_then_does(kind, variant):
    chooser = random.Random(1)
    predicted = actions = 0
    for recorded in WINS:
        start, history = random_game(recorded, kind, 150, variant)
        predictor, flying = Predictor(view_of(start)), []
        for action, game in history:
            outcome = predictor.predict(action)
            actions += 1
            predicted += outcome is not None
            if outcome:
                assert ("refusal" in outcome) == (game is None), (action, outcome)
            if outcome and game:
                assert_predicted(outcome["view"], game)
                assert kind == "random" or UNKNOWN not in json.dumps(outcome)
            if game:
                flying.append((action, game))
            # Answers come late and in bunches, and some views are missed altogether.
            while flying and (outcome is None or chooser.random() < 0.4):
                count = chooser.choice([1, 1, 1, len(flying)])
                landed, flying = flying[:count], flying[count:]
                done = [action for action, _ in landed] if chooser.random() < 0.9 else []
                ahead = [action for action, _ in flying] if outcome else []
                changes = predictor.sync(view_of(landed[-1][1]), done, ahead)
                if changes:
                    assert_predicted(changes, flying[-1][1])
                elif ahead:
                    outcome = None
    assert predicted > 0.8 * actions


def test_after_a_reload_an_undone_move_is_redone_at_once_with_its_faces():
    game = deal("game", "player", "random", 3, "1", 0)
    for move in ["s", "AS"]:
        game = after(game, {"type": "move", "move": move})
    predictor, played = Predictor(view_of(game)), game
    for _ in range(2):
        assert predictor.predict({"type": "undo"}) is None
        game = after(game, {"type": "undo"})
        predictor.sync(view_of(game), [], [])
    predictor.predict({"type": "redo"})
    changes = predictor.predict({"type": "redo"})["view"]
    assert UNKNOWN not in json.dumps(changes)
    assert_predicted(changes, played)


def test_an_offline_game_shows_what_the_server_would():
    for recorded in WINS:
        start, history = random_game(recorded, "seeded", 100)
        opening = [{"type": "move", "move": move} for move in recorded["moves"][: start.seq]]
        local = LocalGame(recorded["seed"], recorded["draw"], opening)
        for action, game in history:
            assert ("refusal" in local.act(action)) == (game is None)
            assert game is None or agrees(local.view(0), view_of(game))
