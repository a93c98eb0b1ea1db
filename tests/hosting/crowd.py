"""Players who keep turning the stock through any fault, and remember what they were told."""

import asyncio
import itertools
import json

from sqlalchemy import select
from websockets.exceptions import WebSocketException

from foighne_server.db.engines import database_url, make_engine
from foighne_server.store.tables import actions
from tests.support.bot import PATIENCE, Bot
from tests.support.servers import eventually

PACE_SECONDS = 0.01


async def run_sql(database, statement):
    """Beside whatever server has the database. Gives the rows, if there are any."""
    engine = make_engine(database_url(str(database)), "migrate")
    try:
        async with engine.begin() as db:
            outcome = await db.execute(statement)
            return outcome.all() if outcome.returns_rows else None
    finally:
        await engine.dispose()


async def saved_commands(database, game):
    query = select(actions.c.command).where(actions.c.game == game).order_by(actions.c.seq)
    return [command for (command,) in await run_sql(database, query)]


class Turner:
    """Does as a client should: reconnects, and resends unchanged what was not answered."""

    def __init__(self, bot, urls):
        self.bot = bot
        self.game = bot.game["id"]
        self.answered = []
        self.refusals = 0
        self.close_codes = []
        self.stopping = False
        self._first_seq = bot.game["seq"]
        self._urls = itertools.cycle(urls)

    async def play(self):
        while not self.stopping:
            seq = self._first_seq + len(self.answered)
            command = {"id": f"t{seq}", "type": "move", "game": self.game, "seq": seq, "move": "s"}
            while (answer := await self._send(command)).get("code") == "unavailable":
                self.refusals += 1
                await asyncio.sleep(5 * PACE_SECONDS)
            # `stale` is right for a resent move that had been saved after all.
            assert answer.get("code") in (None, "stale"), answer
            assert (answer["game"]["seq"], answer["game"]["last"]["id"]) == (seq + 1, command["id"])
            self.answered.append(command["id"])
            await asyncio.sleep(PACE_SECONDS)

    async def _send(self, command):
        while True:
            try:
                await self.bot.socket.send(json.dumps(command))
                return await self.bot.answer(command["id"])
            except WebSocketException:
                self.close_codes.append(self.bot.socket.close_code)
                await self._reconnect()

    async def _reconnect(self):
        async with asyncio.timeout(PATIENCE):
            while True:
                try:
                    self.bot = await Bot.connect(next(self._urls), self.bot.player)
                    return
                except (OSError, WebSocketException):
                    await asyncio.sleep(10 * PACE_SECONDS)


class Crowd:
    """On leaving its `async with`, each game's log must be exactly the moves that were answered."""

    def __init__(self, database, bots, urls):
        self._database = database
        self.turners = [Turner(bot, urls) for bot in bots]
        self._tasks = []

    @classmethod
    async def at(cls, *servers, size=8):
        bots = [await servers[n % len(servers)].bot() for n in range(size)]
        for bot in bots:
            await bot.new()
        return cls(servers[0].database, bots, [server.url for server in servers])

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(turner.play()) for turner in self.turners]
        await self.plays_on()
        return self

    async def __aexit__(self, failure, *_):
        for turner in self.turners:
            turner.stopping = True
        try:
            if not failure:
                await asyncio.wait_for(asyncio.gather(*self._tasks), PATIENCE)
                for turner in self.turners:
                    assert await saved_commands(self._database, turner.game) == turner.answered
        finally:
            for task, turner in zip(self._tasks, self.turners, strict=True):
                task.cancel()
                turner.bot.socket.transport.abort()

    async def plays_on(self, moves=5):
        """Waits until everyone has made so many more moves."""
        goal = {turner: len(turner.answered) + moves for turner in self.turners}
        await self._until(lambda turner: len(turner.answered) >= goal[turner])

    async def is_refused(self, times=1):
        """Waits until everyone has been refused so many more times."""
        goal = {turner: turner.refusals + times for turner in self.turners}
        await self._until(lambda turner: turner.refusals >= goal[turner])

    async def check_saved(self):
        """Whatever has been answered is there, and at most one move more."""
        for turner in self.turners:
            answered = list(turner.answered)
            saved = await saved_commands(self._database, turner.game)
            assert saved[: len(answered)] == answered
            assert len(saved) <= len(turner.answered) + 1

    async def _until(self, holds):
        def check():
            for task in self._tasks:
                if task.done():
                    task.result()
            return all(map(holds, self.turners))

        await eventually(check)
