"""A full race: how long after a racer sends a move the racers and watchers see it."""

import asyncio
import time
from functools import partial

from msgspec import Struct, json

from benchmarks import rig
from benchmarks.load import WINS, Frame, Player, connected
from foighne_server.db.database import open_database
from foighne_server.play.coach import Part
from foighne_server.store.coach import winnable

DEAL = WINS[0].seed, Part(1 if WINS[0].draw == 1 else 3, "medium", "contest")
RACERS = 50
WATCHERS = 200
MOVES_A_SECOND = 3
SECONDS = 20


class Racer(Struct):
    moves: int


class Race(Struct):
    id: str
    game: str | None
    players: list[Racer]


class Audience:
    """Notes when each person first sees each racer's every move."""

    def __init__(self) -> None:
        self.sent: list[list[float]] = [[] for _ in range(RACERS)]
        self.delays: list[float] = []
        self.pushes = 0
        self._decoder = json.Decoder(Race)

    def hear(self, player: Player, seen: list[int], frame: Frame) -> None:
        if frame.type == "race":
            now, race = time.perf_counter(), self._decoder.decode(frame.race)
            player.game = race.game or ""
            self.pushes += 1
            for place, racer in enumerate(race.players):
                self.delays += [now - sent for sent in self.sent[place][seen[place] : racer.moves]]
                seen[place] = racer.moves


async def race(target: rig.Target, watchers: int) -> str:
    async with connected(target, RACERS + watchers + 1) as (*people, deaf):
        racers = people[:RACERS]
        created = await racers[0].ask(type="race_create", draw=WINS[0].draw)
        race_id = json.decode(created.race, type=Race).id
        audience = Audience()
        for player in people:
            player.game = ""
            player.on_push = partial(audience.hear, player, [0] * RACERS)
            await player.ask(type="race_join" if player in racers else "race_watch", race=race_id)
        await deaf.ask(type="race_watch", race=race_id)
        deaf.reader.cancel()
        await racers[0].ask(type="race_start", race=race_id)
        while not all(racer.game for racer in racers):  # noqa: ASYNC110 (a countdown, not a signal)
            await asyncio.sleep(0.1)

        for racer in racers:
            racer.moves = iter(WINS[0].moves)
        audience.pushes, cpu, began = 0, target.cpu(), time.perf_counter()
        moves = RACERS * MOVES_A_SECOND * SECONDS
        for number in range(moves):
            await asyncio.sleep(began + number * SECONDS / moves - time.perf_counter())
            audience.sent[number % RACERS].append(time.perf_counter())
            await racers[number % RACERS].post_move()
        core = (target.cpu() - cpu) / SECONDS
        await asyncio.sleep(1)
        if len(audience.delays) != moves * len(people):
            raise RuntimeError("Someone never saw a move.")
        p99 = rig.percentile(audience.delays, 0.99) * 1000
        return (
            f"{rig.spread(audience.delays)}; {audience.pushes / len(people) / SECONDS:.1f} pushes "
            f"a second each; {core:.0%} of a core {rig.judged(p99, 300, unit=' ms')}"
        )


async def main() -> None:
    print(f"{RACERS} racers at {MOVES_A_SECOND} moves a second, and one watcher who never reads")
    for watchers in (WATCHERS, 0):
        with rig.scratch_database() as database:
            # A recorded deal, so that the racers know its moves.
            async with open_database(str(database)) as store:
                await store.writer.run(lambda db: winnable.add(db, [DEAL]))
            with rig.foighne(database) as target:
                print(f"With {watchers} more watchers: {await race(target, watchers)}")


if __name__ == "__main__":
    rig.run(main())
