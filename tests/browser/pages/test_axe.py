"""axe's WCAG 2.2 AA rules on each of these pages and dialogs, none of which may scroll sideways."""

import pytest
from playwright.async_api import expect

from tests.browser.pages.club import ADMIN, MARKUP, lose, run_race, winner
from tests.browser.support import axe, button, topic, until

SETTLED = "document.querySelector(argument) && !document.querySelector('[aria-busy]')"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


@pytest.mark.parametrize(
    ("language", "theme", "width"),
    [("en", "dark", 1920), ("ga", "light", 320)],
)
async def test_axe_finds_nothing(app, visit, language, theme, width):
    bot = await winner(app, "W" * 32)
    await run_race(app, await winner(app, MARKUP, seconds=2), bot)
    lost = await lose(app, bot)
    page = await visit("/admin", bot, width=width, language=language, theme=theme)
    account, admin = topic(language, "account"), topic(language, "admin")

    async def check(ready):
        await page.locator(ready).first.wait_for(timeout=120_000)
        await until(page, SETTLED, ready)
        assert await axe(page) == [], (page.url, ready)
        assert await page.evaluate(OVERFLOW) <= 0, (page.url, ready)

    async def go(path, ready):
        await page.evaluate(
            "async (path) => (await import('/static/inspect.js')).navigate(path)", path
        )
        await check(ready)

    async def check_dialog(opener, depth=1):
        await page.get_by_role("button", name=opener).first.click()
        await expect(page.locator("dialog")).to_have_count(depth)
        await check("dialog")

    async def close_dialog(opener, depth=1):
        await check_dialog(opener, depth)
        await page.keyboard.press("Escape")
        await expect(page.locator("dialog")).to_have_count(depth - 1)

    await check(".sign-in")
    await go(ADMIN, ".plot")
    await check_dialog(admin["manage"])
    await close_dialog(admin["delete"], depth=2)
    await go("/admin?view=players", ".data-table")
    await go("/admin?view=results", ".data-table")
    await close_dialog(admin["void"])
    await go("/admin?view=races", ".data-table")
    await go("/leaderboard", ".board table")
    await go("/leaderboard?seed=" + "w" * 64, ".nothing")
    await go("/leaderboard?seed=a/b", ".with-action")
    await go(f"/replay/{lost}?move=2", ".review .chances")
    await go("/stats", ".plot")
    await go("/account", ".identity")
    await page.get_by_label(account["use.label"], exact=True).fill("a code")
    for opener in ["use.go", "signOut", "erase", "code.make"]:
        await close_dialog(account[opener])
    await expect(button(page, account["code.renew"])).to_be_visible()
    await close_dialog(account["code.renew"])
