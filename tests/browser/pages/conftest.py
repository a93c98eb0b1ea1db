import pytest
from playwright.async_api import expect

from foighne_server.web.caller import COOKIE
from tests.browser.support import choose_settings
from tests.support.workers import WorkersInThreads


@pytest.fixture
async def app(start_app):
    return await start_app(solver=WorkersInThreads())


@pytest.fixture
def visit(app, new_context):
    """Opens a path in a new profile, as a bot's player if one is given. Keywords are settings."""

    async def open_page(path, player=None, *, width=1280, **settings):
        viewport = {"width": width, "height": 720}
        context = await new_context(service_workers="block", viewport=viewport)
        await choose_settings(context, **{"speed": "off", "draw": 3} | settings)
        if player:
            await context.add_cookies([{"name": COOKIE, "value": player.token, "url": app.url}])
        page = await context.new_page()
        await page.goto(path if path.startswith("http") else app.url + path)
        await expect(page.get_by_role("heading", level=1)).to_be_visible()
        return page

    return open_page
