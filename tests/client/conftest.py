import pytest
from typer.testing import CliRunner

from foighne_client import connect
from foighne_client.cli import app as command
from tests.client.relay import Relay
from tests.support.bot import PATIENCE
from tests.support.workers import compiled_workers


@pytest.fixture
async def app(start_app):
    return await start_app(solver=await compiled_workers())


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
