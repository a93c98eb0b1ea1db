"""Who wins a challenge."""

from foighne.protocol.challenges import Side
from foighne.protocol.duels import Outcome, Score
from foighne_server.play.duels import scoring


def outcome_of(taker: Side, sender: Side) -> Outcome | None:
    """The taker's outcome, scored as a duel is, or None while their game is open.

    Times count in whole seconds, as a challenge shows them. A win with no time can only be matched.
    """
    if taker.home is None or sender.home is None:
        return None
    is_timed = sender.time_ms is not None

    def score(home: int, time_ms: int | None) -> Score:
        seconds = (time_ms or 0) // 1000 if is_timed else 0
        return scoring.score_from(home, seconds * 1000)

    mine, theirs = score(taker.home, taker.time_ms), score(sender.home, sender.time_ms)
    return scoring.outcome_of(mine, theirs)
