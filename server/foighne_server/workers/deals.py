"""The search for graded deals, which runs in a worker."""

import time
from collections.abc import Callable, Sequence

from foighne import coach, rules
from foighne.protocol.views import Draw, Level


def find_deals(
    new_seed: Callable[[], str], wanted: Sequence[tuple[Draw, Level]], budget: int, seconds: float
) -> dict[int, str]:
    """Seeds for as many of the wanted deals as time allows, by their places in `wanted`.

    It looks for the first that is still missing, and keeps any other that it comes across.
    """
    deadline = time.monotonic() + seconds
    missing = dict(enumerate(wanted))
    found = {}
    level: Level | None
    while missing and (left := deadline - time.monotonic()) > 0:
        draw, sought = next(iter(missing.values()))
        if sought == "easy":
            # Easy deals are rare, but a deal that is not Easy can be dropped almost at once.
            seeds = coach.find_deals(iter(new_seed, None), draw, "easy", seconds=left)
            seed, level = (seeds[0], sought) if seeds else ("", None)
        else:
            seed = new_seed()
            level = coach.grade(rules.deal(seed), draw, budget=budget)
        place = next((place for place, want in missing.items() if want == (draw, level)), None)
        if place is not None:
            found[place] = seed
            del missing[place]
    return found
