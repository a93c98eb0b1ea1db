"""What a player is shown when the connection, the cookie or a reply is lost."""

import pytest
from playwright.async_api import expect

from tests.browser.daily_and_races.steps import begin, make_race
from tests.browser.support import button, choose_settings, pile, rules_loaded, skip, stat
from tests.support.data import win

PLAY = """async (moves) => {
  const { game } = (await import("/static/inspect.js")).client;
  for (const move of moves) game.move(move);
}"""


@pytest.fixture
async def page(profile):
    await choose_settings(profile, speed="off")
    return await profile.new_page()


def sign(page):
    return page.locator('[data-banner="connection"]')


async def from_menu(page, role, name):
    await button(page, "Menu").click()
    await page.get_by_role("dialog").get_by_role(role, name=name).click()


async def test_the_game_outlasts_a_page_that_cannot_load_and_is_won_in_an_outage(app, wire, page):
    await page.goto(f"{wire.url}/deal/1?draw=3")
    await rules_loaded(page)
    await skip(page, win()[:5])
    await button(page, "Menu").click()
    await button(page, "Close").click()
    wire.unplug()
    await expect(sign(page)).to_contain_text("your moves will be saved")
    for number, (role, name) in enumerate([("link", "Help"), ("button", "Gaeilge")], 5):
        await from_menu(page, role, name)
        await expect(page.locator('[data-banner="notice"]')).to_contain_text("cannot be loaded")
        await page.evaluate(PLAY, [win()[number]])
        await expect(stat(page, "moves")).to_have_text(str(number + 1))
    assert "/help" not in page.url

    await page.evaluate(PLAY, win()[7:])
    await expect(sign(page)).to_contain_text("You have won! The game will be saved")
    shown = await stat(page, "time").text_content()
    app.clock.advance(600)
    wire.plug_in()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(stat(page, "best")).to_have_text(shown)


async def test_a_racer_whose_link_hangs_is_stopped_and_told_what_did_not_count(app, wire, page):
    host, racer = await app.bot(name="Host"), await app.bot(name="Aoife")
    race = await make_race(app, host, racer)
    await page.context.add_cookies([{"name": "foighne", "value": racer.token, "url": wire.url}])
    await page.goto(f"{wire.url}/race/{race['code']}")
    await expect(page.locator(".race-people")).to_contain_text("Aoife")
    await begin(app, host, race)
    await pile(page, "stock").click()
    await expect(stat(page, "moves")).to_have_text("1")
    await page.evaluate(
        """async () => {
          const { loadDeferred } = await import("/static/inspect.js");
          await Promise.all([loadDeferred(), import("/static/vendor/micropython.mjs")]);
        }"""
    )
    wire.mute("up", "down")
    await pile(page, "stock").click()
    await expect(sign(page)).to_contain_text("the clock runs on")
    wire.unplug()
    await pile(page, "stock").click()
    await expect(page.locator('[data-banner="notice"]')).to_contain_text("That move was not made")
    await host.race("end", race=race["id"])
    wire.plug_in()
    await expect(page.get_by_role("dialog", name="Your last move did not count")).to_be_visible()


async def test_a_recovery_code_outlasts_lost_replies_and_an_erasure_is_told(app, page):
    async def works(code):
        return (await app.request("POST", "players/recover", json={"code": code})).status == 200

    async def lose_the_reply(route):
        await route.fetch()
        await route.abort()

    player = await app.player("Aoife")
    await page.context.add_cookies([{"name": "foighne", "value": player["token"], "url": app.url}])
    await page.goto(f"{app.url}/account")
    await expect(button(page, "Make a code")).to_be_visible()
    old = (await app.request("POST", "me/recovery-code", player["token"])).body["code"]
    dialog = page.get_by_role("dialog")
    await page.route("**/me/recovery-code/draft", lose_the_reply, times=1)
    await button(page, "Make a code").click()
    await button(dialog, "Make a new code").click()
    await expect(page.locator("main")).to_contain_text("cannot be reached")
    assert await works(old)

    await page.route("**/me/recovery-code", lose_the_reply, times=1)
    await button(page, "Make a new code").click()
    await button(dialog, "Make a new code").click()
    await expect(dialog).to_contain_text("Keep any older code")
    await button(dialog, "Try again").click()
    await expect(dialog).to_contain_text("This code now works")
    assert await works(await dialog.get_by_role("textbox").input_value())
    await button(dialog, "Done").click()

    await app.request("DELETE", "me", player["token"])
    await expect(dialog).to_contain_text("Aoife was erased, or signed out")


async def test_a_browser_that_blocks_cookies_and_storage_is_told_what_it_needs(app, page):
    await page.add_init_script(
        """Object.defineProperty(navigator, "cookieEnabled", { value: false });
        Object.defineProperty(window, "localStorage", { get() { throw new DOMException(); } });"""
    )
    await page.goto(app.url)
    await expect(page.locator("main")).to_contain_text("Allow cookies for this site")
    assert await page.context.cookies() == []


async def test_a_new_game_on_a_hung_link_shows_that_it_is_waiting(wire, page):
    await page.goto(f"{wire.url}/deal/1?draw=3")
    await rules_loaded(page)
    await button(page, "Menu").click()
    await button(page, "Close").click()
    wire.mute("up", "down")
    await button(page, "New game").click()
    waiting = page.locator('[data-banner="dealing"]')
    await expect(waiting).to_have_text("Dealing…")
    wire.unplug()
    await expect(waiting).to_have_count(0)
