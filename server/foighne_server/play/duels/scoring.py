"""Who a duel is against, when it ends, and who wins it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from foighne import rules
from foighne.protocol.duels import Outcome, Score
from foighne.protocol.games import ProgressPoint
from foighne.protocol.limits import DUEL_MINUTES
from foighne.protocol.views import Level
from foighne_server.play.games.game import Action, Game
from foighne_server.play.games.progress import progress_of
from foighne_server.play.ratings import Skill

LIMIT_MS = DUEL_MINUTES * 60_000
# Every duel stores a copy of its opponent's progress, which endless undos could make very long.
MOST_POINTS = 400


class Recording(NamedTuple):
    """An opponent's game on a deal. It is a player's `game`, or else the `house` bot's."""

    seed: str
    level: Level | None
    skill: Skill
    score: Score
    progress: list[ProgressPoint]
    game: str | None = None
    house: str | None = None


def recorded_progress(log: Sequence[Action]) -> list[ProgressPoint]:
    """A closed duel's progress, thinned if need be. The last point is always kept."""
    points = [(min(ms, LIMIT_MS), home) for ms, home in progress_of(log)]
    step = max(math.ceil(len(points) / MOST_POINTS), 1)
    return points[::-step][::-1]


def ends_at(created_at: int, started_at: int | None) -> int:
    """The limit runs from the first move, and a duel with no move has as long again to get one."""
    return (started_at or created_at) + LIMIT_MS


def is_out_of_time(game: Game, wall: int) -> bool:
    return game.kind == "duel" and wall >= ends_at(game.created_at, game.started_at)


def score_from(home: int, time_ms: int) -> Score:
    return Score(home == len(rules.DECK), home, time_ms)


def final_score(game: Game) -> Score | None:
    """A closed duel's, or None if no move was made. One that the clock ends may close late."""
    if game.started_at is None:
        return None
    return score_from(rules.cards_home(game.line.table), min(game.ranked_ms, LIMIT_MS))


def outcome_of(mine: Score | None, theirs: Score) -> Outcome:
    """Leaving without a move is a loss, or players could pick their deals."""
    if mine is None:
        return "lost"
    ours, other = ((score.home, -score.time_ms if score.won else 0) for score in (mine, theirs))
    return "drawn" if ours == other else "won" if ours > other else "lost"
