"""A class asking for Easy deals on a server that is a minute old, then first hints and reviews.

The baselines are the same players asking for random deals, and the coach with no server around it.
"""

import asyncio
import time

import aiohttp

from benchmarks import rig
from benchmarks.load import WINS, Player, Win, connected
from foighne import coach, rules

PLAYERS = 30
UP_SECONDS = 60
HINTS = 200
LONG_GAME = 150


async def slowest_deal(players: list[Player], **choice: str) -> float:
    began = time.perf_counter()
    await asyncio.gather(*(player.ask(type="new", draw=3, **choice) for player in players))
    return time.perf_counter() - began


async def first_hint(player: Player, deal: Win) -> float:
    await player.deal(deal)
    await player.ask(type="hint", game=player.game, seq=0)
    return player.delays[-1]


def direct_hint(deal: Win) -> float:
    began = time.perf_counter()
    coach.hint(rules.deal(deal.seed), deal.draw)
    return time.perf_counter() - began


async def review(target: rig.Target, player: Player, win: Win) -> float:
    """How long the review of a game takes to come, if it is given up after LONG_GAME moves."""
    await player.deal(win)
    await player.play(LONG_GAME)
    await player.ask(type="resign", game=player.game, seq=player.seq)
    began = time.perf_counter()
    async with aiohttp.ClientSession(target.url, raise_for_status=True) as session:
        while (await session.get(f"/api/v1/games/{player.game}/review")).status == 202:
            pass
    return time.perf_counter() - began


async def main() -> None:
    deals = [Win(str(seed), 3 if seed % 2 else 1, []) for seed in range(1, HINTS + 1)]
    with rig.scratch_database() as database, rig.foighne(database, solver_workers=1) as target:
        await asyncio.sleep(UP_SECONDS)
        [worker] = target.process.children()
        spent = sum(worker.cpu_times()[:2])
        async with connected(target, PLAYERS) as players:
            random = await slowest_deal(players)
            easy = await slowest_deal(players, kind="winnable", level="easy")
            # The pool is refilling meanwhile, as it would be after a class has been dealt.
            hints = [await first_hint(players[0], deal) for deal in deals]
            long_wins = [win for win in WINS if len(win.moves) > LONG_GAME]
            reviews = [await review(target, players[0], win) for win in long_wins]
    coach.warm_up()
    direct = list(map(direct_hint, deals))
    print(f"The worker's first {UP_SECONDS} s took {spent:.1f} s of CPU")
    print(f"The slowest of {PLAYERS} random deals: {random:.2f} s")
    print(f"Of {PLAYERS} Easy draw 3 deals: {easy:.2f} s {rig.judged(easy, 2, unit=' s')}")
    median = rig.percentile(hints, 0.5) * 1000
    print(f"A first hint, with no server: {rig.spread(direct)}")
    print(f"Through the server: {rig.spread(hints)} {rig.judged(median, 150, unit=' ms')}")
    slowest = rig.judged(max(reviews), 3, unit=" s")
    print(f"{len(reviews)} reviews of {LONG_GAME} moves: {rig.spread(reviews)} {slowest}")


if __name__ == "__main__":
    rig.run(main())
