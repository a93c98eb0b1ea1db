"""A language is one file, and a browser that cannot run the page is told so."""

import json
import shutil

from playwright.async_api import expect

from foighne_server.web import languages, replies
from tests.browser.support import button, play, serve_sources, stat

# "qaa" is a tag set aside for private use, so no browser knows it.
MADE_UP = {
    "language": {"name": "Zorbish", "locale": "de-DE"},
    "shell": {"menu": "Zorb </script>", "noScript": "Zorb <needs> script."},
    "menu": {"settings": "Zorbings"},
    "calendar": {"short.Sep": "Zep"},
}
FORMATS = """async () => {
    await (await import("/source/shell/text.js")).loadAllTexts();
    const { formatDate, formatNumber } = await import("/source/shell/format.js");
    return [formatNumber(1234.5), formatDate("2026-09-01")];
}"""


async def test_a_made_up_language_needs_only_its_file(app, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "FOLDER", shutil.copytree(languages.FOLDER, tmp_path / "texts"))
    (languages.FOLDER / "qaa.json").write_text(json.dumps(MADE_UP))
    await app.restart()
    assert b"<noscript><p>Zorb &lt;needs&gt; script." in await app.get("/?lang=qaa")

    page = await visit()
    await button(page, "Menu").click()
    await button(page, "Zorbish").click()
    await expect(page.locator("html")).to_have_attribute("lang", "qaa")
    await page.goto(f"{app.url}/?lang=qaa")
    await expect(button(page, "New game")).to_be_visible()
    await button(page, "Zorb </script>").click()
    await button(page, "Zorbings").click()
    await expect(page.get_by_role("radio", name="Zorbish")).to_be_checked()
    await serve_sources(page)
    assert await page.evaluate(FORMATS) == ["1.234,5", "1. Zep 2026"]


async def test_a_browser_that_is_too_old_says_so_in_its_language(app, browser):
    page = await browser.new_page(locale="ga-IE")
    await page.add_init_script("delete Object.hasOwn")
    await page.goto(app.url)
    await expect(page.locator("#too-old")).to_be_visible()
    await expect(page.locator("#too-old")).to_contain_text("róshean")
    await expect(page.locator("#too-old")).to_contain_text("Safari 15.4, Firefox 115, Chrome 109")
    await expect(page.locator("#page")).to_be_empty()
    await page.close()


async def test_where_the_policy_refuses_webassembly_the_game_plays_online(
    app, new_context, monkeypatch
):
    # Safari 15 does not know this keyword.
    policy = replies.SECURITY_HEADERS["Content-Security-Policy"].replace("'wasm-unsafe-eval'", "")
    monkeypatch.setitem(replies.SECURITY_HEADERS, "Content-Security-Policy", policy)
    page = await (await new_context(service_workers="block")).new_page()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(f"{app.url}/deal/1?draw=3")
    await play(page, ["AS>f", "s"])
    refused = """async () => (await import("/static/inspect.js")).client
        .dealOffline({ draw: 1 }).catch((error) => error.code)"""
    assert await page.evaluate(refused) == "needs_server"
    await expect(stat(page, "moves")).to_have_text("2")
    assert not [url for url in asked if "micropython" in url]
