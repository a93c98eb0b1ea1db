"""Whether a game can be won, how, and where it was lost. The solver sees every card.

>>> from foighne import rules, solver
>>> solver.solve(rules.deal("1"), draw=3).verdict
'winnable'

Importing this is cheap: numba is loaded, and the search compiled, at the first question.
"""

from foighne.solver.questions import (
    BYTES_PER_STATE,
    DEFAULT_BUDGET,
    Review,
    Solution,
    review,
    solve,
)

__all__ = ["BYTES_PER_STATE", "DEFAULT_BUDGET", "Review", "Solution", "review", "solve"]
