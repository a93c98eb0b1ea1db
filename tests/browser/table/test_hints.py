"""What the table makes of the solver's answers, which are scripted here."""

import asyncio

import pytest
from playwright.async_api import expect

from foighne import coach
from foighne.coach import Hint
from foighne.solver import Review
from tests.browser.support import GAME, button, card, play, shown, skip, spoken, stat, until
from tests.browser.table.positions import STUCK_SEED, after
from tests.support.data import win


class ScriptedSolver:
    hint = Hint("winnable", "AS>f", "home")
    reviewed = Review("winnable", "unwinnable", 1, 2, tuple(win()[1:]))

    def __init__(self):
        self.free = asyncio.Event()
        self.free.set()

    async def ask(self, _asker, function, *_):
        await self.free.wait()
        return self.hint if function is coach.hint else self.reviewed


@pytest.fixture
async def app(start_app):
    return await start_app(solver=ScriptedSolver())


async def ask(page):
    await button(page, "Menu").click()
    await button(page, "Can I still win?").click()


async def test_a_newcomer_gets_the_hint_at_once_and_a_sign_for_as_long_as_it_takes(visit, app):
    page = await visit()
    await expect(stat(page, "won")).to_have_text("0")
    await page.clock.install()
    app.solver.free.clear()
    await button(page, "Hint").click()
    banner = page.locator(".banner")
    await expect(banner).to_have_text("Thinking…")
    # Past the time for which a notice stays, and short of the time for giving up on the link.
    await page.clock.fast_forward(6000)
    await expect(banner).to_have_text("Thinking…")
    app.solver.free.set()
    await expect(page.locator(".marked")).to_have_attribute("data-card", "AS")
    await expect(banner).to_contain_text("not on the leaderboards")


async def test_a_hint_warns_a_winner_first_and_is_then_shown_and_spoken(visit, app):
    page = await visit()
    await skip(page, win())
    await expect(stat(page, "won")).to_have_text("1")
    app.seeds.append("1")
    await button(page.get_by_role("dialog"), "New game").click()
    await expect(stat(page, "moves")).to_have_text("0")
    await button(page, "Hint").click()
    await expect(page.get_by_role("dialog")).to_contain_text("comes off the leaderboards")
    await button(page, "Keep playing").click()
    assert await page.evaluate(f"async () => {GAME}.view.ranked")

    await button(page, "Hint").click()
    await button(page, "Show the hint").click()
    await expect(page.locator(".marked")).to_have_attribute("data-card", "AS")
    await expect(page.locator(".aimed")).to_have_attribute("data-pile", "fS")
    assert (await spoken(page))[-1] == "Move the Ace, spades to its foundation: it uncovers a card."

    await card(page, "AS").click()
    await expect(page.locator(".marked, .banner")).to_have_count(0)
    app.solver.hint = Hint("winnable", "7D>4", "reveal", peeked=True)
    await page.keyboard.press("h")
    await expect(page.locator(".marked")).to_have_attribute("data-card", "7D")
    banner = page.locator(".banner")
    await expect(banner).to_contain_text("Move the 7♦\ufe0e onto the 8♠\ufe0e: it uncovers a card.")
    await expect(banner).to_contain_text("used a hidden card")
    app.solver.hint = Hint("winnable", "s", "from_waste", "9C>6")
    await page.keyboard.press("h")
    await expect(banner).to_contain_text(
        "Turn the stock until the 9♣\ufe0e: it can go onto the 10♦"
    )


async def test_can_i_still_win(visit, app):
    page = await visit()
    sign = page.locator(".banner")
    await ask(page)
    await button(page, "Tell me").click()
    await expect(sign).to_have_text("Yes. This game can still be won.")
    await expect(page.locator(".marked")).to_have_count(0)

    await skip(page, ["AS>f", "s", "s", "s"])
    app.solver.hint = Hint("unknown")
    await ask(page)
    await expect(sign).to_contain_text("could not tell")

    app.solver.hint = Hint("unwinnable")
    await ask(page)
    await expect(sign).to_contain_text("There was, 3 moves ago.")
    await button(sign, "Take me back").click()
    await expect(stat(page, "moves")).to_have_text("1")
    assert await shown(page) == after(["AS>f"])

    await skip(page, ["s"])
    app.solver.reviewed = Review("unwinnable", "unwinnable", None, None, ())
    await ask(page)
    await expect(sign).to_contain_text("this deal cannot be won")


async def test_a_dead_end_is_said_once_the_whole_stock_is_seen_and_leads_back_or_to_why(visit, app):
    page = await visit(f"/deal/{STUCK_SEED}?draw=3")
    sign = page.locator(".banner")
    await skip(page, ["s"] * 7)
    await expect(sign).to_have_count(0)
    await play(page, ["s"])
    await expect(sign).to_contain_text("No moves are left")
    offers = ["Take me back", "See where it went wrong"]
    await expect(sign.get_by_role("button")).to_have_text(offers)
    app.solver.hint = Hint("unwinnable")
    await button(sign, "Take me back").click()
    await button(page.get_by_role("dialog"), "Take me back").click()
    await expect(stat(page, "moves")).to_have_text("1")
    await expect(sign.filter(has_text="Back 7 moves")).to_be_visible()

    await skip(page, ["s"] * 7)
    game = await page.evaluate(f"async () => {GAME}.view.id")
    await button(sign, offers[1]).click()
    await button(page.get_by_role("dialog"), offers[1]).click()
    await page.wait_for_url(f"**/replay/{game}*")
    assert (await app.get(f"games/{game}"))["status"] == "abandoned"


async def test_a_practice_win_with_help_says_why_it_is_off_its_board(visit):
    page = await visit()
    await expect(stat(page, "won")).to_have_text("0")
    await button(page, "Hint").click()
    await page.locator(".marked").wait_for()
    await skip(page, win())
    await expect(page.get_by_role("dialog")).to_contain_text("because you had help")
    await button(page, "Deal details").click()
    await expect(page.locator(".facts")).to_contain_text("because you had help")
    await page.goto(page.url.split("/deal")[0].rstrip("/") + "/stats")
    await expect(page.locator(".why")).to_contain_text("because you had help")


async def test_with_no_server_a_hint_is_a_suggestion_and_asks_for_nothing(visit, app):
    page = await visit()
    await app.stop()
    await until(page, "(await import('/static/inspect.js')).client.connection === 'away'")
    await button(page, "Hint").click()
    await expect(page.locator(".marked")).to_have_attribute("data-card", "AS")
    await expect(page.locator(".banner", has_text="its foundation")).to_contain_text("may not win")
    await expect(page.get_by_role("dialog")).to_have_count(0)
