"""Whether others get deals, hints, boards and the day's deal while each costly request is looped.

The default rate limits are on. Each heavy user is a player of their own, with limits of their own.
"""

import asyncio
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import date, timedelta
from itertools import count, cycle
from typing import Any

import aiohttp
from msgspec import json

from benchmarks import histories, memory, rig
from benchmarks.load import WINS, Player, Win, connected
from foighne.protocol.limits import MAX_HEAD_START
from foighne_server.db.database import open_database

SECONDS = int(sys.argv[1]) if sys.argv[1:] else 40
QUIET_SECONDS = 10
VETERAN_GAMES = 5_000
LONG_GAMES = 6
HARD_DEAL = Win("89", 3, ["s"])
EASY_DEAL = {"type": "new", "draw": 3, "kind": "winnable", "level": "easy"}
DEAL_TRIES = 8

# One request. It gives the code that it was refused with, if it was.
Ask = Callable[[], Awaitable[str | None]]


async def fetch(http: aiohttp.ClientSession, path: str, body: object = None) -> str | None:
    async with http.request("POST" if body else "GET", path, json=body, timeout=None) as reply:
        if not reply.ok:
            return str((await reply.json())["code"])
        async for _ in reply.content.iter_any():
            pass
    return None


async def send(player: Player, **command: Any) -> str | None:
    return (await (await player.post(**command))).code


async def hint(player: Player, deal: Win) -> str | None:
    await player.deal(deal)
    return await send(player, type="hint", game=player.game, seq=0)


async def reconnect(http: aiohttp.ClientSession) -> str | None:
    try:
        async with http.ws_connect("ws") as socket:
            await socket.receive()
    except aiohttp.WSServerHandshakeError:
        return "refused"
    return None


async def heavy_users(
    stack: AsyncExitStack, target: rig.Target, guests: list[histories.Guest], ids: list[str]
) -> dict[str, Ask]:
    veteran, owner, slow, *http = [
        await stack.enter_async_context(g.session(target)) for g in guests
    ]
    dealer, starter, asker, host = await stack.enter_async_context(connected(target, 4))
    opener = Player(await stack.enter_async_context(owner.ws_connect("ws")), 0, is_echo=False)
    race = json.decode((await host.ask(type="race_create", draw=3)).race)["id"]
    hard, long, numbers = ids[0], cycle(ids[1:]), count()
    upload = {"draw": 3, "seed": "1", "moves": histories.TURNING.moves}
    first, last = (date.today() - timedelta(days=days) for days in (300, 3))
    return {
        "export": lambda: fetch(veteran, "me/export"),
        "plots": lambda: fetch(veteran, "me/progress/3"),
        "history": lambda: fetch(veteran, "me/games?limit=200"),
        "long record": lambda: fetch(http[0], f"games/{next(long)}"),
        "long tables": lambda: fetch(http[1], f"games/{next(long)}/tables"),
        "long progress": lambda: fetch(http[2], f"games/{next(long)}/progress"),
        "long review": lambda: fetch(http[3], f"games/{next(long)}/review"),
        "hard analysis": lambda: fetch(http[4], f"games/{hard}/analysis"),
        "board of dates": lambda: fetch(http[5], f"leaderboards/3?from={first}&to={last}"),
        "QR code": lambda: fetch(http[6], f"races/{race}/qr.svg"),
        "long upload": lambda: fetch(
            http[7], "me/offline-games", upload | {"id": f"upload-{next(numbers):016}"}
        ),
        "long open game": lambda: reconnect(slow),
        "long closed game": lambda: send(opener, type="open", game=next(long)),
        "head start": lambda: send(
            starter, type="new", draw=3, seed="1", moves=["s"] * MAX_HEAD_START
        ),
        "hard hint": lambda: hint(asker, HARD_DEAL),
        "winnable deals": lambda: send(dealer, **EASY_DEAL),
    }


async def other_players(
    stack: AsyncExitStack, target: rig.Target, guest: histories.Guest
) -> dict[str, tuple[Ask, float]]:
    """What they ask for, and the seconds between their requests."""
    mover, dealer, asker, daily = await stack.enter_async_context(connected(target, 4))
    http = await stack.enter_async_context(guest.session(target))
    deals, draws = cycle(WINS), cycle((1, 3))

    async def move() -> str | None:
        return (await (await mover.post_move())).code

    async def winnable_deal() -> str | None:
        """Asks as the page does: again every second, while there is none."""
        for _ in range(DEAL_TRIES):
            if not (code := await send(dealer, **EASY_DEAL, wait=False)):
                break
            await asyncio.sleep(1)
        return code

    return {
        "a move": (move, 0.1),
        "a board": (lambda: fetch(http, "leaderboards/3"), 0.2),
        "a winnable deal": (winnable_deal, 3),
        "a hint": (lambda: hint(asker, next(deals)), 2),
        "the day's deal": (lambda: send(daily, type="new", draw=next(draws), kind="daily"), 2),
    }


class Tally:
    def __init__(self) -> None:
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.refusals: dict[str, Counter[str]] = defaultdict(Counter)

    async def loop(self, name: str, ask: Ask, pause: float, until: float) -> None:
        while (began := time.perf_counter()) < until:
            if code := await ask():
                self.refusals[name][code] += 1
                # Only so that the load does not spend the machine on being refused.
                await asyncio.sleep(0.1)
            else:
                self.waits[name].append(time.perf_counter() - began)
            await asyncio.sleep(pause)

    def line(self, name: str) -> str:
        waits, refusals = self.waits[name], dict(self.refusals[name])
        answered = f"{len(waits)} answered, {rig.spread(waits)}" if waits else "none finished"
        return f"{answered}; refused: {refusals}" if refusals else answered


async def watch(others: dict[str, tuple[Ask, float]], seconds: int) -> Tally:
    tally, until = Tally(), time.perf_counter() + seconds
    await asyncio.gather(*(tally.loop(name, *how, until) for name, how in others.items()))
    return tally


async def measure(target: rig.Target, guests: list[histories.Guest], ids: list[str]) -> None:
    async with AsyncExitStack() as stack:
        others = await other_players(stack, target, guests.pop())
        heavy, theirs = await heavy_users(stack, target, guests, ids), Tally()
        quiet = await watch(others, QUIET_SECONDS)
        loops = [asyncio.create_task(theirs.loop(*user, 0, float("inf"))) for user in heavy.items()]
        busy = await watch(others, SECONDS)
        for task in loops:
            if task.done():
                task.result()
            task.cancel()
    for name in heavy:
        print(f"  Heavy user, {name}: {theirs.line(name)}")
    for name in others:
        print(f"Another player, {name}: {busy.line(name)}. Alone: {quiet.line(name)}")
    refused = sum(counts.total() for counts in busy.refusals.values())
    print(f"Other players were refused {refused} times {rig.judged(refused, 0)}")


async def main() -> None:
    with rig.scratch_database() as database:
        async with open_database(str(database)) as db:
            guests = [await histories.add_veteran(db, VETERAN_GAMES)]
            guests += [await histories.add_guest(db) for _ in range(11)]
            closed = [HARD_DEAL, *[histories.TURNING] * LONG_GAMES]
            ids = await histories.add_closed(db, guests[1].id, closed)
            await histories.add_open(db, guests[2].id, histories.TURNING)
        with rig.foighne(database, solver_workers=1, rate_limits=True) as target:
            await histories.until_the_worker_answers(target)
            with memory.peak_of(target) as peak:
                await measure(target, guests, ids)
    print(peak)


if __name__ == "__main__":
    rig.run(main())
