"""Every view and dialog: in English on a light desktop, and in Irish on a dark, narrow phone."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.daily_and_races.steps import (
    MOVES,
    SEED,
    begin,
    from_menu,
    go,
    make_race,
    sit_down,
)
from tests.browser.support import axe, button, until

SCREENS = [
    {"locale": "en-IE", "color_scheme": "light", "viewport": {"width": 1280, "height": 720}},
    {"locale": "ga-IE", "color_scheme": "dark", "viewport": {"width": 320, "height": 568}},
]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdo"

LABEL = """async (key) => {
    const { loadAllTexts, t } = await import("/static/inspect.js");
    await loadAllTexts();
    return t(key, { name: "Tadhg" });
}"""


class Devices:
    """One player's two devices, which are led through the same views."""

    def __init__(self, pages):
        self.pages = pages
        self.faults = {}

    async def each(self, step):
        await asyncio.gather(*map(step, self.pages))

    async def go(self, path):
        await self.each(lambda page: go(page, path))

    async def check(self, selector):
        await self.each(lambda page: self._check(page, selector))

    async def check_dialog(self, key, *, menu=False):
        """Opens it by the button with this text, and closes it again."""

        async def visit(page):
            label = await page.evaluate(LABEL, key)
            await (from_menu(page, label) if menu else button(page, label).first.click())
            await self._check(page, "dialog[open]:not(.menu)", key)
            await page.keyboard.press("Escape")
            await expect(page.locator("dialog")).to_have_count(0)

        await self.each(visit)

    async def _check(self, page, selector, name=None):
        await page.locator(selector).first.wait_for()
        await until(page, "!document.querySelector('[aria-busy]')")
        faults = await axe(page)
        if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append("wider than the window")
        if faults:
            self.faults[name or selector, page.viewport_size["width"]] = faults


@pytest.fixture
async def player(app):
    bot = await app.bot(name=LONG_NAME)
    await bot.new()
    await bot.play(["s"])
    await bot.act("resign")
    return bot


@pytest.fixture
async def devices(arrive, player):
    people = await asyncio.gather(
        *(arrive(player, "/race", score=True, **screen) for screen in SCREENS)
    )
    return Devices([person.page for person in people])


async def test_a_race_before_its_start(app, player, devices):
    await devices.check(".race-landing")
    await devices.check_dialog("race.notMe")
    await devices.go("/race/ZZZZZZ")
    await devices.check(".race-notice")
    rival = await app.bot(name="Tadhg")
    race = await make_race(app, rival)
    await devices.go(f"/race/{race['id']}")
    await devices.check(".race-join")

    race = await player.race("create", draw=3)
    await rival.race("join", race=race["id"])
    await rival.race("away", race=race["id"])
    await devices.go(f"/race/{race['id']}")
    await devices.check(".race-start:visible select")
    for key in ("race.rename", "race.remove.named", "race.callOff", "race.leave"):
        await devices.check_dialog(key)
    await player.race("start", race=race["id"])
    await devices.check(".race-countdown")
    assert devices.faults == {}


async def test_a_race_from_its_start(app, player, devices):
    rival = await app.bot(name="Tadhg")
    race = await make_race(app, player, rival, await app.bot())
    await begin(app, player, race)
    await devices.go(f"/race/{race['id']}")
    await sit_down(app, rival, race)
    await app.finish_game(rival)
    await devices.check('.play:has([data-status="won"])')
    for key in ("race.standings", "race.giveUp", "race.remove", "race.end"):
        await devices.check_dialog(key, menu=True)
    await sit_down(app, player, race)
    await app.finish_game(player)
    await devices.check("dialog .race-result")
    await devices.each(lambda page: page.locator("dialog .primary").click())
    await devices.check(".race-watch")
    await player.race("end", race=race["id"])
    await devices.check(".race-standings")
    again = await player.race("rematch", race=race["id"])
    await player.race("end", race=again["id"])
    await devices.check(".race-notice .race-again")
    assert devices.faults == {}


async def test_the_daily_deal(app, player, devices):
    await app.stock_winnable(SEED)
    game = await player.new(kind="daily")
    await player.play(MOVES[:-1])
    await devices.go(f"/daily?game={game['id']}")
    await devices.check(".daily-side")
    await devices.check_dialog("game.resign", menu=True)
    app.clock.advance(100)
    await player.play(MOVES[-1:])
    await devices.check("dialog .daily-share input")

    await app.stock_winnable(SEED, 1)
    await player.new(1, kind="daily")
    await player.play(["s"])
    await app.advance(24 * 3600)
    await app.stock_winnable("2")
    await player.new(kind="daily")
    await app.finish_game(player, "2")
    await devices.go("/daily")
    await devices.check(".daily-share input")
    await devices.check_dialog("daily.play")
    await devices.each(lambda page: page.locator(".daily-calendar td button").first.click())
    await devices.check(".daily-day")
    assert devices.faults == {}
