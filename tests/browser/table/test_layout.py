import colorsys
import re

import pytest
from playwright.async_api import expect

from tests.browser.support import axe, button, card, centre, pile, serve_sources, skip, topic, until
from tests.browser.table.positions import LONG_RUN, LONG_SEED, long_column

SIZES = [(320, 568), (360, 640), (568, 320), (640, 360), (768, 1024), (1280, 720), (1920, 1080)]

# For each card on show: can its rank and a suit be seen whole, and what does a tap there touch?
INDEXES = """() => [...document.querySelectorAll("[data-card]")].map((card) => {
    const reaches = (x, y) => document.elementFromPoint(x, y) === card;
    const whole = (part) => {
        const { left, top, right, bottom, width } = part.getBoundingClientRect();
        return width > 0 && reaches(left, top) && reaches(right, bottom);
    };
    const rank = card.querySelector(".rank");
    const ink = rank.getBBox().height + parseFloat(getComputedStyle(rank).strokeWidth);
    const art = card.firstChild.getBoundingClientRect();
    return {
        card: card.dataset.card,
        readable: whole(rank) && [...card.querySelectorAll(".corner, .beneath")].some(whole),
        inside: art.left >= 0 && art.right <= innerWidth && art.bottom <= innerHeight,
        rank: ink * rank.getCTM().d,
        width: art.width,
    };
})"""

CLIPPED_CONTROLS = """() => [...document.querySelectorAll(".play :is(button, input, dd)")]
    .filter((control) => control.checkVisibility())
    .filter((control) => {
        const { left, top, right, bottom } = control.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + 0.5;
    })
    .map((control) => control.outerHTML)"""

# On the cloth, a long column or a message would cover it.
MODE_IS_OFF_THE_CLOTH = """() => {
    const [mode, cloth] = [".mode", ".cloth"].map(
        (part) => document.querySelector(part).getBoundingClientRect());
    const beside = mode.right <= cloth.left || mode.left >= cloth.right;
    return mode.height > 0 && (mode.bottom <= cloth.top || beside);
}"""

# The controls that a press would miss, even after scrolling whatever the player can scroll.
UNREACHABLE = """(scope) => [...document.querySelectorAll(`${scope} :is(button, input)`)]
    .filter((control) => control.checkVisibility())
    .filter((control) => {
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })
    .map((control) => control.outerHTML)"""


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")


async def check_every_size(page):
    for size in SIZES:
        await resize(page, *size)
        for index in await page.evaluate(INDEXES):
            assert index["readable"], (size, index)
            assert index["inside"], (size, index)
            assert index["rank"] >= 12 * min(index["width"] / 50, 1), (size, index)
        assert await page.evaluate(CLIPPED_CONTROLS) == [], size
        assert await page.evaluate(MODE_IS_OFF_THE_CLOTH), size
        scrolls = await page.evaluate(
            "({scrollWidth, scrollHeight} = document.documentElement, [scrollWidth, scrollHeight])"
        )
        assert tuple(scrolls) == size


async def test_the_longest_column_is_readable_and_reachable_at_every_size(visit):
    page = await visit(f"/deal/{LONG_SEED}?draw=1&lang=ga", showScore=True)
    await skip(page, long_column())
    await expect(pile(page, "7")).to_have_accessible_name(
        "Colún 7: 6 aghaidh síos, 13 aghaidh suas"
    )
    await check_every_size(page)

    await resize(page, 360, 640)
    assert await axe(page) == []
    await resize(page, 640, 360)
    # Overlapped cards are excused from target size only here, where the column would not fit.
    for rule, element in await axe(page):
        assert rule == "target-size"
        assert 'data-in="7"' in element
        assert f'data-card="{LONG_RUN[-1]}"' not in element


async def test_large_print_is_larger_and_fits_with_the_stock_at_the_foot(visit):
    page = await visit(f"/deal/{LONG_SEED}?draw=1", largePrint=True, stockAtFoot=True)
    await skip(page, long_column())
    await check_every_size(page)
    await resize(page, 390, 750)
    assert min(index["rank"] for index in await page.evaluate(INDEXES)) > 22
    assert await centre(page, '[data-pile="stock"]') == pytest.approx([360, 645], abs=15)
    assert await axe(page) == []


@pytest.mark.parametrize("language", ["en", "ga"])
async def test_every_control_can_be_pressed_with_a_default_font_of_32_px(visit, language):
    page = await visit(language=language, showScore=True)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    await expect(page.locator("html")).to_have_css("font-size", "32px")
    texts = topic(language, "play")
    # The last is a laptop's window at 400% zoom.
    for size in [(1366, 768), (360, 640), (640, 360), (320, 568), (341, 192)]:
        await resize(page, *size)
        assert await page.evaluate(UNREACHABLE, ".play") == [], size
        await button(page, texts["options"]).click()
        await expect(button(page, texts["dealNow"])).to_be_visible()
        assert await page.evaluate(UNREACHABLE, "dialog") == [], size
        await page.keyboard.press("Escape")


async def test_a_fanned_waste_shows_rank_and_suit_for_either_hand(visit):
    for left_handed in (False, True):
        page = await visit(leftHanded=left_handed)
        await skip(page, ["s"] * 7)
        await expect(card(page, "TH")).to_have_attribute("data-in", "waste")
        await check_every_size(page)
        stock, home = [await centre(page, f'[data-pile="{name}"]') for name in ("stock", "fC")]
        assert (stock[0] > home[0]) == left_handed


async def test_four_colours_are_two_families(visit):
    page = await visit(fourColours=True)
    await skip(page, ["7D>4"])
    inks = {}
    for name in ("6H", "7D", "2C", "AS"):
        colour = await card(page, name).locator(".face").evaluate("f => getComputedStyle(f).color")
        inks[name[1]] = colorsys.rgb_to_hsv(*(int(n) / 255 for n in re.findall(r"\d+", colour)))
    assert len(set(inks.values())) == 4
    for hue, _, value in (inks["H"], inks["D"]):
        assert hue < 40 / 360
        assert value > 0.75
    for hue, _, value in (inks["C"], inks["S"]):
        assert 200 / 360 < hue < 250 / 360
        assert value < 0.6


async def test_courts_get_their_figures_after_the_table_is_playable(visit):
    page = await visit()
    await skip(page, ["9S>6"])
    await until(page, "document.querySelectorAll('[data-card=KH] path').length > 12")
    assert await card(page, "KH").locator("image, use").count() == 0


async def test_every_suit_is_drawn_whole_wherever_it_is_placed(visit):
    page = await visit()
    await serve_sources(page)
    boxes = await page.evaluate(
        """async () => {
            const { pips } = await import("/source/table/faces.js");
            return [..."CDHS"].map((suit) => {
                const two = pips(suit, [[1, 0, 0, 1, 20, 20], [-2, 0, 0, -2, 20, 100]]);
                document.querySelector(".face").append(two);
                const { x, y, width, height } = two.getBBox();
                return [x + width / 2, y, y + height];
            });
        }"""
    )
    assert boxes == [pytest.approx([20, 10, 120], abs=1.5)] * 4
