"""axe's WCAG 2.2 AA rules, on the table, Help and every dialog of theirs."""

import pytest
from playwright.async_api import expect

from tests.browser.support import axe, button, skip, topic
from tests.browser.table.positions import until_finish


@pytest.mark.parametrize(
    ("language", "theme", "phone"),
    [("en", "light", False), ("en", "dark", True), ("ga", "light", True), ("ga", "dark", False)],
)
async def test_axe_finds_nothing(visit, app, language, theme, phone):
    app.seeds.append("2")
    narrow = {"viewport": {"width": 320, "height": 568}} if phone else {}
    page = await visit(
        "/", phone=phone, options=narrow, language=language, theme=theme, draw=3, showScore=True
    )
    game, menu = topic(language, "game"), topic(language, "menu")
    menu_button = button(page, topic(language, "shell")["menu"])
    dialog = page.get_by_role("dialog")

    async def check(title=None):
        if title:
            await expect(dialog).to_have_accessible_name(title)
        assert await axe(page) == [], title
        if title:
            await page.keyboard.press("Escape")
            await expect(dialog).to_have_count(0)

    moves = until_finish("2")
    await skip(page, moves[:40])
    await check()
    await menu_button.click()
    await check(topic(language, "shell")["menu"])
    for entry, title in [
        (menu["settings"], menu["settings"]),
        (game["details"], game["details"]),
        (game["seed"], game["seed"]),
        (game["restart"], game["restart.ask"]),
        (game["resign"], game["resign.ask"]),
        (game["canIWin"], game["assist"]),
    ]:
        await menu_button.click()
        await dialog.get_by_role("button", name=entry).click()
        await check(title)
    await page.locator("#deal").click()
    await check(game["abandon"])
    await page.locator("#pause").click()
    await check()
    await page.locator("#pause").click()

    await skip(page, moves[40:])
    app.clock.advance(100)
    await page.keyboard.press("a")
    await expect(dialog.locator(".news li")).to_have_count(2)
    assert await axe(page) == []
    await dialog.get_by_role("button", name=game["name.change"]).click()
    await expect(dialog.get_by_role("textbox")).to_be_visible()
    await expect(dialog.locator(".actions button")).to_be_in_viewport(ratio=1)
    await check(game["congratulations"])
    await check()
    await page.keyboard.press("?")
    await expect(page.get_by_role("table")).to_be_visible()
    await check()


async def test_forced_colours_keep_the_suits_and_the_empty_places(visit):
    page = await visit(options={"forced_colors": "active"})
    colours = await page.eval_on_selector_all(
        ".face", "faces => faces.map((face) => getComputedStyle(face).color)"
    )
    assert len(set(colours)) == 2
    await expect(page.locator('[data-pile="fC"] .outline')).to_have_css("border-style", "dashed")
