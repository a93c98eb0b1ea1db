"""The coach on numbered deals, none of which it was trained or tuned on.

Run as `python -m benchmarks.coach [player] [hints] [levels] [reviews] [--deals N]`. Times are CPU
time in one process, after compiling. Exits with 1 if a hint breaks one of its promises.
"""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from random import Random
from statistics import mean, median, quantiles
from typing import TypeVar

from benchmarks.coach_checks import (
    blunders,
    follow_hints,
    is_winnable,
    play_fairly,
    shuffle_unseen,
)
from foighne import coach, rules, solver
from foighne.coach import bots, chances, steps

Result = TypeVar("Result")
EASY_DEALS = 30
LONG_GAME = 150


def timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The result and its CPU time, with nothing remembered from earlier questions."""
    for module in (chances, steps):
        for cached in vars(module).values():
            getattr(cached, "cache_clear", lambda: None)()
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def rate(outcomes: Iterable[bool]) -> str:
    """A share, with its 95% interval."""
    results = list(outcomes)
    if not results:
        return "none"
    share = mean(results)
    margin = 1.96 * math.sqrt(share * (1 - share) / len(results))
    return f"{share:.1%} ± {margin:.1%} of {len(results)}"


def numbered_deals() -> Iterator[rules.Table]:
    return (rules.deal(str(seed)) for seed in count(1))


def report_player(draw: int, deals: int) -> bool:
    tables = list(islice(numbered_deals(), deals))
    games, seconds = zip(*(timed(play_fairly, table, draw) for table in tables), strict=True)
    print(f"  fair player wins {rate(game.won for game in games)}, in {mean(seconds):.2f} s a game")
    print(f"  greedy wins {rate(bots.play_deal(bots.greedy, table, draw).won for table in tables)}")
    print(f"  solver wins {rate(is_winnable(table, draw) for table in tables)}")
    said = [(chance, game.won) for game in games for chance in game.chances]
    for fifth in range(5):
        if part := [pair for pair in said if min(int(pair[0] * 5), 4) == fifth]:
            promised, won = (mean(values) for values in zip(*part, strict=True))
            print(f"  it said {promised:.1%} and then won {won:.1%}, in {len(part)} positions")
    return True


def report_hints(draw: int, deals: int) -> bool:
    tables = list(islice((table for table in numbered_deals() if is_winnable(table, draw)), deals))
    for name, ask in (("first hint", coach.hint), ("solver alone", solver.solve)):
        times = [1000 * timed(ask, table, draw)[1] for table in tables]
        print(f"  {name}: median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms")
    times = [1000 * timed(coach.hint, table, draw, table.stock)[1] for table in tables]
    print(f"  with the stock seen: median {median(times):.0f} ms, longest {max(times):.0f} ms")
    games = [follow_hints(coach.Observer(table, draw)) for table in tables]
    hints = [hint for game, _ in games for hint in game]
    faults = Counter(fault for _, found in games for fault in found)
    print(
        f"  {len(games)} games of a median {median(len(game) for game, _ in games):.0f} hints; "
        f"{mean(hint.peeked for hint in hints):.1%} peeked; faults: {dict(faults) or 'none'}"
    )
    return not faults


def report_levels(draw: int, deals: int) -> bool:
    tables = list(islice(numbered_deals(), deals))
    levels, seconds = zip(*(timed(coach.grade, table, draw) for table in tables), strict=True)
    print(f"  grading takes {1000 * mean(seconds):.0f} ms a deal")
    seeds = map(str, count(1))
    easy, spent = timed(lambda: coach.find_deals(seeds, draw, "easy", most=max(deals // 4, 1)))
    print(f"  finding {EASY_DEALS} Easy deals takes {spent / len(easy) * EASY_DEALS:.2f} s")
    for level in coach.LEVELS:
        graded = [table for table, found in zip(tables, levels, strict=True) if found == level]
        played = map(rules.deal, easy) if level == "easy" else graded
        wins = rate(bots.play_deal(bots.greedy, table, draw).won for table in played)
        print(f"  {level}: {len(graded) / deals:.1%} of all deals; greedy wins {wins}")
    return True


def report_reviews(draw: int, deals: int) -> bool:
    blamed, found, unchanged = [], [], []
    times: list[float] = []
    for table in islice(numbered_deals(), deals):
        game = bots.play_deal(bots.fair_bot(), table, draw)
        if not game.won:
            blamed.append(coach.review(table, draw, game.moves).lost_by == "mistake")
        elif line := next(blunders(table, draw, list(game.moves)), None):
            mistakes = coach.review(table, draw, line).mistakes
            found.append(any(mistake.at == len(line) for mistake in mistakes))
            other = shuffle_unseen(table, coach.Observer(table, draw, line).shown, Random(0))
            unchanged.append(timed(coach.review, other, draw, line)[0].mistakes == mistakes)
        # The greedy player makes many mistakes, and each of those takes a second look.
        for moves in (game.moves, bots.play_deal(bots.greedy, table, draw).moves):
            if len(moves) >= LONG_GAME and len(times) < deals // 2:
                times.append(timed(coach.review, table, draw, moves[:LONG_GAME])[1])
    print(f"  its own losses put down to a mistake: {sum(blamed)} of {len(blamed)}")
    print(f"  planted blunders found: {sum(found)} of {len(found)}")
    print(f"  the same mistakes with unseen cards shuffled: {sum(unchanged)} of {len(unchanged)}")
    if times:
        print(f"  {LONG_GAME} moves: median {median(times):.2f} s, longest {max(times):.2f} s")
    return all(unchanged)


PARTS = {
    "player": report_player,
    "hints": report_hints,
    "levels": report_levels,
    "reviews": report_reviews,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--deals", type=int, default=100, help="in each draw mode")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    if options.deals < 2:
        parser.error("--deals is at least 2")
    coach.warm_up()
    passed = True
    for part in options.parts or PARTS:
        for draw in (3, 1):
            print(f"{part.capitalize()}, draw {draw}", flush=True)
            passed &= PARTS[part](draw, options.deals)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
