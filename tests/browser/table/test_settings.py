import json

from playwright.async_api import expect

from tests.browser.support import button, card, play, serve_sources, shown, skip, stat
from tests.browser.table.positions import after
from tests.support.data import win


async def test_help_settings_language_rotation_and_reload_keep_the_game(visit, app):
    moves = win()
    page = await visit(phone=True)
    await skip(page, moves[:-2])
    app.clock.advance(3600)
    await skip(page, moves[-2:-1])

    async def unchanged():
        await expect(stat(page, "moves")).to_have_text(str(len(moves) - 1))
        await expect(stat(page, "time")).to_contain_text("1:00:")
        assert await shown(page) == after(moves[:-1])

    await button(page, "Menu").tap()
    await page.get_by_role("link", name="Help").tap()
    await expect(page.get_by_role("heading", name="Klondike rules")).to_be_visible()
    await page.go_back()
    await unchanged()

    await button(page, "Menu").tap()
    await button(page, "Settings").tap()
    await page.get_by_role("switch", name="Show the score").check()
    await page.get_by_role("radio", name="Gaeilge").check()
    await button(page, "Done").tap()
    await expect(button(page, "Cluiche nua")).to_be_visible()
    await unchanged()
    await page.set_viewport_size({"width": 640, "height": 360})
    await unchanged()
    await page.reload()
    await unchanged()
    await expect(page.locator("html")).to_have_attribute("lang", "ga")
    await expect(stat(page, "score")).to_be_visible()

    await button(page, "Cealaigh").tap()
    await expect(stat(page, "moves")).to_have_text(str(len(moves) - 2))
    await play(page, moves[-2:])
    await button(page.get_by_role("dialog", name="Comhghairdeas!"), "Dún").tap()
    await button(page, "Roghchlár").tap()
    await button(page, "English").tap()
    await button(page, "See the result").tap()
    await expect(page.get_by_role("dialog", name="Congratulations!")).to_contain_text("1:00:00")


async def test_the_language_follows_the_browser_unless_the_address_says(visit, app):
    page = await visit(options={"locale": "ga-IE"})
    await expect(card(page, "AS")).to_have_accessible_name("Ás, spéireataí, colún 2")
    await serve_sources(page)
    said = await page.evaluate("""async () => {
        const { loadAllTexts, t } = await import("/source/shell/text.js");
        await loadAllTexts();
        const { formatDate } = await import("/source/shell/format.js");
        const counts = [1, 2, 3, 7, 11].map((count) => t("table.cards", { count }));
        return [...counts, formatDate("2026-09-01")];
    }""")
    assert said == ["1 chárta", "2 chárta", "3 chárta", "7 gcárta", "11 cárta", "1 MFómh 2026"]
    await page.goto(f"{app.url}/help?lang=en")
    await page.get_by_role("link", name="Back to the table").click()
    await expect(button(page, "New game")).to_be_visible()


async def test_unreadable_settings_are_ignored_and_unknown_ones_kept(visit):
    page = await visit(draw="3", theme="plaid", fromALaterRelease=7, sound=True)
    await expect(page.get_by_role("radio", name="Draw 1 card")).to_be_checked()
    await page.get_by_role("radio", name="Draw 3 cards").check()
    stored = json.loads(await page.evaluate("localStorage['foighne.settings']"))
    assert (stored["version"], stored["draw"], stored["fromALaterRelease"]) == (1, 3, 7)
    await play(page, ["AS>f", "s"])


async def test_reduced_motion_stills_the_table(visit):
    page = await visit(speed="normal", options={"reduced_motion": "reduce"})
    await play(page, ["AS>f", "s"])
    assert await page.evaluate("document.getAnimations().length") == 0


async def test_open_settings_follow_another_tab(visit, app):
    page = await visit()
    other = await page.context.new_page()
    await other.goto(f"{app.url}/help")
    for tab in (page, other):
        await button(tab, "Menu").click()
        await button(tab, "Settings").click()
    for role, name in [("switch", "Show the score"), ("radio", "Dark")]:
        await expect(page.get_by_role(role, name=name)).not_to_be_checked()
        await other.get_by_role(role, name=name).check()
        await expect(page.get_by_role(role, name=name)).to_be_checked()


async def test_a_pasted_link_keeps_its_house_rules(visit, app):
    page = await visit()
    await button(page, "Menu").click()
    await button(page, "Play a chosen deal").click()
    await page.get_by_role("textbox").fill(f"{app.url}/deal/7?draw=1&variant=vegas")
    await page.keyboard.press("Enter")
    await expect(page.locator(".mode")).to_contain_text("Vegas")
