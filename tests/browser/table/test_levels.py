"""Graded deals at the table."""

from playwright.async_api import expect

from tests.browser.support import GAME, button, pile, until
from tests.support.workers import WorkersInThreads


async def test_a_first_game_is_easy_and_a_chosen_level_is_waited_for(visit, app):
    # Workers that are never asked to fill the pool, as while they compile.
    app.solver = WorkersInThreads()
    await app.restart()
    await app.stock_winnable("1", 1, "easy")
    page = await visit("/")
    await expect(page.locator(".mode")).to_contain_text("Easy")

    await button(page, "Options").click()
    await page.get_by_role("radio", name="Hard", exact=True).check()
    await expect(page.get_by_role("switch", name="Winnable")).to_be_checked()
    await button(page, "Deal now").click()
    waiting = page.locator(".banner", has_text="Deals are being prepared")
    await expect(waiting).to_be_visible()
    await pile(page, "stock").click()
    await expect(waiting).to_have_count(0)

    await page.reload()
    await button(page, "New game").click()
    await button(page, "Start a new game").click()
    await expect(waiting).to_be_visible()
    await app.stock_winnable("2", 1, "hard")
    await until(page, f"{GAME}.view.level === 'hard'")
    await expect(waiting).to_have_count(0)

    await page.goto(f"{app.url}/stats")
    levels = page.get_by_role("table", name="Draw 1 card: By level")
    await expect(levels.get_by_role("row", name="Easy 1 0 0%")).to_be_visible()
    await expect(page.locator(".data-table")).to_contain_text("Easy")
