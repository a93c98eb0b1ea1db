"""Two browsers that are never online together go through a challenge and its answer."""

from playwright.async_api import expect

from tests.browser.support import (
    axe,
    button,
    choose_settings,
    play,
    rules_loaded,
    saved,
    skip,
    topic,
)
from tests.support.data import win

MOVES = win("1", 3)
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data }"


async def visit(new_context, url, **options):
    context = await new_context(service_workers="block", reduced_motion="reduce", **options)
    await choose_settings(context, speed="off", draw=3)
    page = await context.new_page()
    await page.goto(url)
    return page


async def leave(page):
    """Closes the browser, and gives what it had stored."""
    stored = await page.context.storage_state()
    await page.context.close()
    return stored


async def begin(page):
    await rules_loaded(page)
    await play(page, MOVES[:1])
    await saved(page)


async def finish(app, page, seconds):
    app.clock.advance(seconds)
    await skip(page, MOVES[1:])
    return page.get_by_role("dialog")


async def test_a_challenge_and_its_answer(app, new_context):
    aoife = await visit(new_context, f"{app.url}/deal/1?draw=3")
    await begin(aoife)
    await aoife.request.patch(f"{app.url}/api/v1/me", data={"name": "Aoife"})
    await button(await finish(app, aoife, 445), "Challenge a friend").click()
    link = await aoife.get_by_label("Link to send").input_value()
    assert await axe(aoife) == []
    her_browser = await leave(aoife)

    brian = await visit(new_context, link, viewport={"width": 390, "height": 750})
    await expect(brian.get_by_role("heading", level=1)).to_have_text("Beat 7:25")
    await expect(brian.locator("main")).to_contain_text("Aoife won this game")
    assert await axe(brian) == []
    # Coming back to the tab draws the page afresh.
    take_up = button(brian, "Take up the challenge")
    await take_up.focus()
    old = await take_up.element_handle()
    await brian.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await old.wait_for_element_state("hidden")
    await expect(take_up).to_be_focused()
    await take_up.click()
    theirs = brian.locator(".opponent .theirs")
    await expect(theirs).to_contain_text("Aoife")
    await begin(brian)
    await brian.request.patch(f"{app.url}/api/v1/me", data={"name": "Brian"})
    await brian.keyboard.press("l")
    await expect(brian.locator("#announcer")).to_contain_text("Aoife, recorded: 1 card home by now")
    # The recording runs on while he is away, and the home page finds the same attempt.
    app.clock.advance(446)
    await brian.goto(app.url)
    await expect(theirs.locator("b")).to_have_text("7:25")
    assert await axe(brian) == []
    await rules_loaded(brian)
    result = await finish(app, brian, 4)
    await expect(result).to_contain_text("Aoife beat you")
    await expect(result.locator(".headline")).to_have_count(0)
    await expect(result.locator(".head-to-head b [aria-hidden]")).to_have_text(["7:30", "7:25"])
    assert await axe(brian) == []
    await brian.evaluate(f"() => {{ {SHARE_SHEET} }}")
    await button(result, "Answer with a challenge").click()
    answer = await (await brian.wait_for_function("() => window.shared")).json_value()
    assert answer["title"] == "Beat 7:30"
    await leave(brian)

    aoife = await visit(new_context, app.url, storage_state=her_browser)
    await expect(aoife.locator(".banner")).to_contain_text("Brian has played your challenge.")
    await button(aoife, "See the result").click()
    await expect(aoife.locator(".challenge-list")).to_contain_text("You beat Brian")
    assert await axe(aoife) == []
    await aoife.get_by_role("link", name="See the answer").click()
    await expect(aoife.get_by_role("heading", level=1)).to_have_text("Beat 7:30")
    assert aoife.url == answer["url"]
    await expect(aoife.locator(".challenge-outcome")).to_contain_text("You beat Brian")


async def test_a_bots_unwon_game_with_house_rules_in_irish_on_a_narrow_phone(app, new_context):
    made = {"name": "Wolfeschlegelsteinhausenbergerdo", "bot": True}
    bot = await app.bot((await app.request("POST", "players", json=made)).body)
    await bot.new(seed="1", variant="vegas")
    await bot.play(MOVES[:1])
    link = f"{app.url}/challenge/{(await bot.act('resign'))['id']}"
    narrow = {"locale": "ga-IE", "color_scheme": "dark", "viewport": {"width": 320, "height": 568}}
    page = await visit(new_context, link, **narrow)
    await expect(page.locator("main")).to_contain_text("(bota) 1 as 52 cárta abhaile")
    assert await axe(page) == []
    await button(page, "Glac leis an dúshlán").click()
    await expect(page.locator(".mode")).to_contain_text("Vegas")
    await play(page, ["s"])
    assert await axe(page) == []
    await page.locator(".dock [aria-haspopup]").click()
    give_up = button(page.get_by_role("dialog"), topic("ga", "game")["resign"])
    await give_up.click()
    await expect(page.get_by_role("dialog")).to_contain_text(topic("ga", "game")["resign.ask"])
    await give_up.click()
    await expect(page.locator(".head-to-head b")).to_have_text(
        ["0 cárta sa bhaile", "1 chárta sa bhaile"]
    )
    assert page.url == link
    assert await axe(page) == []
