"""What the table shows while the server is slow or away."""

import asyncio

from playwright.async_api import expect

from tests.browser.support import button, card, pile, rules_loaded, saved, shown, skip, spoken, stat
from tests.browser.table.positions import after


async def lose_the_server(visit, app):
    """One move into a game, with the menu already fetched. Gives the page and its sign."""
    page = await visit()
    sign = page.locator('[data-banner="connection"]')
    await skip(page, ["AS>f"])
    await button(page, "Menu").click()
    await button(page, "Close").click()
    await app.stop()
    return page, sign


async def test_the_away_sign_offers_an_offline_game_and_the_way_back(visit, app):
    page, sign = await lose_the_server(visit, app)
    await expect(sign).to_contain_text("No connection")
    await button(sign, "Play offline").click()
    await expect(sign).to_have_text("Offline game")
    await pile(page, "stock").click()

    await button(page, "Menu").click()
    await button(page, "Play a chosen deal").click()
    await page.get_by_role("textbox").fill("Oíche")
    await page.keyboard.press("Enter")
    await button(page, "Start a new game").click()
    await expect(page.locator(".fault")).to_contain_text("That deal needs a connection")
    await page.keyboard.press("Escape")

    await app.start()
    await button(sign, "Go back online").click()
    await button(page.get_by_role("dialog"), "Go back online").click()
    await expect(sign).to_have_count(0)
    assert await shown(page) == after(["AS>f"])


async def test_a_card_turned_up_waits_for_its_face_and_keeps_the_focus(visit, app):
    app.seeds.append("1")
    page = await visit("/")
    answering = asyncio.Event()
    answering.set()

    def hold_answers(socket):
        async def pass_on(message):
            await answering.wait()
            socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket("**/api/v1/ws", hold_answers)
    await page.reload()
    await rules_loaded(page)
    answering.clear()
    await card(page, "AS").press("Enter")
    await expect(card(page, "AS")).to_have_attribute("data-in", "fS")
    await expect(stat(page, "moves")).to_have_text("1")
    await expect(pile(page, "2").locator(".faceless")).to_have_count(1)
    await expect(pile(page, "2")).to_be_focused()
    answering.set()
    await saved(page)
    await expect(card(page, "4H")).to_be_focused()
    assert await spoken(page) == [
        "Ace, spades to its foundation.",
        "Turned up: Four, hearts, column 2.",
    ]


async def test_a_deal_agreed_to_while_away_leaves_the_servers_game_waiting(visit, app):
    page, sign = await lose_the_server(visit, app)
    await button(sign, "Play offline").click()
    await expect(sign).to_have_text("Offline game")
    await pile(page, "stock").click()
    await button(page, "New game").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Leave this game?")
    await app.start()
    await expect(sign).to_contain_text("The connection is back")
    await button(page, "Start a new game").click()
    await expect(stat(page, "moves")).to_have_text("0")
    await button(sign, "Go back online").click()
    await expect(stat(page, "moves")).to_have_text("1")
    assert await shown(page) == after(["AS>f"])
