import csv
import json
import re

from playwright.async_api import expect

from tests.browser.pages.club import (
    ADMIN,
    MARKUP,
    download,
    figure,
    link,
    lose,
    names,
    radio,
    run_race,
    winner,
)
from tests.browser.support import button
from tests.support.servers import ADMIN_TOKEN


async def times_on_the_board(app):
    return [entry["time_ms"] for entry in (await app.get("leaderboards/3"))["entries"]]


async def test_the_token_stays_in_its_tab_and_no_player_is_made(app, visit):
    page = await visit("/admin#token=wrong")
    await expect(page.locator("main")).to_contain_text("did not accept that token")
    token = page.get_by_label("Admin token")
    await token.fill("still wrong, agus ní ASCII é €")
    await token.press("Enter")
    await expect(token).to_have_accessible_description(re.compile("did not accept"))
    await token.fill(f" {ADMIN_TOKEN} ")
    await token.press("Enter")
    await expect(page.get_by_text("Online now: 0")).to_be_visible()
    await page.reload()
    await expect(page.get_by_text("Online now: 0")).to_be_visible()

    other = await page.context.new_page()
    await other.goto(f"{app.url}/admin")
    await expect(other.get_by_label("Admin token")).to_be_visible()
    await other.goto(app.url + ADMIN)
    await expect(other.get_by_text("Online now: 0")).to_be_visible()
    assert other.url == f"{app.url}/admin"
    await button(other, "Lock").click()
    await expect(other.get_by_label("Admin token")).to_be_visible()
    assert ADMIN_TOKEN not in await other.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert await page.context.cookies() == []
    assert (await app.get("admin/stats", ADMIN_TOKEN))["players"] == 0


async def test_last_week_at_a_click_with_its_downloads(app, visit):
    await lose(app, await winner(app, "=1+1", 100))
    app.clock.advance_to("2026-03-23T00:30:00Z")
    await winner(app, MARKUP, 200)
    page = await visit(ADMIN)
    await expect(page.locator(".online bdi")).to_have_count(2)
    await expect(figure(page, "Played")).to_have_text(["0", "3"])
    await expect(names(page)).to_have_text([MARKUP, "=1+1"])

    await button(page, "Last week").click()
    await expect(page).to_have_url(f"{app.url}/admin?from=2026-03-16&to=2026-03-22")
    await expect(figure(page, "Win rate").last).to_have_text("50%")
    await expect(names(page)).to_have_text(["=1+1"])
    await expect(page.locator(".plot svg").last).to_have_accessible_name(
        "Draw 3 cards. From 16 Mar 2026 to 22 Mar 2026. Played: 2. Won: 1."
    )
    name, text = await download(page, button(page, "By day: download as CSV"))
    assert name == "foighne-days-2026-03-16-2026-03-22.csv"
    assert len(list(csv.DictReader(text.splitlines()))) == 7
    _, text = await download(page, button(page, "Players: download as CSV"))
    assert [row["name"] for row in csv.DictReader(text.splitlines())] == ["'=1+1"]
    _, text = await download(page, button(page, "Players: download as JSON"))
    assert [player["name"] for player in json.loads(text)["players"]] == ["=1+1"]

    last = page.get_by_label("To", exact=True)
    await page.get_by_label("From", exact=True).fill("2026-03-23")
    await button(page, "Show").click()
    await expect(last).to_have_accessible_description("This is before the first day.")
    await last.fill("2026-03-23")
    await button(page, "Show").click()
    await expect(names(page)).to_have_text([MARKUP])
    await expect(button(page, "Today")).to_have_attribute("aria-pressed", "true")
    app.clock.advance(24 * 3600)
    await button(page, "Today").click()
    await expect(last).to_have_value("2026-03-24")


async def test_a_held_win_is_released_voided_and_restored(app, visit):
    await app.win_ranked(await winner(app, "Aoife", 100), "2", seconds=2)
    page = await visit(ADMIN)
    await link(page, "Review").click()
    await page.get_by_role("button", name="Release").click()
    await expect(page.get_by_text("No win is waiting for you")).to_be_visible()
    assert await times_on_the_board(app) == [2000]

    await radio(page, "All").check()
    await page.get_by_role("button", name="Void").first.click()
    await button(page.get_by_role("dialog"), "Void").click()
    await expect(page.get_by_role("button", name="Restore")).to_be_focused()
    assert await times_on_the_board(app) == [100_000]
    await page.keyboard.press("Enter")
    await expect(page.locator("main")).to_contain_text("Restored: the win of Aoife.")
    assert await times_on_the_board(app) == [2000]


async def test_a_player_is_found_renamed_hidden_and_deleted(app, visit):
    await winner(app, "Aoife", 200)
    bot = await winner(app, MARKUP, 100)
    page = await visit(ADMIN)
    await radio(page, "Players").check()
    await page.get_by_role("searchbox").fill("sean")
    await button(page, "Find").click()
    await expect(names(page)).to_have_text([MARKUP])
    await button(page, f"Manage: {MARKUP}").click()
    dialog = page.get_by_role("dialog").first
    await dialog.get_by_label("Name", exact=True).fill("Seán Óg")
    await button(dialog, "Rename").click()
    await expect(dialog).to_have_accessible_name("Seán Óg")
    await dialog.get_by_role("switch", name="This player is a bot").click()
    await expect(dialog.locator(".notice").last).to_have_text("Marked as a bot.")
    await dialog.get_by_role("switch", name="Hide").click()
    await expect(dialog.locator(".notice").last).to_have_text("This player is hidden.")
    assert await times_on_the_board(app) == [200_000]
    await page.keyboard.press("Escape")
    await expect(button(page, "Manage: Seán Óg")).to_be_focused()
    await expect(page.locator("tbody")).to_contain_text("Seán Óg Bot Hidden")

    await page.keyboard.press("Enter")
    await link(dialog, "See their results").click()
    await expect(page.get_by_role("table", name="Results").locator("bdi")).to_have_text(["Seán Óg"])
    await page.go_back()
    await button(page, "Manage: Seán Óg").click()
    await button(dialog, "Delete the player").click()
    await button(page.get_by_role("dialog").last, "Delete the player").click()
    await expect(page.get_by_text("No players were found")).to_be_visible()
    assert (await app.request("GET", "me", bot.token)).status == 401


async def test_every_player_is_paged_and_downloaded(app, visit):
    everyone = [(await app.player(f"Player {n:03}"))["name"] for n in range(201)]
    page = await visit(ADMIN)
    await expect(names(page)).to_have_text(everyone[:25])
    await button(page, "Next").click()
    await expect(names(page)).to_have_text(everyone[25:50])
    _, text = await download(page, button(page, "Players: download as JSON"))
    assert [player["name"] for player in json.loads(text)["players"]] == everyone


async def test_a_past_race_has_its_standings(app, visit):
    second = await app.bot(name=MARKUP)
    await run_race(app, await app.bot(name="Aoife"), second)
    page = await visit(ADMIN)
    await radio(page, "Races").check()
    await expect(page.get_by_role("rowheader")).to_have_text(["1. Aoife", f"2. {MARKUP}"])
    await link(page, "Replay: Aoife").click()
    await expect(page.locator(".page-head")).to_contain_text("Aoife · Draw 3 cards · Race")
