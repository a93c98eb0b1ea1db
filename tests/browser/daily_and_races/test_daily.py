from playwright.async_api import expect

from tests.browser.conftest import INSECURE_HOST
from tests.browser.daily_and_races.steps import MOVES, SEED, from_menu, go, hears, win_at_the_table
from tests.browser.support import button, play, stat
from tests.browser.table.positions import until_finish

PLAY = "Play today\u2019s deal"


def deal(page):
    return page.get_by_role("region", name="Draw 3 cards")


def figure(scope, label):
    return scope.locator("dl > div", has_text=label).locator("dd")


async def take_the_deal(page, label=PLAY):
    await button(deal(page), label).click()
    await page.wait_for_url("**/daily?game=*")
    return page.url.rpartition("=")[2]


async def test_a_win_is_shared_and_its_seed_and_replay_come_at_midnight(app, arrive):
    await app.stock_winnable(SEED)
    origin = f"http://{INSECURE_HOST}:{app.port}"
    page, bot = person = await arrive("Aoife", "/daily", origin=origin)
    casual = await bot.new()
    await expect(page.get_by_text("Tuesday")).to_contain_text("17 March")
    await expect(page.get_by_role("timer")).to_contain_text("11:59:")
    game = await take_the_deal(page)
    await play(page, MOVES[:2])
    await go(page, "/daily")
    assert await take_the_deal(page, "Carry on") == game

    result = await win_at_the_table(app, person, game)
    await expect(figure(result, "Your place today")).to_have_text("1")
    line = f"Foighne, 17 Mar 2026, Draw 3 cards: won in 1:40, {len(MOVES)} moves. {origin}/daily"
    await expect(result.get_by_label("Share your result")).to_have_value(line)
    assert await page.evaluate("navigator.clipboard") is None
    await button(result, "Copy").click()
    await expect(button(result, "Copied")).to_be_visible()
    assert (await app.bot(bot.player)).game["id"] == casual["id"]

    app.clock.advance_to("2026-03-17T23:59:59Z")
    await button(result, "Board and calendar").click()
    await expect(deal(page).get_by_label("Share your result")).to_have_value(line)
    await expect(deal(page).get_by_role("row", name="Aoife")).to_contain_text("1:40")
    square = page.get_by_role("button", name="17 March. Draw 3 cards: won first time")
    await square.click()
    day = page.get_by_role("dialog")
    await expect(day).to_contain_text("Secret until the day is over")
    await expect(day.get_by_role("row", name="Aoife")).to_be_visible()
    await expect(day.get_by_role("link")).to_have_count(0)
    await page.keyboard.press("Escape")
    await expect(day).to_have_count(0)

    await app.advance(1)
    await hears(page, "It is a new day")
    await expect(button(deal(page), PLAY)).to_be_visible()
    await expect(figure(deal(page), "Days in a row")).to_have_text("1")
    month = page.locator(".daily-month")
    await month.get_by_label("Draw 3 cards").check()
    await expect(month.get_by_role("row", name="Aoife")).to_contain_text("1:40")
    await button(page, "Earlier month").click()
    await expect(month).to_contain_text("Table for February 2026")
    await expect(month.get_by_role("row")).to_have_count(0)
    await expect(page.get_by_role("table", name="February 2026").locator("td > *")).to_have_count(
        28
    )
    await button(page, "Later month").click()
    await square.click()
    await expect(day.locator("code").first).to_have_text(SEED)
    for name in ("Watch your replay", "Watch the replay"):
        await expect(day.get_by_role("link", name=name)).to_have_attribute(
            "href", f"/replay/{game}"
        )


async def test_a_second_attempt_and_a_game_open_across_midnight_are_explained(app, arrive):
    await app.stock_winnable(SEED)
    page, _ = await arrive("Aoife", "/daily")
    first = await take_the_deal(page)
    await play(page, MOVES[:1])
    await from_menu(page, "Give up")
    await button(page.get_by_role("dialog", name="Give up this attempt?"), "Give up").click()
    await button(page, "Board and calendar").click()
    await expect(deal(page)).to_contain_text("Your first attempt ended without a win.")
    second = await take_the_deal(page, "Play it again")
    assert second != first
    await hears(page, "Only your first attempt goes on the board")
    await play(page, MOVES[:1])

    await app.advance(12 * 3600)
    await hears(page, "Midnight has passed.")
    await play(page, MOVES[1:2])
    await page.reload()
    await expect(stat(page, "moves")).to_have_text("2")
    await button(page, "Go to today\u2019s deal").click()
    finish = deal(page).get_by_role("link", name="Finish it")
    await expect(finish).to_have_attribute("href", f"/daily?game={second}")
    await app.stock_winnable("2")
    await button(deal(page), PLAY).click()
    await button(page.get_by_role("dialog", name="Leave your earlier game?"), PLAY).click()
    await expect(page.get_by_role("heading", name="Daily deal, 18 Mar")).to_be_visible()
    await expect(stat(page, "moves")).to_have_text("0")


async def test_an_earlier_days_certain_win_is_finished_on_the_way_to_todays_deal(app, arrive):
    await app.stock_winnable("2")
    page, bot = await arrive("Aoife", "/daily")
    earlier = await bot.new(kind="daily")
    await bot.play(until_finish("2"))
    await app.advance(12 * 3600)
    await app.stock_winnable(SEED)
    await page.reload()
    await button(deal(page), PLAY).click()
    await button(page.get_by_role("dialog", name="Finish the deal of"), "Auto-finish").click()
    await expect(page.get_by_role("heading", name="Daily deal, 18 Mar")).to_be_visible()
    assert (await app.get(f"games/{earlier['id']}"))["status"] == "won"


async def test_a_sign_out_elsewhere_takes_the_daily_game_off_the_table(app, arrive):
    await app.stock_winnable(SEED)
    page, bot = await arrive("Aoife", "/daily")
    await take_the_deal(page)
    await play(page, MOVES[:1])
    await app.request("POST", "me/sign-out", bot.token)
    await expect(button(deal(page), PLAY)).to_be_visible()
    await expect(page.locator("[data-card]")).to_have_count(0)
