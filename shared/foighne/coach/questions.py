"""The questions that the coach answers. Each checks its input, then loads the compiled code."""

import math
import time
from collections.abc import Iterable

from foighne import rules
from foighne.coach.answers import LEVELS, Advice, Hint, Level, PartialReview, Review
from foighne.coach.observer import Action, Observer, face_up, mask
from foighne.rules import DECK, UNKNOWN, Card, Column, Table
from foighne.solver import DEFAULT_BUDGET
from foighne.solver.checks import check_question

# A worker that is reviewing a game is free for other questions this often.
STEP_SECONDS = 0.5


def advise(table: Table, draw: int) -> Advice:
    """What a strong player would do, knowing only the face-up cards and those given in the stock.

    The moves end with the first that cannot be taken back by other moves, or that shows a new
    card. There are none if no way forward is left. Face-down column cards are never read, and
    the same question always gets the same answer. Raises ValueError for an impossible table.
    """
    view = mask(table)._replace(stock=tuple(table.stock))
    check_question(_with_unknowns_filled(view), draw, 1, 0)
    from foighne.coach import player

    return player.advise(view, draw)


def hint(
    table: Table,
    draw: int,
    shown: Iterable[Card] = (),
    *,
    budget: int = DEFAULT_BUDGET,
    seconds: float = math.inf,
) -> Hint:
    """The move that a good player would make next, among those that keep the win.

    `table` has every card. `shown` are those that the game has shown, as in `Observer.shown`.
    Following hints always wins, and never repeats a position. Each search has the whole `budget`,
    and `seconds` is for all of them. Raises ValueError as `solver.solve` does.
    """
    check_question(table, draw, budget, seconds)
    from foighne.coach import hints

    return hints.hint(table, draw, face_up(table).union(shown), budget, time.monotonic() + seconds)


def review(
    table: Table,
    draw: int,
    actions: Iterable[Action],
    *,
    budget: int = DEFAULT_BUDGET,
    seconds: float = math.inf,
) -> Review:
    """Judges each move of a game by what its player had seen.

    `actions` are the moves made from `table`, with any undos. The review is of the moves that
    stand at the end. Raises TimeoutError if they cannot all be judged in `seconds`, and ValueError
    as `solver.review` does.
    """
    answer = _review(table, draw, actions, PartialReview(), budget, seconds, seconds)
    if isinstance(answer, PartialReview):
        raise TimeoutError("The review ran out of time.")
    return answer


def review_step(
    table: Table,
    draw: int,
    actions: Iterable[Action],
    so_far: PartialReview,
    *,
    budget: int = DEFAULT_BUDGET,
    seconds: float = math.inf,
) -> PartialReview | Review:
    """`review` in short steps. Begin with `PartialReview()`, and pass each answer to the next."""
    return _review(table, draw, actions, so_far, budget, seconds, min(seconds, STEP_SECONDS))


def _review(
    table: Table,
    draw: int,
    actions: Iterable[Action],
    so_far: PartialReview,
    budget: int,
    seconds: float,
    judging_seconds: float,
) -> PartialReview | Review:
    check_question(table, draw, budget, seconds)
    game = Observer(table, draw, actions)
    from foighne.coach import reviews

    began = time.monotonic()
    judged = reviews.judge(table, game, so_far, began + judging_seconds)
    if len(judged.chances) <= game.line.length:
        return judged
    return reviews.conclude(table, game.line, judged, budget, began + seconds)


def grade(
    table: Table, draw: int, *, budget: int = DEFAULT_BUDGET, seconds: float = math.inf
) -> Level | None:
    """How hard a deal is, or None unless it is proved winnable. Raises as `hint` does."""
    check_question(table, draw, budget, seconds)
    from foighne.coach import levels

    return levels.grade(table, draw, LEVELS, budget, time.monotonic() + seconds)


def find_deals(
    seeds: Iterable[str],
    draw: int,
    level: Level,
    *,
    most: int = 1,
    budget: int = DEFAULT_BUDGET,
    seconds: float = math.inf,
) -> tuple[str, ...]:
    """The first `most` seeds that `grade` puts at this level, or fewer if seeds or time run out.

    It is far quicker than grading each, since it drops a deal as soon as it cannot have the level.
    """
    if level not in LEVELS:
        raise ValueError(f"The level is one of {', '.join(LEVELS)}, not {level!r}.")
    check_question(rules.deal("1"), draw, budget, seconds)
    from foighne.coach import levels

    deadline = time.monotonic() + seconds
    found: list[str] = []
    for seed in seeds:
        if len(found) >= most or time.monotonic() > deadline:
            break
        if levels.grade(rules.deal(seed), draw, (level,), budget, deadline):
            found.append(seed)
    return tuple(found)


def warm_up() -> None:
    """Compiles the coach, or loads it from the cache, so that no later question waits for that."""
    for draw in (1, 3):
        hint(rules.deal("1"), draw)
        grade(rules.deal("1"), draw)


def _with_unknowns_filled(view: Table) -> Table:
    """The table with the missing cards in place of `??`, so that the solver's checks apply."""
    seen = face_up(view)
    if UNKNOWN in seen:
        raise ValueError("Only face-down cards can be unknown, not those in the waste or face up.")
    heights = dict(zip(rules.SUITS, view.foundations, strict=False))
    missing = (
        card
        for card in DECK
        if card not in seen
        and card not in view.stock
        and rules.rank_of(card) > heights.get(card[1], 0)
    )

    def filled(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        result = tuple(next(missing, UNKNOWN) if card == UNKNOWN else card for card in cards)
        if UNKNOWN in result:
            raise ValueError("The table has more than 52 cards.")
        return result

    columns = tuple(Column(filled(down), up) for down, up in view.columns)
    return view._replace(stock=filled(view.stock), columns=columns)
