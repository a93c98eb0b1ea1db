import json
import re

from playwright.async_api import expect

from foighne.protocol.limits import MAX_EXPORTS_A_MINUTE
from tests.browser.pages.club import MARKUP, download, winner
from tests.browser.support import button
from tests.support.records import names_on

NAME = "The name that others will see"


async def test_renaming_and_staying_off_the_boards(app, visit):
    page = await visit("/account", await winner(app, "Aoife"))
    name = page.get_by_label(NAME)
    await name.fill("x" * 33)
    await name.press("Enter")
    await expect(name).to_have_accessible_description(re.compile("1 to 32 characters"))
    await expect(name).to_have_value("x" * 33)
    await name.fill(f" {MARKUP} ")
    await name.press("Enter")
    await expect(page.locator("main")).to_contain_text(f"You are now {MARKUP}.")
    assert await names_on(app) == [MARKUP]

    listed = page.get_by_role("switch", name="Show me on the leaderboards")
    await listed.click()
    await expect(page.locator("main")).to_contain_text("You are off the leaderboards")
    assert await names_on(app) == []
    await page.context.set_offline(True)
    await listed.click()
    await expect(page.locator("main")).to_contain_text("The server cannot be reached")
    await expect(listed).not_to_be_checked()


async def test_a_code_brings_a_player_back_after_a_warning(app, visit):
    page = await visit("/account", await winner(app, "Aoife"))
    await button(page, "Make a code").click()
    dialog = page.get_by_role("dialog")
    code = await dialog.get_by_role("textbox").input_value()
    assert code in (await download(page, button(dialog, "Save it as a file")))[1]
    await button(dialog, "Done").click()
    await button(page, "Sign out").click()
    await expect(dialog).to_contain_text("The games of Aoife stay on the server")
    await button(dialog, "Sign out").click()
    await expect(page.locator("main")).to_contain_text("You have signed out")
    await expect(page.get_by_label(NAME)).not_to_have_value("Aoife")

    # A guest who has not played leaves nothing behind, and is not asked.
    typed = page.get_by_label("Your code")
    await typed.fill("AAAA-AAAA-AAAA-AAAA")
    await typed.press("Enter")
    await expect(typed).to_have_accessible_description(re.compile("No player has that code"))
    await typed.fill(code.lower().replace("-", " "))
    await typed.press("Enter")
    await expect(page.locator("main")).to_contain_text("Welcome back, Aoife.")
    await expect(page.get_by_label(NAME)).to_have_value("Aoife")

    other = await visit("/account", await winner(app, "Brian"))
    for answer, name in [("Not now", "Brian"), ("Use the code", "Aoife")]:
        await other.get_by_label("Your code").fill(code)
        await button(other, "Use it").click()
        await expect(other.get_by_role("dialog")).to_contain_text("Brian has played here")
        await button(other, answer).click()
        await expect(other.get_by_label(NAME)).to_have_value(name)


async def test_an_export_that_the_server_would_refuse_is_not_said_to_be_coming(app, visit):
    page = await visit("/account", await winner(app, "Aoife"))
    for _ in range(MAX_EXPORTS_A_MINUTE):
        _, text = await download(page, button(page, "Export everything"))
        assert json.loads(text)["player"]["name"] == "Aoife"
    await button(page, "Export everything").click()
    await expect(page.locator("main .notice.bad")).to_contain_text("try again")
    await expect(page.locator("main")).not_to_contain_text("Look for the file")


async def test_exporting_and_then_erasing_everything(app, visit):
    bot = await winner(app, "Aoife")
    page = await visit("/account", bot)
    _, text = await download(page, button(page, "Export everything"))
    assert json.loads(text)["games"][0]["id"] == bot.game["id"]
    assert "Aoife" in await page.evaluate("JSON.stringify(localStorage)")

    await button(page, "Erase everything").click()
    await page.get_by_role("dialog").press("Escape")
    await expect(page.locator("dialog")).to_have_count(0)
    assert await names_on(app) == ["Aoife"]
    await button(page, "Erase everything").click()
    await button(page.get_by_role("dialog"), "Erase everything").click()
    await expect(page.locator("main")).to_contain_text("Everything has been erased")
    await expect(page.get_by_label(NAME)).not_to_have_value("Aoife")
    assert await names_on(app) == []
    assert (await app.request("GET", "me", bot.token)).status == 401
    assert "Aoife" not in await page.evaluate("JSON.stringify(localStorage)")
