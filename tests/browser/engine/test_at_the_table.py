"""The engine under the real table."""

from playwright.async_api import expect

from tests.browser.support import (
    button,
    card,
    choose_settings,
    play,
    rules_loaded,
    saved,
    shown,
    skip,
    stat,
)
from tests.support.data import win

MOVES = win()


async def test_a_tapped_card_moves_before_the_server_has_answered(app, wire, profile):
    page = await profile.new_page()
    app.seeds.append("1")
    await page.goto(wire.url)
    await rules_loaded(page)
    wire.mute("down")
    await card(page, "AS").click()
    await expect(card(page, "AS")).to_have_attribute("data-in", "fS")
    assert (await shown(page))["2"] == []
    wire.cut()
    await expect(card(page, "4H")).to_have_attribute("data-in", "2")


async def test_the_table_wins_a_game_with_webassembly_off(wire, profile):
    await profile.add_init_script("delete globalThis.WebAssembly")
    page = await profile.new_page()
    await page.goto(f"{wire.url}/deal/1?draw=3")
    await skip(page, MOVES[:-3])
    await play(page, MOVES[-3:])
    await expect(stat(page, "won")).to_have_text("1")


async def test_a_player_plays_offline_and_comes_back_to_the_waiting_game(wire, profile):
    page = await profile.new_page()
    await page.goto(f"{wire.url}/deal/2?draw=3")
    await rules_loaded(page)
    await play(page, ["s"])
    await saved(page)
    waiting = await shown(page)
    await page.evaluate(
        "import('/static/inspect.js').then(async (page) => void (await page.loadDeferred()))"
    )
    wire.unplug()
    await button(page, "Play offline").click()
    await expect(stat(page, "moves")).to_have_text("0")
    await play(page, ["s", "s"])
    wire.plug_in()
    await button(page, "Go back online").click()
    await button(page.get_by_role("dialog"), "Go back online").click()
    await expect(stat(page, "moves")).to_have_text("1")
    assert await shown(page) == waiting


async def test_an_offline_win_opens_its_result(wire, profile):
    await choose_settings(profile, speed="off")
    page = await profile.new_page()
    await page.goto(wire.url)
    await rules_loaded(page)
    await page.evaluate(
        """async () => {
            const { client, loadDeferred } = await import("/static/inspect.js");
            await loadDeferred();
            await client.dealOffline({ draw: 3, seed: "1" });
        }"""
    )
    wire.unplug()
    await skip(page, MOVES)
    await expect(page.get_by_role("dialog")).to_contain_text("counts in your statistics")
