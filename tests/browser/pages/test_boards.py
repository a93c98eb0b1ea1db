import re

from playwright.async_api import expect

from tests.browser.pages.club import MARKUP, link, names, radio, winner
from tests.browser.support import button, spoken
from tests.support.records import add_result


async def test_each_board_is_a_choice_that_the_address_keeps(app, visit):
    often = await winner(app, MARKUP, 200)
    await app.win_ranked(often, "2", seconds=300)
    app.clock.advance(24 * 3600)
    quick = await winner(app, "Aoife", 100)
    page = await visit("/leaderboard?period=nonsense", often)
    await expect(names(page)).to_have_text(["Aoife", MARKUP])
    await expect(page.locator("tr.mine")).to_contain_text("3:20")

    await radio(page, "Most wins").check()
    await expect(names(page)).to_have_text([MARKUP, "Aoife"])
    assert (await spoken(page))[-1].endswith("Places 1 to 2. Your place: 1")
    await radio(page, "Today").check()
    await expect(names(page)).to_have_text(["Aoife"])
    await radio(page, "Draw 1 card").check()
    await expect(page.get_by_text("No wins yet today", exact=True)).to_be_visible()
    await page.keyboard.press("ArrowRight")
    await expect(page).to_have_url(f"{app.url}/leaderboard?draw=3&by=wins&period=day")
    await page.reload()
    await expect(radio(page, "Most wins")).to_be_checked()
    await expect(names(page)).to_have_text(["Aoife"])
    await names(page).click()
    await expect(page).to_have_url(f"{app.url}/replay/{quick.game['id']}")


async def test_a_place_on_a_later_page_is_pinned(app, visit):
    for place in range(1, 21):
        await add_result(app, await app.player(f"Player {place}"), 100 + place)
    page = await visit("/leaderboard", await winner(app, "Player 21", 200))
    first_page = [f"Player {place}" for place in (21, *range(1, 21))]
    await expect(names(page)).to_have_text(first_page)
    await expect(page.locator("tr.mine [data-rank]")).to_have_text("21")
    await expect(button(page, "Previous")).to_be_disabled()
    await button(page, "Go to my place").click()
    await expect(names(page)).to_have_text(["Player 21"])
    await expect(button(page, "Next")).to_be_disabled()
    await button(page, "Previous").press("Enter")
    await expect(names(page)).to_have_text(first_page)
    await expect(button(page, "Previous")).to_be_focused()


async def test_a_deal_has_a_practice_board_and_can_be_played(app, visit):
    bot = await app.bot(name="Aoife")
    await bot.new(3, seed="1")
    await app.finish_game(bot)
    page = await visit("/leaderboard")
    await expect(page.get_by_text("No wins yet", exact=True)).to_be_visible()
    seed = page.get_by_label("Deal number or name")
    for typed, why in [("", "Type a deal number"), ("a/b", "whole number"), ("..", "whole number")]:
        await seed.fill(typed)
        await seed.press("Enter")
        await expect(seed).to_have_accessible_description(re.compile(why))
    await seed.fill(" #001 ")
    await seed.press("Enter")
    await expect(page).to_have_url(f"{app.url}/leaderboard?seed=1&draw=3")
    await expect(names(page)).to_have_text(["Aoife"])
    await expect(page.get_by_text("Practice", exact=True)).to_be_visible()
    await radio(page, "Draw 1 card").check()
    await expect(page.get_by_text("Nobody has a time on this deal yet")).to_be_visible()
    await link(page, "Play this deal").click()
    await expect(page).to_have_url(f"{app.url}/deal/1?draw=1")
    await expect(page.locator("[data-card]")).to_have_count(7)


async def test_a_board_says_when_there_is_no_network_and_comes_back(app, visit):
    await winner(app, "Aoife")
    page = await visit("/leaderboard?draw=1")
    await expect(page.get_by_text("No wins yet", exact=True)).to_be_visible()
    await page.context.set_offline(True)
    await radio(page, "Draw 3 cards").check()
    await expect(page.locator("main")).to_contain_text("The server cannot be reached")
    await expect(button(page, "Try again")).to_be_visible()
    await page.context.set_offline(False)
    await expect(names(page)).to_have_text(["Aoife"])
