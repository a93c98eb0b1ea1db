from playwright.async_api import expect

from tests.browser.support import button, pile, rules_loaded, saved, stat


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
    await button(page, "Deal now").click()
    await page.locator("dialog .primary, dialog .danger").last.click()
    await expect(stat(page, "score")).to_have_text("-52")
    await expect(stat(page, "balance")).to_have_text("0")
    await expect(pile(page, "stock")).to_have_attribute("data-passes", "↻0")
