from playwright.async_api import expect

from tests.browser.support import button, drag, pile, rules_loaded, saved, skip, stat
from tests.browser.table.positions import until_finish


async def test_a_right_click_sends_safe_cards_home_then_vegas_is_dealt(visit):
    page = await visit("/deal/5?draw=3", phone=True)
    await rules_loaded(page)
    await pile(page, "fC").click(button="right", force=True)
    await expect(stat(page, "moves")).to_have_text("2")
    await saved(page)
    await page.reload()
    await expect(stat(page, "moves")).to_have_text("2")
    await button(page, "Undo").click()
    await expect(stat(page, "moves")).to_have_text("0")

    await button(page, "Options").click()
    await page.get_by_role("radio", name="Vegas").check(force=True)
    await expect(page.locator(".levels small")).to_contain_text("goes back to Standard")
    await button(page, "Deal now").click()
    await page.locator("dialog .primary, dialog .danger").last.click()
    await expect(stat(page, "score")).to_have_text("-52")
    await expect(stat(page, "balance")).to_have_text("0")
    await expect(pile(page, "stock")).to_have_attribute("data-passes", "Last pass")


async def test_a_link_keeps_its_house_rules_and_the_statistics_show_them(visit, app):
    page = await visit("/deal/1?draw=3&variant=one_pass")
    await expect(pile(page, "stock")).to_have_attribute("data-passes", "Last pass")
    await pile(page, "stock").click()
    await saved(page)
    await button(page, "New game").click()
    await page.locator("dialog .primary, dialog .danger").last.click()
    await expect(stat(page, "moves")).to_have_text("0")
    await page.goto(f"{app.url}/stats")
    by_rules = page.get_by_role("table", name="Draw 3 cards: House rules")
    await expect(by_rules.get_by_role("row", name="One pass 1 0")).to_be_visible()


async def test_safe_cards_go_home_and_the_game_finishes_by_itself(visit):
    page = await visit("/deal/5?draw=3", autoHome=True)
    await rules_loaded(page)
    await pile(page, "stock").click()
    await expect(stat(page, "moves")).to_have_text("3")
    await button(page, "Undo").click()
    await expect(stat(page, "moves")).to_have_text("0")

    page = await visit("/deal/2?draw=3", autoFinish=True)
    await rules_loaded(page)
    *opening, last = until_finish("2")
    await skip(page, opening)
    await drag(page, last)
    await expect(page.get_by_role("dialog", name="Congratulations!")).to_be_visible()
