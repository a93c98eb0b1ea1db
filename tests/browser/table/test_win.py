from playwright.async_api import expect

from tests.browser.support import button, saved, skip, stat
from tests.browser.table.positions import until_finish

MOVES = until_finish("2")


async def finish(page, app, seconds, moves=MOVES):
    await skip(page, moves)
    app.clock.advance(seconds)
    await button(page, "Auto-finish").click()
    return page.get_by_role("dialog", name="Congratulations!")


async def test_the_first_ranked_win_shows_its_place_and_the_name(visit, app):
    await app.win_ranked(await app.bot(), seconds=50)
    app.seeds += ["2", "2"]
    page = await visit("/", draw=3)
    result = await finish(page, app, 100)
    await expect(result.locator(".headline b")).to_have_text("1:40")
    news = result.get_by_role("listitem")
    await expect(news).to_have_text(["Your first win", "No. 2 of all time"])
    await expect(result.locator(".today")).to_have_attribute("href", "/daily")
    await expect(result.get_by_role("textbox")).to_have_count(0)
    await expect(button(result, "New game")).to_be_focused()
    await expect(stat(page, "best")).to_have_text("1:40")
    await expect(result).not_to_contain_text("time for the leaderboard")

    await button(result, "Change").click()
    name = result.get_by_role("textbox", name="The name that others will see")
    await name.fill(" ")
    await name.press("Enter")
    await expect(result.locator(".fault")).to_contain_text("1 to 32 characters")
    await name.fill("<b>Seán</b>")
    await name.press("Enter")
    await expect(button(result, "Saved")).to_be_visible()
    await expect(page.locator(".shortcuts .who")).to_have_text("<b>Seán</b>")
    board = await app.get("leaderboards/3")
    assert board["entries"][1]["player"]["name"] == "<b>Seán</b>"
    await result.get_by_role("switch").uncheck()
    await expect(result).to_contain_text("you stay off the leaderboards")

    await button(result, "New game").click()
    await expect(stat(page, "moves")).to_have_text("0")
    await finish(page, app, 100)
    await expect(result).to_contain_text("you stay off the leaderboards")
    await expect(news.last).to_have_text("2 wins in a row")
    await expect(button(result, "Change")).to_have_count(0)


async def test_a_win_says_why_it_does_not_rank_and_why_ranked_time_differs(visit, app):
    page = await visit("/deal/2?draw=3")
    await skip(page, MOVES)
    await button(page, "Pause").click()
    await expect(page.locator(".card")).to_have_count(0)
    await page.evaluate(
        "import('/static/inspect.js').then(({ client }) => client.send({ type: 'ping' }))"
    )
    app.clock.advance(600)
    await button(page, "Carry on").click()
    await button(page, "Auto-finish").click()
    result = page.get_by_role("dialog")
    await expect(result).to_contain_text("Practice: a chosen deal")
    await expect(result).to_contain_text("Your time for the leaderboard is 10:00")
    await expect(result.get_by_role("listitem").last).to_have_text("No. 1 on this deal")
    await expect(stat(page, "time")).to_have_text("0:00")


async def test_two_wins_count_as_two_however_early_new_game_is_pressed(visit, app):
    app.seeds += ["2", "2"]
    page = await visit("/", draw=3, speed="normal")
    for won in ("1", "2"):
        await skip(page, MOVES)
        await page.evaluate(
            "for (const key of 'an') dispatchEvent(new KeyboardEvent('keydown', { key }))"
        )
        await expect(stat(page, "moves")).to_have_text("0")
        await expect(stat(page, "won")).to_have_text(won)
        await saved(page)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_faster_win_is_a_best_time_and_a_slower_one_is_not(visit, app):
    app.seeds += ["2", "1", "3"]
    page = await visit("/", draw=3)
    for seed, seconds, news in [
        ("2", 100, ["Your first win", "No. 1 of all time"]),
        ("1", 90, ["Your best time yet", "2 wins in a row", "No. 1 of all time"]),
        ("3", 200, ["3 wins in a row"]),
    ]:
        result = await finish(page, app, seconds, until_finish(seed))
        await expect(result.get_by_role("listitem")).to_have_text(news)
        await button(result, "New game").click()
        await expect(stat(page, "moves")).to_have_text("0")
