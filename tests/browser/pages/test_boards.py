import re

from playwright.async_api import expect

from tests.browser.pages.club import MARKUP, link, names, radio, winner
from tests.browser.support import button, spoken
from tests.server.groups.steps import make_group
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


async def test_one_switch_shows_a_group_or_the_bots_and_the_address_keeps_it(app, visit):
    shy = await winner(app, "Shy", 90)
    robot = await winner(app, "Robot", 80)
    await winner(app, "Stranger", 70)
    await app.request("PATCH", "me", shy.token, json={"listed": False})
    await app.request("PATCH", "me", robot.token, json={"bot": True})
    await add_result(app, shy.player, kind="daily", daily="2026-03-17")
    group = (await make_group(app, shy.player, name=MARKUP))["id"]
    page = await visit("/leaderboard", shy)
    switch = page.get_by_role("combobox")
    await expect(names(page)).to_have_text(["Stranger"])
    await switch.select_option(label="Bots")
    await expect(page.locator("tbody th")).to_contain_text("Robot Bot")
    await switch.select_option(label=MARKUP)
    await radio(page, "Most wins").check()
    await expect(page).to_have_url(f"{app.url}/leaderboard?draw=3&by=wins&period=all&group={group}")
    await expect(names(page)).to_have_text(["Shy"])
    await radio(page, "Rating").check()
    await expect(link(page, "Play a duel")).to_be_visible()
    await expect(radio(page, "Today")).to_be_hidden()

    await page.goto(f"{app.url}/daily?group={group}")
    await expect(switch.locator(":checked")).to_have_text(MARKUP)
    # On the day's board, and in the month's table.
    await expect(names(page)).to_have_text(["Shy", "Shy"])
    await switch.select_option(label="Everyone")
    await expect(names(page)).to_have_count(0)


async def test_the_finder_says_that_house_rules_are_on_no_board(visit):
    page = await visit("/leaderboard")
    await page.get_by_label("Deal number or name").fill("example.test/deal/7?draw=1&variant=vegas")
    await page.keyboard.press("Enter")
    await expect(page.locator(".notice")).to_contain_text("house rules (Vegas) are on no")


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
