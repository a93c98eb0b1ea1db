"""Servers for tests: one in this process with an injected clock, and a real process."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import AsyncExitStack
from typing import NamedTuple

import aiohttp

from foighne_server.jobs.schedule import meet_deadlines
from foighne_server.play.coach import Part
from foighne_server.play.ids import new_seed
from foighne_server.settings import Settings
from foighne_server.store.coach import winnable
from foighne_server.web.app import create_app
from foighne_server.wiring import open_services
from tests.support.bot import PATIENCE, Bot
from tests.support.data import win

ADMIN_TOKEN = "an-admin-token-for-tests"


async def eventually(check, patience=PATIENCE):
    """Waits for something that sends no signal. `check` may be async; gives what it gave."""
    async with asyncio.timeout(patience):
        while True:
            outcome = check()
            if outcome := await outcome if asyncio.iscoroutine(outcome) else outcome:
                return outcome
            await asyncio.sleep(0.02)


class Reply(NamedTuple):
    status: int
    body: object  # parsed, if it is JSON
    headers: object


class Served:
    """What tests do to either kind of server."""

    def __init__(self):
        self.url = None
        self.port = 0
        self._bots = []

    async def request(self, method, path, token=None, headers=(), **options):
        """A path without a leading slash is under /api/v1."""
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        url = self.url + (path if path.startswith("/") else f"/api/v1/{path}")
        async with aiohttp.request(method, url, headers=headers, **options) as reply:
            body = await reply.read()
            is_json = body and reply.content_type == "application/json"
            return Reply(reply.status, json.loads(body) if is_json else body, reply.headers)

    async def get(self, path, token=None):
        reply = await self.request("GET", path, token)
        assert reply.status == 200, reply
        return reply.body

    async def player(self, name=None):
        reply = await self.request("POST", "players", json={"name": name} if name else {})
        assert reply.status == 201, reply
        return reply.body

    async def bot(self, player=None, *, name=None, **options):
        bot = await Bot.connect(self.url, player or await self.player(name), **options)
        self._bots.append(bot)
        return bot

    def drop_bots(self):
        while self._bots:
            self._bots.pop().socket.transport.abort()


class App(Served):
    """Runs no jobs by itself: `advance` moves the clock and meets the deadlines."""

    def __init__(self, aiohttp_server, database, clock, solver=None, **settings):
        super().__init__()
        defaults = {"rate_limits": False, "admin_token": ADMIN_TOKEN}
        self.settings = Settings(database, **defaults | settings)
        self.clock = clock
        self.solver = solver
        self.seeds = []  # the next secret seeds, if a test wants to know them
        self.services = None
        self._serve = aiohttp_server
        self._stack = AsyncExitStack()

    async def start(self):
        opening = open_services(self.settings, self.clock, self._next_seed, self.solver)
        self.services = await self._stack.enter_async_context(opening)
        server = await self._serve(create_app(self.services), port=self.port)
        # As in production: a handler runs on after its peer has gone, to save the clock.
        server.runner.server.handler_cancellation = False
        self._stack.push_async_callback(server.close)
        self.port, self.url = server.port, f"http://127.0.0.1:{server.port}"
        return self

    async def stop(self):
        await self._stack.aclose()
        self.drop_bots()

    async def restart(self):
        await self.stop()
        await self.start()

    async def advance(self, seconds=0):
        self.clock.advance(seconds)
        await meet_deadlines(self.services)

    async def stock_winnable(self, seed, draw=3, level=None, kept_for=None):
        """Puts a seed in the pool that winnable games, daily deals and races are dealt from."""
        deal = seed, Part(draw, level, kept_for)
        await self.services.db.writer.run(lambda db: winnable.add(db, [deal]))

    async def finish_game(self, bot, seed="1", draw=3, seconds=100):
        """Wins the bot's present game, which is this recorded deal, in so many seconds."""
        first, *rest = win(seed, draw)
        await bot.play([first])
        self.clock.advance(seconds)
        return await bot.play(rest)

    async def win_ranked(self, bot, seed="1", draw=3, seconds=100):
        self.seeds.append(seed)
        await bot.new(draw)
        return await self.finish_game(bot, seed, draw, seconds)

    def _next_seed(self):
        return self.seeds.pop(0) if self.seeds else new_seed()


class ServerProcess(Served):
    """`foighne-server serve`. Settings are named as flags: `solver_workers=1`."""

    def __init__(
        self, database, folder, command=(sys.executable, "-m", "foighne_server"), **settings
    ):
        super().__init__()
        defaults = {"rate_limits": "off", "solver_workers": 0, "admin_token": ADMIN_TOKEN}
        self.database = database
        self.command = command
        self.env = environment(database=database, **defaults | settings)
        self.log = folder / f"server-{id(self)}.log"
        self.process = None

    async def start(self):
        with self.log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                *("serve", "--port", str(self.port)),
                env=self.env,
                cwd=self.log.parent,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
        address = re.search(r"http://127\.0\.0\.1:(\d+)", line.decode())
        assert address, f"the server did not start: {line} {self.log.read_text()}"
        self.url, self.port = address[0], int(address[1])
        return self

    async def stop(self, how=signal.SIGTERM):
        """Gives the exit status."""
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
        return self.process and await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def restart(self, how=signal.SIGTERM):
        """On the same port and database."""
        await self.stop(how)
        await self.start()


def environment(**settings):
    """This one, with just these Foighne settings."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("FOIGHNE_")
    }
    return inherited | {f"FOIGHNE_{name.upper()}": str(value) for name, value in settings.items()}
