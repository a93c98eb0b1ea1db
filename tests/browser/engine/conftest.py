import pytest

from tests.browser.engine.tab import BARE, Tab
from tests.browser.engine.wire import Wire


@pytest.fixture
async def wire(app):
    async with Wire(app.port) as wire:
        yield wire


@pytest.fixture
async def profile(new_context):
    """A browser profile that spends no time on caching the site."""
    profile = await new_context()
    await profile.add_init_script("delete Navigator.prototype.serviceWorker")
    return profile


@pytest.fixture
async def open_tab(profile, wire):
    async def open_tab():
        return await Tab(await profile.new_page()).visit(wire.url + BARE)

    return open_tab


@pytest.fixture
async def tab(app, open_tab):
    """A tab with the rules loaded, at the secret deal of seed 1 in draw 3."""
    tab = await open_tab()
    app.seeds.append("1")
    await tab.deal()
    await tab.rules_loaded()
    return tab
