"""A game's progress: how many cards were home at each moment of its ranked time."""

from collections.abc import Sequence

from foighne.protocol.games import ProgressPoint
from foighne_server.play.games.game import Action


def progress_of(log: Sequence[Action]) -> list[ProgressPoint]:
    """A point for each action that changed the number of cards home, and one for the last action.

    It names no card, so it can be shown to someone who is playing the same deal.
    """
    points, home = [], 0
    for action in log:
        if action.home != home or action is log[-1]:
            home = action.home
            points.append((action.ranked_ms, home))
    return points
