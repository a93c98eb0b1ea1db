import re

from playwright.async_api import expect

from tests.browser.pages.club import figure, link, lose, radio, winner
from tests.browser.support import button, serve_sources


async def test_figures_plots_and_history(app, visit):
    bot = await winner(app, "Aoife", 200)
    await app.win_ranked(bot, "2", seconds=100)
    app.clock.advance(2 * 24 * 3600)
    for _ in range(7):
        lost = await lose(app, bot)
    await bot.new(3, seed="3")
    await app.finish_game(bot, "3", seconds=300)
    await bot.new(1)
    await bot.play(["s"])
    page = await visit("/stats", bot)

    mode = page.locator(".mode", has_text="Draw 3 cards")
    await expect(mode.locator(".rate b")).to_have_text("30%")
    for label, value in [("Played", "10"), ("Won", "3"), ("Streak", "1"), ("Best streak", "2")]:
        await expect(figure(mode, label)).to_have_text(value)
    await expect(figure(mode, "Best time")).to_contain_text("1:40")
    results, times = page.locator(".plot").first, page.locator(".plot").last
    await expect(results.get_by_role("img")).to_have_accessible_name(
        "Results by day. From 6 Mar 2026 to 19 Mar 2026. Played: 10. Won: 3."
    )
    await results.get_by_text("Show the figures").click()
    await expect(results.locator("tbody tr:nth-last-child(-n+3) td")).to_have_text(list("220081"))
    await expect(times.get_by_role("img")).to_have_accessible_name(
        re.compile("Wins: 3. Fastest: 1 minute, 40 seconds. Slowest: 5 minutes")
    )
    await radio(page, "Draw 1 card").check()
    await expect(page.get_by_text("Nothing to plot yet")).to_be_visible()

    rows = page.locator(".data-table tbody tr")
    await expect(rows).to_have_count(10)
    await expect(link(rows.nth(0), "Carry on")).to_have_attribute("href", "/")
    await expect(link(rows.nth(0), "Replay")).to_have_count(0)
    await expect(rows.nth(1)).to_contain_text("Practice: a chosen deal")
    await expect(link(rows.nth(2), "Replay")).to_have_attribute("href", f"/replay/{lost}")
    await expect(link(rows.nth(2), "Play again")).to_have_attribute("href", "/deal/10?draw=3")
    await button(page, "Next").click()
    await expect(rows).to_have_text([re.compile("Won.*3:20")])
    await button(page, "Previous").click()
    await expect(rows).to_have_count(10)


async def test_a_new_guest_has_nothing_yet(visit):
    page = await visit("/stats")
    await expect(page.get_by_text("No games yet")).to_be_visible()
    await expect(page.locator(".rate b")).to_have_text(["\N{EN DASH}"] * 2)


async def test_with_no_server_the_last_figures_are_shown_until_it_is_back(app, visit):
    page = await visit("/stats", await winner(app, "Aoife"))
    await expect(figure(page, "Won")).to_have_text(["0", "1"])
    await expect(page.locator(".plot")).to_have_count(2)
    await app.stop()
    await link(page, "Statistics").click()
    await expect(figure(page, "Won")).to_have_text(["0", "1"])
    await expect(page.get_by_text("as they were last heard")).to_be_visible()
    await expect(button(page, "Try again")).to_have_count(2)
    await app.start()
    await expect(page.locator(".data-table tbody tr")).to_have_count(1)
    await expect(page.get_by_text("as they were last heard")).to_have_count(0)


async def test_an_axis_ends_on_a_round_mark(visit):
    page = await visit("/stats")
    await serve_sources(page)
    marks = await page.evaluate(
        """async () => {
            const { ticksTo } = await import("/source/pages/parts/plot.js");
            return [[0], [7], [1e6], [100, [15, 30]], [130, [30]]].map((ask) => ticksTo(...ask));
        }"""
    )
    assert marks == [
        [0, 1],
        [0, 2, 4, 6, 8],
        [0, 500_000, 1_000_000],
        [0, 30, 60, 90, 120],
        [0, 60, 120, 180],
    ]
