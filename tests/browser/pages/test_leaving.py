import asyncio

import pytest
from playwright.async_api import expect

from tests.support.bot import PATIENCE

GO = "async (path) => (await import('/static/inspect.js')).navigate(path)"


@pytest.mark.parametrize("path", ["/account", "/admin", "/leaderboard", "/replay/1", "/stats"])
async def test_a_page_left_while_it_loads_does_not_touch_the_next(visit, path):
    page = await visit("/help")
    title = await page.title()
    held = asyncio.Queue()
    await page.route(
        f"**/static/app/{path.split('/')[1]}-*.js", lambda route: held.put_nowait(route)
    )
    mounting = asyncio.create_task(page.evaluate(GO, path))
    route = await asyncio.wait_for(held.get(), PATIENCE)
    await page.evaluate(GO, "/help")
    await route.continue_()
    await mounting
    await expect(page).to_have_title(title)
