import asyncio

import pytest
from typer.testing import CliRunner

from foighne import solver
from foighne_client import connect
from foighne_client.cli import app as command
from tests.client.relay import Relay
from tests.support.bot import PATIENCE


class SolverInThreads:
    """The real solver, without the seconds that it takes to start a worker process."""

    async def solve(self, _asker, *question, **options):
        return await asyncio.to_thread(solver.solve, *question, **options)

    async def review(self, _asker, *question, **options):
        return await asyncio.to_thread(solver.review, *question, **options)


@pytest.fixture
async def app(start_app):
    return await start_app(solver=SolverInThreads())


@pytest.fixture
async def client(app):
    async with connect(app.url, name="Seán", patience=3 * PATIENCE) as client:
        yield client


@pytest.fixture
async def relay(app):
    async with Relay(app) as relay:
        yield relay


@pytest.fixture
async def relayed(app, relay):
    """A client whose socket goes through the relay."""
    token = (await app.player())["token"]
    async with connect(relay.url, token=token, patience=3 * PATIENCE) as client:
        yield client


@pytest.fixture
def foighne(tmp_path, monkeypatch):
    """Runs the command in this process, in English, with a players file of the test's own."""
    monkeypatch.setenv("FOIGHNE_PLAYERS", str(tmp_path / "players.json"))
    monkeypatch.setenv("FOIGHNE_LANG", "en")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, typed=None):
        return CliRunner().invoke(command, [*map(str, arguments)], typed, catch_exceptions=False)

    return run
