"""The solver on 2,000 recorded deals: verdicts, CPU time, line lengths, and hints from a worker.

Run as `python -m benchmarks.solver [--deals N]`. Exits with 1 if a verdict is wrong.
"""

import argparse
import asyncio
import csv
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from foighne import rules, solver
from foighne_server.workers import SolverPool

VERDICTS = Path(__file__).parent.parent / "tests" / "data" / "verdicts.csv"
# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games".
PUBLISHED = {1: "90.480 ± 0.116%", 3: "81.945 ± 0.084%"}
# lonelybot is not run here. Its time is estimated from its recorded states and measured speed.
LONELYBOT_SPEED = 4_500_000
LONELYBOT_LIMIT = 2_000_000
UNCOMPILED_DEALS = 20
HINTS = 100


class Deal(NamedTuple):
    table: rules.Table
    draw: int
    verdict: str
    lonelybot_states: int


class Result(NamedTuple):
    deal: Deal
    verdict: str
    states: int
    seconds: float


def recorded(count: int) -> list[Deal]:
    return [
        Deal(rules.deal(row["seed"]), int(row["draw"]), row["verdict"], int(row["states"]))
        for row in csv.DictReader(VERDICTS.read_text().splitlines())
        if int(row["seed"]) <= count
    ]


def decide_all(deals: list[Deal]) -> tuple[list[Result], list[list[int]]]:
    from foighne.solver.position import encode
    from foighne.solver.strategy import decide

    results, plans = [], []
    for deal in deals:
        start = time.process_time()
        found = decide(encode(deal.table), deal.draw, solver.DEFAULT_BUDGET, math.inf)
        results.append(Result(deal, found.verdict, found.states, time.process_time() - start))
        plans.append(found.plan)
    return results, plans


def report_verdicts(results: list[Result]) -> int:
    wrong = sum(result.verdict not in (result.deal.verdict, "unknown") for result in results)
    decided = sum(result.verdict != "unknown" for result in results)
    print(f"Decided {decided} of {len(results)} deals, {wrong} wrongly")
    for draw, published in PUBLISHED.items():
        wins = [result.verdict == "winnable" for result in results if result.deal.draw == draw]
        rate = sum(wins) / len(wins)
        margin = 1.96 * math.sqrt(rate * (1 - rate) / len(wins))
        print(f"  draw {draw}: {rate:.1%} ± {margin:.1%} winnable; published {published}")
    return wrong


def report_speed(results: list[Result]) -> None:
    print("CPU time to decide, without compiling or shortening")
    easier = [result for result in results if result.deal.lonelybot_states <= LONELYBOT_LIMIT]
    for name, part in (("all", results), ("within 2M states for lonelybot", easier)):
        theirs = sum(result.deal.lonelybot_states for result in part)
        print(
            f"  {name}: {sum(result.verdict != 'unknown' for result in part)} of {len(part)} in "
            f"{sum(result.seconds for result in part):.1f} s, "
            f"{sum(result.states for result in part) / 1e6:.1f}M states; "
            f"lonelybot {theirs / 1e6:.1f}M states, about {theirs / LONELYBOT_SPEED:.1f} s"
        )
    print(f"  slowest deal: {max(result.seconds for result in results):.2f} s")
    uncompiled = subprocess.check_output(
        [sys.executable, "-m", __spec__.name, "--seconds-only", f"--deals={UNCOMPILED_DEALS}"],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    ours = sum(result.seconds for result in decide_all(recorded(UNCOMPILED_DEALS))[0])
    print(f"  seeds 1-{UNCOMPILED_DEALS}: {ours:.3f} s; uncompiled {float(uncompiled):.1f} s")


def report_lines(deals: list[Deal], plans: list[list[int]]) -> None:
    from foighne.solver.steps import spell_out
    from foighne.solver.strategy import short_line

    print("Winning lines, each played out by the rules")
    for draw in PUBLISHED:
        wins = [
            (deal.table, plan)
            for deal, plan in zip(deals, plans, strict=True)
            if plan and deal.draw == draw
        ]
        start = time.process_time()
        short = [len(short_line(table, draw, plan)) for table, plan in wins]
        each = (time.process_time() - start) / len(wins)
        raw = [len(spell_out(table, draw, plan)) for table, plan in wins]
        print(
            f"  draw {draw}: median {median(short):.0f} moves, longest {max(short)}, in "
            f"{each * 1000:.0f} ms each; as found, median {median(raw):.0f}"
        )


async def report_worker(deals: list[Deal], hardest: list[Deal]) -> None:
    pool = SolverPool(1, deadline=300)
    pool.start()
    try:
        start = time.perf_counter()
        await pool.ask("player", solver.solve, deals[0].table, deals[0].draw)
        print(f"A worker, ready in {time.perf_counter() - start:.1f} s")
        through_pool, direct = [], []
        for deal in deals[:: max(len(deals) // HINTS, 1)]:
            start = time.perf_counter()
            await pool.ask("player", solver.solve, deal.table, deal.draw)
            middle = time.perf_counter()
            solver.solve(deal.table, deal.draw)
            through_pool.append((middle - start) * 1000)
            direct.append((time.perf_counter() - middle) * 1000)
        print(
            f"  a solution: median {median(through_pool):.0f} ms, "
            f"p95 {quantiles(through_pool, n=20)[-1]:.0f} ms; "
            f"with no worker, median {median(direct):.0f} ms"
        )
        [worker] = psutil.Process().children()
        idle = peak = worker.memory_info().rss
        for deal in hardest:
            question = asyncio.create_task(pool.ask("player", solver.solve, deal.table, deal.draw))
            while not (await asyncio.wait([question], timeout=0.005))[0]:
                peak = max(peak, worker.memory_info().rss)
            question.result()
        print(f"  memory: {idle / 1e6:.0f} MB idle, {peak / 1e6:.0f} MB on the hardest deals")
    finally:
        await pool.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="seeds in each draw mode")
    parser.add_argument("--seconds-only", action="store_true", help="print the time to decide")
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("--deals is at least 2")
    deals = recorded(options.deals)
    results, plans = decide_all(deals)
    if options.seconds_only:
        print(sum(result.seconds for result in results))
        return
    wrong = report_verdicts(results)
    report_speed(results)
    report_lines(deals, plans)
    hardest = sorted(results, key=lambda result: result.states)[-3:]
    asyncio.run(report_worker(deals, [result.deal for result in hardest]))
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
