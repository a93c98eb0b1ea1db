import pytest
from playwright.async_api import expect

from foighne import rules
from tests.browser.support import (
    at_rest,
    button,
    card,
    centre,
    drag,
    pile,
    play,
    saved,
    shown,
    skip,
    spoken,
    stat,
    touch,
)
from tests.browser.table.positions import after, tables, until_finish
from tests.support.data import win


def two_ready_on_the_waste():
    for moves, table in tables("1", 1):
        ready = {move[:2] for move in rules.legal_moves(table)}
        if table.waste[1:] and table.waste[-1] in ready:
            following = rules.play(table, table.waste[-1], 1)
            if table.waste[-2] in {move[:2] for move in rules.legal_moves(following)}:
                return moves, table.waste[-1]
    raise AssertionError("no such position")


@pytest.mark.parametrize("phone", [False, True])
async def test_a_triple_click_makes_one_move_and_quick_taps_each_turn_the_stock(visit, phone):
    moves, top = two_ready_on_the_waste()
    page = await visit("/deal/1?draw=1", phone=phone)
    await skip(page, moves)
    finger = await page.context.new_cdp_session(page)

    async def hammer(selector, times):
        x, y = await centre(page, selector)
        if not phone:
            return await page.mouse.click(x, y, click_count=times)
        # The taps carry their own times, so that a slow machine cannot spread them out.
        began = await page.evaluate("Date.now() / 1000")
        for n in range(times * 2):
            points = [] if n % 2 else [{"x": x, "y": y}]
            event = {"type": "touchEnd" if n % 2 else "touchStart", "touchPoints": points}
            await finger.send("Input.dispatchTouchEvent", event | {"timestamp": began + n * 0.04})
        return None

    await hammer(f'[data-card="{top}"]', 3)
    await saved(page)
    assert await shown(page) == after([*moves, top], draw=1)
    await hammer('[data-pile="stock"]', 7)
    await saved(page)
    assert await shown(page) == after([*moves, top, *"s" * 7], draw=1)
    assert await page.evaluate("visualViewport.scale") == 1


async def test_a_double_click_leaves_a_card_picked_up(visit):
    page = await visit(tapToPickUp=True)
    await card(page, "7D").dblclick()
    await expect(page.locator(".picked")).to_have_attribute("data-card", "7D")
    await card(page, "7D").click()
    await expect(page.locator(".picked")).to_have_count(0)


async def test_a_tapped_card_can_be_followed_by_eye_and_ear_with_animation_off(visit):
    page = await visit()
    await card(page, "7D").click()
    await expect(card(page, "7D")).to_have_attribute("data-in", "4")
    await saved(page)
    ring = "card => getComputedStyle(card.firstChild, '::after').opacity"
    assert await card(page, "7D").evaluate(ring) == "1"
    assert await page.evaluate("document.getAnimations().length") == 0
    heard = " ".join(await spoken(page))
    assert heard == "Seven, diamonds to column 4. Turned up: Six, hearts, column 5."
    await card(page, "2C").click()
    await expect(page.locator(".banner")).to_have_text("Two, clubs has nowhere to go.")


async def test_targets_light_up_and_an_illegal_drop_springs_back(visit):
    page = await visit(speed="normal")
    home = await centre(page, '[data-card="7D"]')
    await page.mouse.move(*home)
    await page.mouse.down()
    await page.mouse.move(*await centre(page, '[data-card="2C"]'), steps=3)
    await expect(page.locator(".target")).to_have_attribute("data-card", "8S")
    assert await centre(page, '[data-card="7D"]') != home
    await page.mouse.up()
    await expect(page.locator("#announcer")).to_contain_text("Seven, diamonds cannot go there")
    await expect(page.locator(".held, .target")).to_have_count(0)
    assert await centre(page, '[data-card="7D"]') == home
    await expect(stat(page, "moves")).to_have_text("0")


async def test_a_drop_on_any_foundation_goes_to_the_cards_own(visit):
    page = await visit()
    await card(page, "AS").drag_to(pile(page, "fC"))
    await expect(card(page, "AS")).to_have_attribute("data-in", "fS")


async def test_a_touch_drag_never_scrolls_and_a_cancelled_one_puts_the_card_back(visit):
    page = await visit(phone=True)
    finger = await page.context.new_cdp_session(page)
    x, y = await centre(page, '[data-card="7D"]')
    await touch(finger, "touchStart", x, y)
    for step in (40, 200, -120):
        await touch(finger, "touchMove", x, y + step)
    await expect(page.locator(".held")).to_have_count(1)
    assert await page.evaluate("[scrollY, visualViewport.offsetTop]") == [0, 0]
    await touch(finger, "touchCancel")
    await expect(page.locator(".held, .target")).to_have_count(0)
    assert await centre(page, '[data-card="7D"]') == [x, y]
    assert await shown(page) == after([])


async def test_thirty_fast_undos_and_redos_leave_every_card_resting_and_playable(visit):
    page = await visit(speed="normal")
    moves = win()[:40]
    await skip(page, moves)
    await at_rest(page)
    places = """() => [...document.querySelectorAll(".card")].map((card) => {
        const { x, y } = card.getBoundingClientRect();
        return [card.dataset.card, x, y, getComputedStyle(card).zIndex];
    })"""
    before = await page.evaluate(places)
    for key in "u" * 30 + "y" * 30:
        await page.keyboard.press(key)
    await saved(page)
    await at_rest(page)
    assert len(before) == 52
    assert await page.evaluate(places) == before
    await play(page, win()[40:44], drag)
    assert await shown(page) == after(win()[:44])


async def test_the_waste_always_shows_its_top_and_no_hidden_card_is_named(visit):
    page = await visit()
    await skip(page, win()[:12])
    for turns in range(1, 11):
        await play(page, ["s"])
        await saved(page)
        assert await shown(page) == after(win()[:12] + ["s"] * turns)
    backs = page.locator('[data-pile="stock"] .card, [data-pile="7"] .card:not([data-card])')
    drawn = await backs.evaluate_all(
        "backs => backs.map((b) => [b.getAttributeNames().sort().join(), b.innerHTML])"
    )
    assert {tuple(back) for back in drawn} == {
        ("aria-hidden,class,style", '<div class="art"><div class="back"></div></div>')
    }


async def test_input_during_auto_finish_changes_nothing_and_one_win_results(visit):
    page = await visit("/deal/2?draw=3", speed="fast")
    moves = until_finish("2")
    await skip(page, moves[:-1])
    await expect(button(page, "Auto-finish")).to_be_hidden()
    await skip(page, moves[-1:])
    await button(page, "Auto-finish").click()
    for key in "usaup":
        await page.keyboard.press(key)
    await expect(page.locator("canvas.cascade")).to_be_attached()
    await expect(page.get_by_role("dialog", name="Congratulations!")).to_be_visible()
    await expect(stat(page, "won")).to_have_text("1")
    assert [faces for faces in (await shown(page)).values() if faces] == [
        ["KC"],
        ["KD"],
        ["KH"],
        ["KS"],
    ]
