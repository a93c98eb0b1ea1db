"""New games, chosen deals and a deal's details."""

import hashlib

from playwright.async_api import expect

from tests.browser.conftest import INSECURE_HOST
from tests.browser.support import GAME, button, card, pile, saved, shown, skip, stat, until
from tests.browser.table.positions import after, until_finish


async def view(page):
    return await page.evaluate(f"async () => {GAME}.view")


async def from_menu(page, entry):
    await button(page, "Menu").click()
    await button(page.get_by_role("dialog"), entry).click()


async def test_the_choices_wait_for_new_game_which_asks_only_once_played_in(visit, app):
    await app.stock_winnable("2", 3)
    page = await visit("/")
    first = await view(page)
    assert (first["draw"], first["kind"]) == (1, "random")
    await button(page, "New game").click()
    await until(page, f"{GAME}.view.id !== argument", first["id"])

    await pile(page, "stock").click()
    await button(page, "Undo").click()
    await saved(page)
    await button(page, "Options").click()
    await page.get_by_role("dialog").get_by_role("radio", name="Draw 3 cards").check()
    await page.get_by_role("switch", name="Winnable").check()
    await button(page, "Done").click()
    await expect(page.get_by_role("radio", name="Draw 3 cards")).to_be_checked()
    await expect(button(page, "Options")).to_have_accessible_description("Winnable")
    await page.reload()
    await expect(page.get_by_role("radio", name="Draw 3 cards")).to_be_checked()
    await button(page, "New game").click()
    await button(page, "Keep playing").click()
    assert (await view(page))["draw"] == 1

    await button(page, "Options").click()
    await button(page, "Deal now").click()
    await button(page, "Start a new game").click()
    await until(page, f"{GAME}.view.kind === 'winnable'")
    assert await shown(page) == after([], "2")

    await button(page, "New game").click()
    await expect(page.locator(".banner")).to_contain_text("No winnable deal is ready")


async def test_a_deals_link_resumes_it_and_asks_before_leaving_another(visit, app):
    page = await visit()
    await skip(page, ["AS>f"])
    await page.reload()
    await expect(card(page, "AS")).to_have_attribute("data-in", "fS")

    await page.goto(f"{app.url}/deal/2?draw=3")
    await button(page, "Keep playing").click()
    await expect(page).to_have_url(f"{app.url}/")
    assert await shown(page) == after(["AS>f"])

    await page.goto(f"{app.url}/deal/Oíche Nollag?draw=1")
    await button(page, "Start a new game").click()
    await expect(page).to_have_url(f"{app.url}/deal/oiche-nollag?draw=1")
    assert await shown(page) == after([], "oiche-nollag")


async def test_a_link_waits_while_the_present_game_is_finished(visit, app):
    page = await visit("/deal/2?draw=3")
    await skip(page, until_finish("2"))
    await page.goto(f"{app.url}/deal/1?draw=3")
    await button(page.get_by_role("dialog"), "Auto-finish").click()
    await button(page, "On to your chosen deal").click()
    await expect(stat(page, "moves")).to_have_text("0")
    assert await shown(page) == after([])


async def test_a_slow_deal_has_a_sign(visit):
    page = await visit()
    held = []
    await page.route("**/api/v1/deals/*", lambda route: held.append(route))
    await from_menu(page, "Play a chosen deal")
    await page.get_by_role("textbox").fill("2")
    await page.keyboard.press("Enter")
    await expect(page.locator("dialog form").get_by_text("Dealing…")).to_be_visible()
    await held[0].continue_()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    assert (await view(page))["seed"] == "2"


async def test_a_link_to_no_seed_says_why_and_still_deals(visit, app):
    # Not by `visit`, whose wait for the rules can outlast the notice.
    page = await visit("/help")
    await page.goto(f"{app.url}/deal/1.5")
    await expect(page.locator(".banner")).to_contain_text("Choose a deal by a whole number")
    await expect(page).to_have_url(f"{app.url}/")


async def test_typed_seeds(visit, app):
    page = await visit("/")
    seeds = {
        " #1,234 ": "1234",
        "000": "0",
        "1 234": "1234",
        "12 34": "12-34",
        "1.234": "1234",
        "St Patrick's Day": "st-patricks-day",
        "001234": "1234",
        "PySol:7": "pysol:7",
        f"{app.url}/deal/caf%C3%A9?draw=1": "cafe",
    }
    field = page.get_by_role("textbox", name="Deal number or name")
    for typed, seed in seeds.items():
        await from_menu(page, "Play a chosen deal")
        await field.fill(typed)
        await field.press("Enter")
        await expect(page).to_have_url(f"{app.url}/deal/{seed}?draw=1")
        assert (await view(page))["seed"] == seed

    await from_menu(page, "Play a chosen deal")
    for typed, why in [
        ("a/b", "whole number"),
        ("", "Type a deal number"),
        ("x" * 65, "at most 64"),
    ]:
        await field.fill(typed)
        await field.press("Enter")
        await expect(page.locator(".fault")).to_contain_text(why)
        await expect(field).to_have_value(typed)


async def test_on_an_insecure_origin_the_seed_is_checked_against_its_hash(visit, app):
    secret = "0123456789abcdef" * 2
    app.seeds.append(secret)
    page = await visit(f"http://{INSECURE_HOST}:{app.port}/")
    assert await page.evaluate("[isSecureContext, crypto.subtle ?? null]") == [False, None]
    details = page.get_by_role("dialog", name="Deal details")
    await skip(page, ["s"])
    await from_menu(page, "Deal details")
    await expect(details).to_contain_text(hashlib.sha256(secret.encode()).hexdigest())
    assert secret not in await page.content()
    await page.keyboard.press("Escape")

    await from_menu(page, "Give up")
    await button(page.get_by_role("dialog", name="Give up this game?"), "Give up").click()
    await expect(button(page, "See where it went wrong")).to_be_visible()
    await from_menu(page, "Deal details")
    await expect(details).to_contain_text("the seed matches the hash")
    await button(details, "Copy").click()
    await expect(button(details, "Copied")).to_be_visible()
    given_up = (await view(page))["id"]
    links = await details.get_by_role("link").evaluate_all(
        "a => a.map((a) => a.pathname + a.search)"
    )
    assert links == [
        f"/deal/{secret}?draw=1",
        f"/replay/{given_up}",
        f"/leaderboard?seed={secret}&draw=1",
    ]
    await details.get_by_role("link", name="Play this deal again").click()
    await expect(stat(page, "moves")).to_have_text("0")
    assert await shown(page) == after([], secret)

    await page.evaluate(
        f"async () => (await (await import('/static/inspect.js')).loadDeferred())"
        f".openDetails({{ ...{GAME}.view, id: '{given_up}', seed: 'swapped' }})"
    )
    await expect(details).to_contain_text("does not match")
