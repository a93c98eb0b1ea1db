"""Cloths and card backs, and browsers that recolour the page."""

from playwright.async_api import expect

from tests.browser.support import button, card, pile, until

# WCAG contrast ratios between the table's colours, as they are now.
CONTRASTS = """() => {
    const style = getComputedStyle(document.querySelector(".table"));
    const canvas = document.createElement("canvas").getContext("2d");
    const luminance = (name) => {
        canvas.fillStyle = style.getPropertyValue(name);
        const [r, g, b] = canvas.fillStyle.match(/\\w\\w/g)
            .map((hex) => parseInt(hex, 16) / 255)
            .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ratio = (light, dark) => luminance(light) / luminance(dark);
    return {
        card: ratio("--stock", "--felt"),
        text: ratio("--on-felt-soft", "--felt"),
        highlight: ratio("--light", "--felt"),
        back: ratio("--stock", "--back-ink"),
        red: ratio("--stock", "--red"),
    };
}"""

# How much of a PNG, given as its bytes, is nearly white.
WHITE_SHARE = """async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    const greens = data.filter((_, n) => n % 4 === 1);
    return greens.filter((green) => green > 230).length / greens.length;
}"""


async def test_every_cloth_and_back_has_good_contrast_and_is_remembered(visit):
    page = await visit(phone=True)
    fetched = "performance.getEntriesByType('resource').some(({name}) => name.includes('/back-'))"
    assert not await page.evaluate(fetched)
    await button(page, "Menu").tap()
    await button(page, "Settings").tap()
    cloths, backs = (
        page.get_by_role("radiogroup", name=name).get_by_role("radio")
        for name in ("Cloth", "Card back")
    )
    seen = []
    for theme in ("Light", "Dark"):
        await page.get_by_role("radio", name=theme).check()
        for cloth, back in zip(await cloths.all(), await backs.all(), strict=True):
            await cloth.check()
            await back.check()
            seen.append(await page.evaluate(CONTRASTS))
    assert len({ratios["card"] for ratios in seen}) == len({ratios["back"] for ratios in seen}) == 8
    assert [ratios for ratios in seen if min(ratios.values()) < 4.5] == []

    await page.reload()
    await expect(page.locator("html")).to_have_attribute("data-cloth", "slate")
    await until(page, fetched)
    back = pile(page, "stock").locator(".back").last
    assert "back-plain.svg" in await back.evaluate("b => getComputedStyle(b).backgroundImage")


async def test_a_browsers_forced_dark_mode_leaves_the_cards_alone(visit):
    page = await visit(theme="light")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    async def white_share():
        return await page.evaluate(WHITE_SHARE, list(await card(page, "AS").screenshot()))

    assert await white_share() > 0.5
    # With a light system theme the page cannot decline, and the face's own ground is all it has.
    await card(page, "AS").locator(".ground").evaluate("ground => ground.remove()")
    assert await white_share() < 0.5
    await page.emulate_media(color_scheme="dark")
    assert await white_share() > 0.5
