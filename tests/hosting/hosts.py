"""What a host does: runs the command, reads the log and the metrics, sets the clock."""

import asyncio
import json
import sys
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import insert

from foighne_server.store.tables import winnable_seeds
from tests.hosting.crowd import run_sql
from tests.support.bot import PATIENCE
from tests.support.servers import ADMIN_TOKEN, environment

SERVER = (sys.executable, "-m", "foighne_server")


def server_after(script):
    """The command, in a process that has first run this."""
    return sys.executable, "-c", f"{script}\nfrom foighne_server.cli import main\nmain()"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        """The one line of a command that has failed as it should."""
        assert (self.status, self.out, self.err.count("\n")) == (1, "", 1), self
        assert self.err.startswith("foighne-server: "), self
        return self.err


async def spawn(*arguments, command=SERVER, **settings):
    return await asyncio.create_subprocess_exec(
        *command,
        *map(str, arguments),
        env=environment(**{"port": 0, "solver_workers": 0} | settings),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )


async def finish(process):
    try:
        out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    return Ran(process.returncode, out.decode(), err.decode())


async def run(*arguments, **options):
    return await finish(await spawn(*arguments, **options))


def log_of(server):
    return [json.loads(line) for line in server.log.read_text().splitlines()]


async def metrics_of(server):
    """Each sample's value, by its name and then the values of its labels."""
    text = (await server.get("/metrics", ADMIN_TOKEN)).decode()
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def stock_winnable(database, seed="1", draw=3):
    await run_sql(database, insert(winnable_seeds).values(seed=seed, draw=draw))


class WallClock:
    """The time of day of each server that is started with `command`."""

    def __init__(self, folder):
        self._file = folder / "clock"
        self._offset = 0
        self.step(0)
        self.command = server_after(
            "import pathlib, time\n"
            f"file, real = pathlib.Path({str(self._file)!r}), time.time_ns\n"
            "time.time_ns = lambda: real() + int(file.read_text()) * 10**9"
        )

    def step(self, seconds):
        self._offset += seconds
        draft = self._file.with_suffix(".new")
        draft.write_text(str(self._offset))
        draft.replace(self._file)


async def start_race(wall_clock, host, *others, minutes=5):
    """Gives the race's id once each bot has its game, of a seed that is in the pool."""
    race = (await host.race("create", draw=3, minutes=minutes))["id"]
    for bot in others:
        await bot.race("join", race=race)
    await host.race("start", race=race)
    wall_clock.step(3)
    for bot in (host, *others):
        bot.game = await bot.pushed("state", lambda game: game["kind"] == "race")
    return race
