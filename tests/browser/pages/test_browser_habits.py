"""Double clicks, keyboard layouts, Back, pasted links and forced dark mode."""

from playwright.async_api import expect

from tests.browser.finger import Finger
from tests.browser.pages.club import ADMIN, link, lose, names, radio, winner
from tests.browser.support import button, centre, choose_settings, play, rules_loaded, saved, stat
from tests.support.records import add_players, add_result, names_on


async def press_in_russian(page, key, code, **modifiers):
    event = {"key": key, "code": code, "bubbles": True, **modifiers}
    await page.evaluate(
        "(e) => document.body.dispatchEvent(new KeyboardEvent('keydown', e))", event
    )


async def test_a_double_click_releases_one_win_and_that_can_be_undone(app, visit):
    for name in ("Aoife", "Brian"):
        await winner(app, name, seconds=2)
    page = await visit(ADMIN.replace("#", "?view=results&show=held#"))
    await page.locator("td button").first.hover()
    await page.mouse.down()
    await page.mouse.up()
    await expect(names(page)).to_have_text(["Aoife"])
    await page.locator("td button").first.hover()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await radio(page, "All").click()
    await expect(names(page)).to_have_count(2)
    assert await names_on(app) == ["Brian"]
    await page.get_by_role("button", name="Hold: Brian").click()
    await expect(page.get_by_role("button", name="Release")).to_have_count(2)
    assert await names_on(app) == []


async def test_at_the_table_only_repeats_that_are_meant_count(app, new_context):
    context = await new_context(service_workers="block", has_touch=True, double_taps=True)
    await choose_settings(context, speed="off")
    page = await context.new_page()
    await page.goto(f"{app.url}/deal/1?draw=1")
    await rules_loaded(page)
    finger = Finger(await context.new_cdp_session(page))

    async def tap(selector, times=1, again=False):
        x, y = await centre(page, selector)
        for n in range(times):
            await finger.tap({"x": x, "y": y}, again=again or n > 0)

    await play(page, ["s"])
    for selector, times, moves in [('[data-pile="stock"]', 3, 4), ("#undo", 3, 1), ("#redo", 2, 3)]:
        await tap(selector, times)
        await expect(stat(page, "moves")).to_have_text(str(moves))

    # The first tap closes the menu, and the second finds the stock where the backdrop was.
    await button(page, "Menu").click()
    await page.locator("dialog").wait_for()
    await tap('[data-pile="stock"]')
    await expect(page.locator("dialog")).to_have_count(0)
    await tap('[data-pile="stock"]', again=True)
    await saved(page)
    await expect(stat(page, "moves")).to_have_text("3")

    await press_in_russian(page, "я", "KeyZ", ctrlKey=True)
    await expect(stat(page, "moves")).to_have_text("2")
    await press_in_russian(page, "ы", "KeyS")
    await expect(stat(page, "moves")).to_have_text("3")


async def test_back_a_pasted_link_and_a_reload_lose_nothing(app, visit):
    for n, player in enumerate(await add_players(app, *(f"P{n}" for n in range(26)))):
        await add_result(app, player, 100 + n)
    game = await lose(app, await app.bot())
    page = await visit("/leaderboard?draw=3&period=all&lang=en")
    for path in (page.url, app.url + ADMIN.replace("#", "?view=results#")):
        await page.goto(path)
        await button(page, "Next").click()
        await expect(page.locator(".pager")).to_contain_text("Page 2")
        second_page = await names(page).all_text_contents()
        await page.locator('tbody a[href^="/replay"]').first.click()
        await expect(page.locator(".pager")).to_have_count(0)
        await page.go_back()
        await expect(names(page)).to_have_text(second_page)
        await radio(page, "Draw 1 card").click()
        await radio(page, "Draw 3 cards").click()
        await expect(page.locator(".pager")).to_contain_text("Page 1")

    await link(page, "Leaderboard").click()
    for pasted, query in [("/deal/7?draw=1", "7&draw=1"), (f"/replay/{game}", "10&draw=3")]:
        await page.locator(".short-form input").fill(app.url + pasted)
        await button(page, "Show").click()
        await expect(page).to_have_url(f"{app.url}/leaderboard?seed={query}")
        await expect(page.locator("main code")).to_have_text(query.split("&")[0])

    await page.goto(f"{app.url}/help?lang=en")
    await button(page, "Menu").click()
    await button(page, "Settings").click()
    await radio(page, "Gaeilge").click()
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("lang", "ga")


async def test_forced_dark_mode_changes_neither_a_page_nor_a_dialog(app, visit):
    page = await visit(f"/replay/{await lose(app, await app.bot())}", theme="light", width=700)
    await page.locator("[data-card]").first.wait_for()
    await button(page, "Menu").click()
    await page.locator("dialog").wait_for()
    await page.mouse.move(0, 0)
    devtools = await page.context.new_cdp_session(page)

    async def paper_colours():
        """One pixel each of the page's margin and the dialog's, as they are drawn."""
        spots = [{"x": x, "y": 400, "width": 1, "height": 1} for x in (4, 694)]
        return [await page.screenshot(clip=spot) for spot in spots]

    # As in a browser's own dark mode. While it prefers light, Chromium lets no page opt out.
    await page.emulate_media(color_scheme="dark")
    before = await paper_colours()
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert await paper_colours() == before
