"""Random play against the server's own games, as calls on the page's Python."""

import random

import msgspec

from foighne import rules
from foighne_server.play.clock import Moment
from foighne_server.play.games import game as server
from foighne_server.play.games.view import view

NOW = Moment(0, 0)


def view_of(game):
    return msgspec.json.decode(msgspec.json.encode(view(game, NOW)))


def after(game, action):
    """The server's game after a page's action, or None if it is refused."""
    detail = action.get("move", None if action.get("to") is None else str(action["to"]))
    try:
        return server.act(game, action["type"], detail, "id", NOW)[0]
    except rules.IllegalMove:
        return None


def random_action(line, chooser):
    roll = chooser.random()
    if roll < 0.7 and (moves := rules.legal_moves(line.table)):
        return {"type": "move", "move": chooser.choice(moves)}
    if roll < 0.76:
        return {"type": "move", "move": f"{chooser.choice(rules.DECK)}>{chooser.choice('147f')}"}
    if roll < 0.77:
        return {"type": "undo", "to": chooser.randint(0, line.length)}
    return {"type": chooser.choices(["undo", "redo", "finish", "restart"], [30, 20, 3, 1])[0]}


def random_game(recorded, kind, steps, variant="standard"):
    """Starts some way into a recorded game. Gives it, and each action with the game after it."""
    chooser = random.Random(f"{recorded['seed']}/{recorded['draw']}/{kind}")
    game = server.deal("game", "player", kind, recorded["draw"], recorded["seed"], 0, variant)
    for move in recorded["moves"][: chooser.randrange(len(recorded["moves"]))]:
        game = after(game, {"type": "move", "move": move}) or game
    start, history = game, []
    while len(history) < steps and game.status == "playing":
        action = random_action(game.line, chooser)
        history.append((action, after(game, action)))
        game = history[-1][1] or game
    return start, history
