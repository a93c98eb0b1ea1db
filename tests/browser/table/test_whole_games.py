"""A whole game by each way of playing."""

import asyncio

import pytest
from playwright.async_api import expect

from foighne import rules
from tests.browser.support import (
    button,
    centre,
    destination,
    drag,
    play,
    rules_loaded,
    saved,
    shown,
    spoken,
    stat,
    tap,
    touch,
)
from tests.browser.table.positions import after, until_finish
from tests.support.data import win

MOVES = until_finish("2")
DEAL = "/deal/2?draw=3"
LOOKS = {"largePrint": True, "stockAtFoot": True, "cloth": "blue", "back": "spirals"}
AUTOMATIC = {"autoHome": True, "autoFinish": True}


async def play_beside_the_page(page, by):
    """Makes the moves of the recorded win that the AUTOMATIC settings leave to the player."""
    line, sent_home = rules.begin(rules.deal("2"), 3), 0
    for move in win("2"):
        if move not in rules.legal_moves(line.table):
            continue
        await by(page, move)
        line = rules.advance(line, move)
        while not rules.offers_finish(line) and (safe := rules.safe_move(line.table, 3)):
            line, sent_home = rules.advance(line, safe), sent_home + 1
        if rules.offers_finish(line):
            break
        await expect(stat(page, "moves")).to_have_text(str(line.length))
    assert sent_home


async def expect_one_win(page, app, title="Congratulations!"):
    await expect(page.get_by_role("dialog", name=title)).to_be_visible()
    await expect(stat(page, "won")).to_have_text("1")
    stats = await (await page.request.get(f"{app.url}/api/v1/me/stats")).json()
    assert (stats["draw3"]["played"], stats["draw3"]["won"], stats["draw1"]["played"]) == (1, 1, 0)


async def test_by_mouse_across_a_closed_tab_and_a_restart(visit, app):
    page = await visit(DEAL)
    await play(page, MOVES[:30], drag)
    await saved(page)
    await page.close()
    await app.restart()

    page = await page.context.new_page()
    await page.goto(app.url)
    await rules_loaded(page)
    assert await shown(page) == after(MOVES[:30], "2")
    await button(page, "Undo").click()
    await expect(stat(page, "moves")).to_have_text("29")
    await play(page, MOVES[29:], drag)
    await button(page, "Auto-finish").click()
    await expect_one_win(page, app)


async def test_by_dragging_a_finger(visit, app):
    page = await visit(DEAL, phone=True)
    finger = await page.context.new_cdp_session(page)

    async def swipe(page, move):
        if move == "s":
            return await tap(page, move)
        await touch(finger, "touchStart", *await centre(page, f'[data-card="{move[:2]}"]'))
        await touch(finger, "touchMove", *await centre(page, f'[data-pile="{destination(move)}"]'))
        if move == MOVES[-1]:
            # Chromium drops a tap that follows a flick, so rest before lifting the finger.
            await asyncio.sleep(0.1)
        return await touch(finger, "touchEnd")

    await play(page, MOVES, swipe)
    await button(page, "Auto-finish").tap()
    await expect_one_win(page, app)


async def test_by_taps_alone(visit, app):
    page = await visit(DEAL, phone=True, tapToPickUp=True, **LOOKS, **AUTOMATIC)
    await play_beside_the_page(page, tap)
    await expect_one_win(page, app)


RANKS = dict(
    zip(
        "A23456789TJQK",
        "Ás Dó Trí Ceathair Cúig Sé Seacht Ocht Naoi Deich Cuireata Banríon Rí".split(),  # noqa: SIM905
        strict=True,
    )
)
SUITS = {"C": "triufanna", "D": "muileataí", "H": "croíthe", "S": "spéireataí"}


@pytest.mark.parametrize("automatic", [{}, AUTOMATIC], ids=["by_hand", "automatic"])
async def test_in_irish_by_tab_space_and_spoken_names_alone(visit, app, automatic):
    """The player knows only the name of what has the focus, as a screen reader would say it."""
    page = await visit(f"{DEAL}&lang=ga", **LOOKS, **automatic)

    async def tab_to(wanted, key="Tab"):
        for _ in range(90):
            name = await page.evaluate(
                "document.activeElement.ariaLabel ?? document.activeElement.textContent"
            )
            if wanted(name) and len(name) < 80:
                return
            await page.keyboard.press(key)
        raise AssertionError("Tab never got there")

    async def by_ear(page, move):
        if move == "s":
            await tab_to(lambda name: name.startswith("Stoc: "), "Shift+Tab")
            return await page.keyboard.press("Enter")
        await tab_to(lambda name: name.startswith(f"{RANKS[move[0]]}, {SUITS[move[1]]}"))
        await page.keyboard.press("Space")
        place = f"bunsraith, {SUITS[move[1]]}" if move[3] == "f" else f"colún {move[3]}"
        await tab_to(lambda name: place in name.lower())
        return await page.keyboard.press("Space")

    if automatic:
        await play_beside_the_page(page, by_ear)
    else:
        await play(page, MOVES, by_ear)
        await expect(button(page, "Críochnaigh go huathoibríoch")).to_be_visible()
        assert "Is féidir críochnú go huathoibríoch" in " ".join(await spoken(page))
        await tab_to(lambda name: name == "Críochnaigh go huathoibríoch")
        await page.keyboard.press("Enter")
    await expect_one_win(page, app, "Comhghairdeas!")
