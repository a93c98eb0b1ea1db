from playwright.async_api import expect

from tests.browser.support import (
    button,
    card,
    pile,
    saved,
    serve_sources,
    shown,
    skip,
    spoken,
    stat,
)
from tests.browser.table.positions import after

FOCUSED = "document.activeElement.dataset.card ?? document.activeElement.dataset.pile"


async def walk(page, *keys):
    stops = []
    for key in keys:
        await page.keyboard.press(key)
        stops.append(await page.evaluate(FOCUSED))
    return stops


async def test_tab_and_the_arrows_reach_every_card_and_pile(visit):
    page = await visit()
    await skip(page, ["7D>4", "s"])
    await pile(page, "stock").focus()
    homes = ["fC", "fD", "fH", "fS"]
    cards = ["2C", "AS", "4C", "8S", "7D", "6H", "TD", "9S"]
    assert await walk(page, *["Tab"] * 13) == ["6D", *homes, *cards]
    assert await walk(page, "4", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowDown") == [
        *("7D", "8S", "fC", "6D", "AS")
    ]
    assert await walk(page, "ArrowRight", "f", "f", "w") == ["4C", "fC", "fD", "6D"]


async def test_focus_stays_at_the_pile_that_the_card_left(visit):
    page = await visit()
    await card(page, "AS").press("Enter")
    await expect(card(page, "4H")).to_be_focused()
    await card(page, "7D").press("Space")
    assert await walk(page, "Shift+Tab") == ["8S"]
    await page.keyboard.press("Space")
    await expect(card(page, "6H")).to_be_focused()
    await page.keyboard.press("Control+z")
    await expect(card(page, "7D")).to_be_focused()

    await page.keyboard.press("Space")
    await page.keyboard.press("Escape")
    assert (await spoken(page))[-1] == "Put back: Seven, diamonds."
    await saved(page)
    assert await shown(page) == after(["AS>f"])


async def test_piles_and_cards_are_named_and_the_table_is_read_on_request(visit):
    page = await visit()
    await skip(page, ["7D>4", "s"])
    table = page.get_by_role("application", name="Card table")
    await expect(button(table, "Stock: 21 cards")).to_be_visible()
    column = table.get_by_role("group", name="Column 4: 3 face down, 2 face up")
    await expect(column).to_match_aria_snapshot("""
        - button "Eight, spades, column 4, under 1 card"
        - button "Seven, diamonds, column 4"
    """)
    voice = page.locator("#announcer > :last-child")
    await page.keyboard.press("r")
    await expect(voice).to_contain_text(
        "Stock: 21 cards. Waste: 3 cards. Five, hearts; Six, spades; Six, diamonds. "
        "Foundation, clubs: empty."
    )
    await walk(page, "4", "c")
    await expect(voice).to_have_text(
        "Column 4: 3 face down, 2 face up. Eight, spades; Seven, diamonds."
    )
    await page.keyboard.press("t")
    await expect(voice).to_contain_text(". 2 moves.")
    assert await page.locator("[aria-live], [role=status], [role=alert], [role=timer]").count() == 1


async def test_a_repeated_announcement_is_spoken_again(visit):
    page = await visit()
    await walk(page, "u", "u")
    assert (await spoken(page))[-2:] == ["Nothing to undo."] * 2


async def test_a_screen_readers_click_plays_a_card(visit):
    page = await visit(tapToPickUp=True)
    for target in (card(page, "7D"), card(page, "8S"), pile(page, "stock")):
        await target.evaluate("element => element.click()")
    await saved(page)
    assert await shown(page) == after(["7D>4", "s"])


async def test_menu_dialogs_and_help_work_from_the_keyboard(visit):
    page = await visit()
    await skip(page, ["AS>f"])
    await button(page, "Menu").press("Enter")
    await button(page.get_by_role("dialog", name="Menu"), "Settings").press("Enter")
    settings = page.get_by_role("dialog", name="Settings")
    await expect(settings.locator("#announcer")).to_be_attached()
    await settings.get_by_role("switch", name="Hide the clock").press("Space")
    await walk(page, "u", "Escape")
    await expect(button(page, "Menu")).to_be_focused()
    await expect(stat(page, "time")).to_be_hidden()
    await expect(stat(page, "moves")).to_have_text("1")

    await page.keyboard.press("n")
    await expect(button(page, "Keep playing")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.keyboard.press("?")
    await expect(page.get_by_role("heading", name="Keyboard play")).to_be_focused()
    await serve_sources(page)
    keys = await page.evaluate("import('/source/play/keys.js').then(({ KEYS }) => KEYS.length)")
    await expect(page.locator("tbody tr")).to_have_count(keys)
    await page.get_by_role("link", name="Back to the table").press("Enter")
    await expect(card(page, "AS")).to_have_attribute("data-in", "fS")


async def test_single_key_shortcuts_can_be_turned_off(visit):
    page = await visit(shortcuts=False)
    await card(page, "AS").press("Enter")
    await walk(page, "s", "u")
    await saved(page)
    assert await shown(page) == after(["AS>f"])
