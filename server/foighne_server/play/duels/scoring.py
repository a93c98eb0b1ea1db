"""Who a duel is against, when it ends, and who wins it."""

from typing import NamedTuple

from foighne import rules
from foighne.protocol.duels import Outcome, Score
from foighne.protocol.limits import DUEL_MINUTES
from foighne.protocol.views import Level
from foighne_server.play.games.game import Game
from foighne_server.play.ratings import Skill

LIMIT_MS = DUEL_MINUTES * 60_000


class Recording(NamedTuple):
    """An opponent's game on a deal. It is a player's `game`, or else the `house` bot's."""

    seed: str
    level: Level | None
    skill: Skill
    score: Score
    progress: list[tuple[int, int]]
    game: str | None = None
    house: str | None = None


def ends_at(created_at: int, started_at: int | None) -> int:
    """The limit runs from the first move, and a duel with no move has as long again to get one."""
    return (started_at or created_at) + LIMIT_MS


def is_out_of_time(game: Game, wall: int) -> bool:
    return game.kind == "duel" and wall >= ends_at(game.created_at, game.started_at)


def final_score(game: Game) -> Score:
    """A closed duel's. One that ran out of time while the server was down closes late."""
    home = rules.cards_home(game.line.table)
    return Score(game.status == "won", home, min(game.ranked_ms, LIMIT_MS))


def outcome_of(mine: Score, theirs: Score, *, moved: bool) -> Outcome:
    """Leaving without a move is a loss, or players could pick their deals."""
    ours, other = ((score.home, -score.time_ms if score.won else 0) for score in (mine, theirs))
    if not moved or ours < other:
        return "lost"
    return "won" if ours > other else "drawn"
