"""A newcomer's first game, and the way from the table to the rest."""

from playwright.async_api import expect

from foighne_server.web.caller import COOKIE
from tests.browser.support import GAME, button, card, play, rules_loaded, skip, spoken, until
from tests.support.data import win

NEWCOMER = {"prompts": True, "viewport": {"width": 320, "height": 568}}
SUGGESTION = f"async () => {GAME}.suggest()"
COVERED = """() => {
    const sign = document.querySelector("[data-banner=prompt]").getBoundingClientRect();
    return [...document.querySelectorAll(".card .art")]
        .map((art) => art.getBoundingClientRect())
        .filter((card) => card.bottom > sign.top && card.top < sign.bottom)
        .filter((card) => card.right > sign.left && card.left < sign.right).length;
}"""


def prompt(page):
    return page.locator('[data-banner="prompt"]')


async def test_each_prompt_comes_at_its_moment_is_spoken_and_never_returns(visit):
    page = await visit(phone=True, options=NEWCOMER)
    await expect(prompt(page)).to_contain_text("Tap the A♠")
    await expect(page.locator(".marked")).to_have_attribute("data-card", "AS")
    assert (await spoken(page))[-1].startswith("Tap the Ace, spades to send it home.")
    await until(page, f"({COVERED})() === 0")

    await card(page, "AS").tap()
    await expect(prompt(page)).to_contain_text("red on black")
    await until(page, f"({COVERED})() === 0")

    # Back at the deal both would fit again, yet after a reload the next is the stock's.
    await button(page, "Undo").tap()
    await expect(prompt(page)).to_have_count(0)
    await page.reload()
    await rules_loaded(page)
    assert await page.evaluate("localStorage['foighne.prompts']") == "home build"
    while (move := (await page.evaluate(SUGGESTION))[0]) != "s":
        await skip(page, [move])
    await expect(prompt(page)).to_contain_text("Tap the stock")
    await play(page, ["s"])
    await expect(prompt(page).filter(has_text="stock")).to_have_count(0)


async def test_a_returning_player_is_not_taught_and_sees_their_streak(visit, app):
    await app.stock_winnable("1")
    bot = await app.bot(name="Aoife")
    await bot.new(kind="daily", draw=3)
    await bot.play(win()[:1])
    app.clock.advance(100)
    await bot.play(win()[1:])
    cookie = {"name": COOKIE, "value": bot.token, "domain": "127.0.0.1", "path": "/"}
    state = {"cookies": [cookie], "origins": []}
    page = await visit(options={"prompts": True, "storage_state": state})

    shortcuts = page.locator(".shortcuts").get_by_role("link")
    await expect(shortcuts).to_have_text(
        ["Daily deal Won today · 1 day in a row", "Duel", "Race", "Leaderboard", "Aoife"]
    )
    await until(page, "localStorage['foighne.prompts']?.split(' ').length === 4")
    await expect(prompt(page)).to_have_count(0)
    await shortcuts.first.click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Daily deal")
