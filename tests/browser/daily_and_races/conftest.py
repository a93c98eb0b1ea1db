from typing import NamedTuple

import pytest

from foighne_server.web.caller import COOKIE
from tests.browser.support import choose_settings


class Person(NamedTuple):
    page: object
    bot: object  # the same player, on another device


@pytest.fixture
def arrive(app, new_context):
    """Opens a path in a new profile, as a new player of that name or as a bot's player."""

    async def open_page(who, path, *, origin=None, score=False, **options):
        bot = await app.bot(name=who) if isinstance(who, str) else who
        origin = origin or app.url
        context = await new_context(service_workers="block", reduced_motion="reduce", **options)
        await choose_settings(context, speed="off", showScore=score)
        await context.add_cookies([{"name": COOKIE, "value": bot.token, "url": origin}])
        page = await context.new_page()
        await page.goto(origin + path)
        return Person(page, bot)

    return open_page
