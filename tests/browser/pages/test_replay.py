import re
from hashlib import sha256

from playwright.async_api import expect

from foighne import records, rules, solver
from tests.browser.conftest import INSECURE_HOST
from tests.browser.pages.club import BLUNDER, MARKUP, download, link, lose, winner
from tests.browser.support import button, card, shown, spoken, stat
from tests.support.data import win


def columns_after(moves):
    table = records.replay(records.Record("1", 3, tuple(moves))).table
    return [list(column.up) for column in table.columns]


async def expect_move(page, number):
    await expect(page.get_by_role("slider")).to_have_value(str(number))
    piles = await shown(page)
    assert [piles[pile] for pile in "1234567"] == columns_after(win()[:number])


async def test_a_replay_steps_scrubs_and_plays(app, visit):
    bot = await winner(app, MARKUP)
    page = await visit(f"/replay/{bot.game['id']}?move=2")
    await expect(page.locator(".page-head bdi")).to_have_text(MARKUP)
    await expect(page.locator("[data-card]").first).to_be_visible()
    await expect_move(page, 2)
    for key, number in [("Home", 0), ("ArrowLeft", 0), ("Shift+ArrowRight", 10), ("Home", 0)]:
        await page.keyboard.press(key)
        await expect_move(page, number)
    await page.keyboard.press("ArrowRight")
    assert (await spoken(page))[-1].startswith(f"Move 1 of {len(win())}. Ace, spades to its")
    await page.keyboard.press("r")
    assert "Foundation, spades: 1 card. Ace, spades." in (await spoken(page))[-1]

    await page.get_by_role("button", name=re.compile(r"^40\. ")).click()
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".move-list [aria-current]")).to_be_focused()
    await expect_move(page, 41)
    await expect(page).to_have_url(re.compile(r"\?move=41$"))
    await page.get_by_role("slider").fill(str(len(win()) - 4))
    await expect_move(page, len(win()) - 4)
    await page.get_by_label("Speed").select_option("8")
    await button(page, "Play the replay").click()
    await expect_move(page, len(win()))
    assert (await spoken(page))[-1].endswith("The game is won.")

    await page.get_by_label("Speed").select_option("0.5")
    await button(page, "Play the replay").click()
    await button(page, "Pause").click()
    await expect(button(page, "Play the replay")).to_be_visible()
    assert int(await page.get_by_role("slider").input_value()) < len(win())


async def test_the_record_and_the_hash_on_an_insecure_origin(app, visit):
    bot = await winner(app, "Aoife")
    page = await visit(f"http://{INSECURE_HOST}:{app.port}/replay/{bot.game['id']}")
    assert not await page.evaluate("isSecureContext")
    await page.get_by_text("Did you note the hash").click()
    # This browser never saw the hash while the seed was secret.
    await expect(page.get_by_text("the seed matches")).to_have_count(0)
    noted = page.get_by_label("The hash that you noted")
    await noted.fill(sha256(b"2").hexdigest())
    await noted.press("Enter")
    await expect(noted).to_have_accessible_description(re.compile("not this seed"))
    await noted.fill(f" {sha256(b'1').hexdigest().upper()} ")
    await noted.press("Enter")
    await expect(page.locator("form")).to_contain_text("the cards were fixed")

    _, text = await download(page, button(page, "Download the record"))
    assert rules.is_won(records.replay(records.read_record(text)).table)
    await expect(link(page, "Play this deal again")).to_have_attribute("href", "/deal/1?draw=3")
    board = link(page, re.compile("This deal.s leaderboard"))
    await expect(board).to_have_attribute("href", "/leaderboard?seed=1&draw=3")


async def test_a_replay_is_checked_against_the_hash_noted_during_the_game(app, visit):
    bot = await app.bot()
    game = (await bot.new())["id"]
    await bot.play(["s"])
    page = await visit("/", bot)
    await page.locator("[data-card]").first.wait_for()
    await bot.act("resign")
    await page.goto(f"{app.url}/replay/{game}")
    await expect(page.get_by_text("the seed matches the hash")).to_be_visible()

    other = {"seed": "2", "seed_sha256": sha256(b"2").hexdigest()}
    swapped = await app.get(f"games/{game}") | other
    await page.route(f"**/games/{game}", lambda route: route.fulfill(json=swapped))
    await page.reload()
    await expect(page.get_by_text("The seed does not match the hash")).to_be_visible()


async def test_a_mistake_is_shown_once_the_coach_is_free_and_can_be_tried_again(app, visit):
    # Having seen every card and begun again, the player cannot put the loss down to luck.
    bot = await app.bot()
    await bot.new(seed="10")
    await bot.play(solver.solve(rules.deal("10"), 3).moves[:-1])
    await bot.act("restart")
    await bot.play(BLUNDER)
    await bot.act("resign")
    app.solver.busy = True
    page = await visit(f"/replay/{bot.game['id']}")
    review = page.locator(".review")
    await expect(review).to_contain_text("on its way")
    app.solver.busy = False
    await expect(review).to_contain_text("A mistake at move 3 lost this game.")
    await expect(review).to_contain_text(re.compile(r"Accuracy: \d+%"))
    await expect(page.locator(".move-list .fatal")).to_have_accessible_name(re.compile(r"^3\. "))

    mistake = page.locator(".mistakes button")
    await expect(mistake).to_have_accessible_name(re.compile("Played: Move the Eight, hearts"))
    await mistake.click()
    await expect(page.get_by_role("slider")).to_have_value("2")
    await expect(card(page, "8D")).to_contain_class("marked")
    await expect(page.locator(".table")).not_to_contain_class("bad")
    assert "Better: Move the Eight, diamonds" in (await spoken(page))[-1]
    await page.locator(".chances").click(position={"x": 1, "y": 30})
    await expect(page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", re.compile(r"^The deal.* Chance of winning here: \d+%$")
    )

    await page.goto(f"{page.url.split('?')[0]}?show=mistake")
    await expect(page.locator("main")).to_contain_text("is a mistake: the 8♥\ufe0e onto the 9")
    await expect(page.get_by_role("slider")).to_have_value("2")
    await expect(card(page, "8H")).to_contain_class("marked")
    await expect(page.locator(".table")).to_contain_class("bad")
    position = await shown(page)
    await button(page, "Try again from here").click()
    await expect(stat(page, "moves")).to_have_text("2")
    assert await shown(page) == position
    await expect(page.locator(".play .mode")).to_contain_text("Practice")


async def test_the_other_verdicts_and_a_game_with_no_replay(app, visit):
    bot = await app.bot()
    page = await visit(f"/replay/{(await bot.new())['id']}")
    await expect(page.get_by_text("There is no replay here")).to_be_visible()
    await page.goto(f"{app.url}/replay/{await lose(app, bot)}")
    await expect(page.locator(".review")).to_contain_text("Bad luck: move 3 was sensible")
    for seed, draw, options, words in [
        ("832", 1, {}, "could never be won"),
        ("1", 3, {}, "could still be won"),
        ("1", 3, {"budget": 5}, "We do not know"),
    ]:
        app.solver.options = options
        await page.goto(f"{app.url}/replay/{await lose(app, bot, seed, draw, ['s'])}")
        await expect(page.locator(".review")).to_contain_text(words, timeout=120_000)
        await expect(page.locator(".mistakes")).to_have_count(0)
