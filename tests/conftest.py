import gc
from functools import cache

import pytest

from foighne_server.web import static

pytest.register_assert_rewrite("tests.support")

from tests.support.clock import FakeClock  # noqa: E402
from tests.support.servers import App, ServerProcess  # noqa: E402


def pytest_collection_finish():
    # All that the tests have imported would otherwise be walked at every full collection.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _compress_each_file_once():
    """Every test has a new server, which would spend a second on compressing the same page."""
    static._SQUEEZERS.update({name: cache(work) for name, work in static._SQUEEZERS.items()})


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "foighne.db")


@pytest.fixture
async def start_app(aiohttp_server, database, clock):
    """Starts a server in this process. Takes `solver` and any field of Settings."""
    apps = []

    async def start(**settings):
        apps.append(App(aiohttp_server, settings.pop("database", database), clock, **settings))
        return await apps[-1].start()

    yield start
    for app in apps:
        await app.stop()


@pytest.fixture
async def app(start_app):
    return await start_app()


@pytest.fixture
async def start_server(database, tmp_path):
    """Starts a real server process. Takes its settings."""
    servers = []

    async def start(**settings):
        servers.append(ServerProcess(settings.pop("database", database), tmp_path, **settings))
        return await servers[-1].start()

    yield start
    for server in servers:
        server.drop_bots()
        await server.kill()
    for server in servers:
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
async def server(start_server):
    return await start_server()
