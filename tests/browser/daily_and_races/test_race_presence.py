"""Being at a race or elsewhere on the site, and whose name is in it."""

from playwright.async_api import expect

from tests.browser.daily_and_races.steps import (
    MOVES,
    begin,
    go,
    heading,
    hears,
    make_race,
    sit_down,
)
from tests.browser.support import button
from tests.support.servers import eventually

PHONE = {"viewport": {"width": 360, "height": 640}}


async def test_a_racer_on_another_page_is_seen_as_away_and_called_to_the_start(app, arrive):
    host = await app.bot(name="Host")
    race = await make_race(app, host)
    page, guest = await arrive("Aoife", f"/race/{race['id']}", **PHONE)
    await button(page, "Join the race").click()
    await host.race("away", race=race["id"])
    await expect(page.locator(".race-people [data-away]")).to_contain_text("Host")
    await expect(heading(page)).to_have_text("Waiting for Host to come back")

    await guest.race("leave", race=race["id"])
    await button(page, "Join the race").click()
    await expect(page.locator(".race-mine")).to_be_visible()
    await host.race("here", race=race["id"])
    await go(page, "/help")
    await host.pushed("race", lambda race: [r["here"] for r in race["players"]] == [True, False])
    await begin(app, host, race)
    await hears(page, "has begun, and you are in it.")
    await button(page, "Go to the race").click()
    await expect(page.locator("[data-card]")).to_have_count(7)
    await expect(page.locator(".race-call")).to_have_count(0)


async def test_a_host_that_is_a_bot_is_labelled_once(app, arrive):
    made = await app.request("POST", "players", json={"name": "Seilide", "bot": True})
    race = await make_race(app, await app.bot(made.body))
    page, _ = await arrive("Aoife", f"/race/{race['id']}")
    await expect(page.get_by_text("Hosted by")).to_have_text("Hosted by Seilide (bot)")


async def test_a_latecomer_who_went_to_play_alone_is_invited_to_the_rematch(app, arrive):
    host = await app.bot(name="Host")
    race = await make_race(app, host)
    await begin(app, host, race)
    page, late = await arrive("Aoife", f"/race/{race['id']}", **PHONE)
    await expect(page.get_by_text("it is too late to join")).to_be_visible()

    async def is_known_to_the_race():
        return (await app.get("me/export", late.token))["races"]

    await eventually(is_known_to_the_race)
    await go(page, "/")
    await host.race("end", race=race["id"])
    again = await host.race("rematch", race=race["id"])
    await expect(page.locator(".race-call")).to_contain_text("Host invites you to a rematch.")
    await button(page, "Undo").focus()
    await button(page, "Not now").press("Enter")
    await host.pushed("race", lambda race: race["id"] == again["id"] and not race["invited"])
    await expect(page.locator(".race-call")).to_have_count(0)
    await expect(button(page, "Undo")).to_be_focused()


async def test_another_name_in_the_join_box_asks_whether_it_is_the_same_person(app, arrive):
    race = await make_race(app, await app.bot(name="Host"))
    earlier = await app.bot(name="Earlier Pupil")
    await earlier.new()
    await earlier.play(["s"])
    elsewhere = (await app.request("POST", "me/recovery-code", earlier.token)).body["code"]
    page, _ = await arrive(earlier, f"/race/{race['id']}")
    await page.get_by_label("Your name").fill("Niamh")
    await button(page, "Join the race").click()
    await expect(page.get_by_role("dialog", name="Are you Earlier Pupil?")).to_be_visible()
    await button(page, "No, I am someone else").click()
    await expect(page.locator(".race-people .race-mine")).to_contain_text("Niamh")
    kept = await app.request("POST", "players/recover", json={"code": elsewhere})
    assert kept.body["name"] == "Earlier Pupil"


async def test_the_standings_praise_only_a_winner_and_keep_a_long_name_whole(app, arrive):
    page, host = await arrive("Maolsheachlainnín", "/race", **PHONE)
    lone = await make_race(app, host)
    await begin(app, host, lone)
    await sit_down(app, host, lone)
    await host.play(MOVES[:1])
    await host.act("resign")
    await go(page, f"/race/{lone['id']}")
    await expect(heading(page)).to_have_text("The race is over.")

    race = await make_race(app, host, await app.bot(), await app.bot())
    await go(page, f"/race/{race['id']}")
    await page.get_by_label("Generated names only").check()
    await hears(page, "In this race you are")
    await expect(page.locator(".race-people")).not_to_contain_text("Maolsheachlainnín")
    await page.get_by_label("Generated names only").uncheck()
    await expect(page.locator(".race-people")).to_contain_text("Maolsheachlainnín")
    await begin(app, host, race)
    await sit_down(app, host, race)
    await host.play(MOVES[:1])
    await host.race("end", race=race["id"])
    await expect(heading(page)).to_have_text("You won the race!")
    name = page.locator('.race-podium [data-place="1"] bdi')
    assert await name.evaluate("e => e.offsetHeight < 2 * parseFloat(getComputedStyle(e).fontSize)")
