"""A player's rating in one draw mode, and how a duel moves it."""

import math
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from foighne.protocol.duels import Outcome
from foighne_server.play.clock import DAY_MS

FIRST_RATING, FIRST_DEVIATION = 1500, 200.0
# A rating is provisional while its deviation is above this, which takes about a dozen duels.
SURE_DEVIATION = 115.0
# The board leaves out those who have not duelled for this long.
RECENT_MS = 30 * DAY_MS

# `beta` gives Elo's scale, where 400 points are odds of ten to one. `tau` keeps an old rating able
# to move. The default `gamma` is for large teams, and would keep a rating provisional for too long.
_MODEL = BradleyTerryFull(beta=123.0, tau=10.0, gamma=lambda *_: 1.0)
_RANKS: dict[Outcome, tuple[int, int]] = {"won": (1, 2), "lost": (2, 1), "drawn": (1, 1)}


class Skill(NamedTuple):
    """A rating, with the standard deviation of the belief in it."""

    rating: int = FIRST_RATING
    deviation: float = FIRST_DEVIATION

    @property
    def is_provisional(self) -> bool:
        return self.deviation > SURE_DEVIATION


def after_duel(player: Skill, opponent: Skill, outcome: Outcome) -> Skill:
    """The live player's skill. The opponent is a recording, so theirs does not move."""
    sides = [[_MODEL.rating(float(mu), sigma)] for mu, sigma in (player, opponent)]
    (rated,), _ = _MODEL.rate(sides, ranks=list(_RANKS[outcome]))
    return Skill(round(rated.mu), rated.sigma)


def reach(player: Skill) -> int:
    """How far from a player's rating an opponent's may be. It is wider while theirs is unsure."""
    return round(200 + 2 * player.deviation)


def nearness(rating: int, other: int) -> float:
    """How likely an opponent is to be chosen: 1 at the same rating, and about half 175 away."""
    return math.exp(-(((rating - other) / 150) ** 2) / 2)
