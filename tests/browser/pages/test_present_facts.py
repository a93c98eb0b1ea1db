"""What the page says follows the facts, whoever changed them."""

import re

from playwright.async_api import expect

from tests.browser.pages.club import ADMIN, download, figure, radio, winner
from tests.browser.support import GAME, button, rules_loaded, stat
from tests.browser.table.positions import until_finish
from tests.support.servers import ADMIN_TOKEN


async def test_the_table_of_a_hidden_player_with_two_tabs(app, visit):
    bot = await winner(app, "Aoife")
    await app.request("PATCH", f"admin/players/{bot.id}", ADMIN_TOKEN, json={"hidden": True})
    await bot.new(seed="2")
    await bot.play(["s"])
    await bot.new(seed="2")
    page = await visit("/", bot)
    await rules_loaded(page)

    # As a quick second press of Undo does, before the first has been answered.
    await page.evaluate(f"async () => {GAME}.undo()")
    await expect(page.locator(".messages")).to_contain_text("Nothing to undo.")

    other = await page.context.new_page()
    await other.goto(app.url)
    await button(page, "Options").click()
    await radio(other, re.compile("Draw 1")).check()
    await expect(radio(page.get_by_role("dialog"), "Draw 1 card")).to_be_checked()
    await page.keyboard.press("Escape")
    await expect(radio(page, re.compile("Draw 1"))).to_be_checked()
    await other.close()

    moves = until_finish("2")
    await bot.play(moves)
    await expect(stat(page, "moves")).to_have_text(str(len(moves)))
    app.clock.advance(50)
    await button(page, "New game").click()
    await button(page.get_by_role("dialog", name="Finish this game first?"), "Auto-finish").click()
    result = page.locator("dialog.win")
    await expect(result).to_contain_text("does not count for your Best time")
    await expect(result).to_contain_text("the host has hidden you")
    assert (await app.get("me/stats", bot.token))["draw3"]["won"] == 2

    await page.goto(f"{app.url}/leaderboard")
    await expect(page.locator("main")).to_contain_text("the host has hidden you")
    await page.goto(f"{app.url}/account")
    await expect(page.get_by_text("the host has hidden you")).to_be_visible()
    for _ in ("off", "on"):
        async with page.expect_response("**/leaderboards/*"):
            await page.get_by_text("Show me on the leaderboards").click()
    await expect(page.get_by_text("You are off the leaderboards.").first).to_be_visible()

    name = page.get_by_label("The name that others will see")
    await name.fill("Úna")
    async with page.expect_response("**/me"):
        await name.press("Enter")
    await page.get_by_role("link", name="Statistics").click()
    await expect(page.locator(".page-head bdi")).to_have_text("Úna")


async def test_the_daily_page_and_a_voided_replay(app, visit):
    await app.stock_winnable("1")
    bot = await winner(app, "Aoife")
    voided = bot.game["id"]
    await app.request("POST", f"admin/results/{voided}/void", ADMIN_TOKEN)
    await bot.new(kind="daily")
    await bot.play(["s"])
    await bot.act("resign")
    await bot.new(kind="daily")
    await app.finish_game(bot)

    page = await visit("/daily", bot)
    deal = page.locator(".daily-deal").last
    await expect(deal).to_contain_text("You won in 1:40")
    await expect(deal.get_by_label("Share your result")).to_have_value(re.compile("another try"))
    await expect(figure(deal, "Winners today")).to_have_text("1")
    await expect(deal).to_contain_text("Nobody is on this board.")
    await expect(page.get_by_role("button", name="cards: won on another try")).to_be_visible()

    await page.goto(f"{app.url}/replay/{voided}")
    await expect(page.get_by_role("heading", name="Voided")).to_be_visible()
    await expect(page.locator("main")).to_contain_text("the host voided this win")


async def test_days_are_the_servers_and_typed_dates_hold(app, visit):
    app.clock.advance_to("2026-03-20T23:30:00Z")
    bot = await winner(app, "Aoife")
    page = await visit("/help", bot)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Europe/Paris"})

    await page.goto(f"{app.url}/stats")
    await expect(page.locator(".plot").last).to_contain_text("20 Mar 2026")
    await expect(page.locator("main")).to_contain_text("The day follows the time zone UTC.")

    await page.goto(app.url + ADMIN)
    await expect(page.locator("main")).to_contain_text("Last played 20 Mar 2026")
    await page.get_by_label("From", exact=True).fill("2026-03-19")
    await page.get_by_label("To", exact=True).fill("2026-03-20")
    name, _ = await download(page, button(page, "By day: download as CSV"))
    assert name == "foighne-days-2026-03-19-2026-03-20.csv"
    await radio(page, "Results").check()
    await expect(page.get_by_label("From", exact=True)).to_have_value("2026-03-19")
    await expect(page.locator("main")).to_contain_text("20 Mar 2026, 23:31")
