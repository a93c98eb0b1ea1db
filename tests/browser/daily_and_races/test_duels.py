from playwright.async_api import expect

from tests.browser.daily_and_races.steps import MOVES, from_menu, go, hears, win_at_the_table
from tests.browser.pages.club import ADMIN
from tests.browser.support import axe, button, play, stat
from tests.server.duels.steps import rating_of


async def dealt(page, before=None):
    """Waits for a new duel's table, and gives its game."""
    await page.wait_for_url(lambda url: "/duel?game=" in url and not url.endswith(f"={before}"))
    await expect(page.locator('[data-banner="duel"]')).to_contain_text("(bot), rated")
    await expect(stat(page, "moves")).to_have_text("0")
    return page.url.rpartition("=")[2]


async def test_a_lone_player_plays_three_duels_in_a_row_and_gets_a_rating(app, arrive):
    await app.stock_winnable("1")
    page, bot = person = await arrive("Aoife", "/help", viewport={"width": 390, "height": 750})
    await page.get_by_role("button", name="Menu").click()
    await page.get_by_role("dialog").get_by_role("link", name="Duel").click()
    await button(page.get_by_role("region", name="Draw 3 cards"), "Start a duel").click()
    first = await dealt(page)
    await expect(page.locator("#hint")).to_be_hidden()
    await play(page, MOVES[:2])
    await page.keyboard.press("l")
    await hears(page, "(bot), recorded")
    result = await win_at_the_table(app, person, first)
    await expect(result.get_by_role("heading")).to_have_text("You won the duel")
    value = (await rating_of(app, bot))["value"]
    await expect(result.locator(".headline")).to_have_text(f"Your rating {value} +{value - 1500}")
    assert await axe(page) == []

    # The pool is empty now, and this server has no solver.
    await button(result, "Next duel").click()
    second = await dealt(page, first)
    await play(page, ["s"])
    await from_menu(page, "End the duel")
    await expect(result).to_contain_text("so you lose the duel")
    await button(result, "End the duel").click()
    await expect(result.get_by_role("heading")).to_have_text("You lost the duel")

    await button(result, "Next duel").click()
    await dealt(page, second)
    await play(page, ["s"])
    await expect(page.locator('[data-banner="duel"]')).to_be_hidden()
    await bot.pushed("state", lambda game: game["id"] in page.url and game["seq"] == 1)
    await app.advance(30 * 60)
    await expect(result).to_contain_text("Time ran out")

    value = (await rating_of(app, bot))["value"]
    await go(page, "/duel")
    await expect(page.get_by_text("after 3 duels")).to_have_text(
        f"Rating {value} provisional, after 3 duels"
    )
    assert await axe(page) == []
    await go(page, "/stats?draw=3")
    await expect(page.get_by_role("img", name=f"latest {value}")).to_be_visible()

    await page.goto(app.url + ADMIN.replace("#", "?view=results#"))
    await page.get_by_role("button", name="Void: Aoife").first.click()
    await expect(result.get_by_role("heading")).to_have_text("Void this duel?")
    await button(result, "Void").click()
    await hears(page, "Voided: the duel of Aoife.")
