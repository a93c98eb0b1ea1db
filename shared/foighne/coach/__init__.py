"""A player that cannot see face-down cards, and the hints, levels and reviews built on it.

>>> from foighne import coach, rules
>>> coach.advise(rules.conceal(rules.deal("1")), draw=3).moves
('s',)
>>> coach.hint(rules.deal("1"), draw=3)[:3]
('winnable', 'AS>f', 'home')

Importing this is cheap: numba is loaded, and the searches compiled, at the first question.
"""

from foighne.coach.answers import (
    LEVELS,
    Advice,
    Hint,
    Level,
    LostBy,
    Mistake,
    PartialReview,
    Review,
    Why,
)
from foighne.coach.observer import Action, Observer, mask
from foighne.coach.questions import advise, find_deals, grade, hint, review, review_step, warm_up

__all__ = [
    "LEVELS",
    "Action",
    "Advice",
    "Hint",
    "Level",
    "LostBy",
    "Mistake",
    "Observer",
    "PartialReview",
    "Review",
    "Why",
    "advise",
    "find_deals",
    "grade",
    "hint",
    "mask",
    "review",
    "review_step",
    "warm_up",
]
