"""Moves while the solver's queue is full of the hardest deals, beside moves while it is idle."""

import asyncio
import csv
from collections import Counter
from pathlib import Path

from benchmarks import rig
from benchmarks.load import Player, Win, connected, on_schedule

PLAYERS = 200
RATE = 2_000
SECONDS = 15
# More than the queue holds.
ASKERS = 80
VERDICTS = Path(__file__).parent.parent / "tests" / "data" / "verdicts.csv"


def hardest_deals() -> list[Win]:
    rows = sorted(
        csv.DictReader(VERDICTS.read_text().splitlines()), key=lambda r: -int(r["states"])
    )
    return [Win(row["seed"], int(row["draw"]), []) for row in rows[:ASKERS]]


async def keep_asking(player: Player, deal: Win, outcomes: Counter[str]) -> None:
    await player.deal(deal)
    while True:
        answer = await (await player.post(type="hint", game=player.game, seq=player.seq))
        outcomes[answer.code or "answered"] += 1
        player.seq += answer.code is None
        await asyncio.sleep(0.5)


async def keep_dealing(player: Player, outcomes: Counter[str]) -> None:
    """Empties the pool of its rarest deals, to show whether it is refilled."""
    while True:
        new = await player.post(type="new", draw=3, kind="winnable", level="easy", wait=False)
        refused = (await new).code is not None
        outcomes["refused" if refused else "dealt"] += 1
        await asyncio.sleep(0.2 * refused)


async def main() -> None:
    with rig.scratch_database() as database, rig.foighne(database, solver_workers=1) as target:
        async with connected(target, PLAYERS) as players, connected(target, ASKERS + 1) as others:
            dealer, *askers = others
            # Until the worker has compiled, and then filled the pool of winnable deals.
            while (await (await dealer.post(type="new", draw=1, kind="winnable"))).code:
                pass
            await asyncio.sleep(10)
            idle = await on_schedule(players, RATE, SECONDS)
            outcomes: Counter[str] = Counter()
            deals: Counter[str] = Counter()
            asking = [
                asyncio.create_task(keep_asking(asker, deal, outcomes))
                for asker, deal in zip(askers, hardest_deals(), strict=True)
            ]
            asking.append(asyncio.create_task(keep_dealing(dealer, deals)))
            while not deals["refused"]:  # noqa: ASYNC110 (a benchmark may poll)
                await asyncio.sleep(1)
            deals.clear()
            busy = await on_schedule(players, RATE, SECONDS)
            for task in asking:
                task.cancel()
    p99 = rig.percentile(busy, 0.99) * 1000
    print(f"{RATE:,} moves a second with the solver idle: {rig.spread(idle)}")
    print(f"With its queue full: {rig.spread(busy)} {rig.judged(p99, 50, unit=' ms')}")
    print(f"Its questions meanwhile: {dict(outcomes)}")
    print(f"Easy draw 3 deals found meanwhile for an empty pool: {deals['dealt']}")


if __name__ == "__main__":
    rig.run(main())
