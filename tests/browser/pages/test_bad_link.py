"""Controls pressed while the link is down, or whose reply is lost."""

import asyncio

import pytest
from playwright.async_api import expect

from foighne_server.web.caller import COOKIE
from tests.browser.support import button, rules_loaded


async def lose_reply(route):
    await route.fetch()
    await route.abort()


@pytest.fixture
async def aoife(app, new_context):
    """A page on a shared device, signed in as a player who has not played."""
    bot = await app.bot(name="Aoife")
    context = await new_context(service_workers="block", reduced_motion="reduce")
    await context.add_cookies([{"name": COOKIE, "value": bot.token, "url": app.url}])
    await context.add_init_script("if (location.host) localStorage['foighne.turn'] ??= ''")
    return await context.new_page()


async def test_a_switch_whose_reply_is_lost_still_leads_to_the_next_player(app, aoife):
    await aoife.goto(f"{app.url}/account")
    await aoife.route("**/me/sign-out", lambda route: route.abort())
    await button(aoife, "Switch player").click()
    await expect(aoife.get_by_role("dialog")).to_contain_text("has not been switched")
    await aoife.keyboard.press("Escape")

    async def lose_reply_and_link(route):
        await aoife.route("**/me", lambda route: route.abort(), times=2)
        await lose_reply(route)

    await aoife.route("**/me/sign-out", lose_reply_and_link)
    await button(aoife, "Switch player").click()
    await expect(aoife.get_by_role("heading", name="Who is playing?")).to_be_visible()


async def test_a_switch_on_a_hung_link_says_that_it_is_waiting(app, aoife):
    requests = asyncio.Queue()
    await aoife.goto(f"{app.url}/account")
    await aoife.route("**/me/sign-out", lambda route: requests.put_nowait(route))
    await button(aoife, "Switch player").click()
    await expect(aoife.get_by_role("dialog")).to_contain_text("Waiting for the server")
    await (await requests.get()).continue_()
    await expect(aoife.get_by_role("heading", name="Who is playing?")).to_be_visible()


async def test_the_tables_menu_opens_for_the_first_time_in_an_outage(app, aoife):
    await aoife.goto(app.url)
    await rules_loaded(aoife)
    await aoife.wait_for_load_state("networkidle")
    await aoife.route("**/static/**", lambda route: route.abort())
    await button(aoife, "Menu").click()
    await expect(aoife.locator("dialog.menu")).to_be_visible()
