import gc
from collections import Counter
from contextlib import ExitStack
from functools import cache

import pytest
from aiohttp.web_app import _cached_build_middleware

from foighne_server.web import app as web_app
from foighne_server.web import languages, static

pytest.register_assert_rewrite("tests.support")

from tests.support.bundle import pytest_sessionstart  # noqa: E402, F401
from tests.support.clock import FakeClock  # noqa: E402
from tests.support.reaper import reaping  # noqa: E402
from tests.support.servers import App, ServerProcess  # noqa: E402
from tests.support.statements import share_compiled_statements  # noqa: E402
from tests.support.templates import Templates  # noqa: E402

# A test has a marker if it uses one of these fixtures, however indirectly, or has a parameter
# of that name. `make check` leaves out the marked tests.
MARKERS = {
    "browser": {"browsers", "webdriver"},
    "daemon": {"postgres", "postgres_server", "redis", "start_nginx", "start_server"},
}


def pytest_configure(config):
    share_compiled_statements()
    if not hasattr(config, "workerinput"):
        stack = ExitStack()
        stack.enter_context(reaping())
        config.add_cleanup(stack.close)


def pytest_itemcollected(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    needs = {*item.fixturenames, *(value for value in parameters if isinstance(value, str))}
    for marker, fixtures in MARKERS.items():
        if needs & fixtures:
            item.add_marker(marker)


def pytest_collection_modifyitems(items):
    # A test that needs a longer timeout starts first, or the run would end with it running alone.
    items.sort(key=lambda item: item.get_closest_marker("timeout") is None)


def pytest_terminal_summary(terminalreporter):
    skips = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skips)
    if reasons:
        counts = "; ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
        terminalreporter.write_line(f"Skipped: {counts}.", yellow=True)


def pytest_collection_finish():
    # All that the tests have imported would otherwise be walked at every full collection.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _prepare_the_page_once():
    """Every test has a new server, which would spend a second on reading and compressing it."""
    static._COMPRESSORS.update({name: cache(work) for name, work in static._COMPRESSORS.items()})

    def sources():
        return static._read_client, static._read_rules, languages.FOLDER

    # A test that has replaced one of the page's sources gets files of its own.
    usual, shared = sources(), cache(static.StaticFiles)
    web_app.StaticFiles = lambda: shared() if sources() == usual else static.StaticFiles()


@pytest.fixture(scope="session")
async def templates():
    async with Templates() as templates:
        yield templates


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "foighne.db")


@pytest.fixture
async def start_app(aiohttp_server, database, clock, templates):
    """Starts a server in this process. Takes `solver` and any field of Settings."""
    apps = []

    async def start(**settings):
        chosen = settings.pop("database", database)
        await templates.fill_if_new(chosen)
        apps.append(App(aiohttp_server, chosen, clock, **settings))
        return await apps[-1].start()

    yield start
    for app in apps:
        await app.stop()
    # This cache would keep a thousand stopped servers in memory, for every collection to walk.
    _cached_build_middleware.cache_clear()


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
