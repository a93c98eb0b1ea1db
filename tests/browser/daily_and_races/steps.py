"""Steps that the tests of races and daily deals share."""

from playwright.async_api import expect

from tests.browser.support import play, stat
from tests.support.data import win

SEED = "1"
MOVES = win(SEED, 3)


def heading(page):
    return page.get_by_role("heading", level=1)


async def hears(page, words):
    await expect(page.locator("#announcer")).to_contain_text(words)


async def go(page, path):
    """As a link does, without loading the page again."""
    await page.evaluate("async (to) => (await import('/static/inspect.js')).navigate(to)", path)


async def from_menu(page, label):
    await page.locator(".dock [aria-haspopup]").click()
    await page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


async def make_race(app, host, *racers, minutes=20):
    await app.stock_winnable(SEED)
    race = await host.race("create", draw=3, minutes=minutes)
    for racer in racers:
        await racer.race("join", race=race["id"])
    return race


async def begin(app, host, race):
    await host.race("start", race=race["id"])
    await app.advance(3)


async def sit_down(app, bot, race):
    """Makes the bot's game in a race its present one."""
    await bot.send("open", game=(await app.get(f"races/{race['id']}", bot.token))["game"])


async def win_at_the_table(app, person, game):
    """Another device plays all that is left but the last move, which the page makes."""
    page, bot = person
    made = (await bot.send("open", game=game))["game"]["moves"]
    await bot.play(MOVES[made:-1])
    app.clock.advance(100)
    await expect(stat(page, "moves")).to_have_text(str(len(MOVES) - 1))
    await play(page, MOVES[-1:])
    return page.get_by_role("dialog")
