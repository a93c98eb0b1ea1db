"""The server does what was asked, and then the link goes down before the page hears of it."""

import re

import pytest
from playwright.async_api import expect

from foighne_server.web.caller import COOKIE
from tests.browser.daily_and_races.steps import begin, make_race, sit_down
from tests.browser.support import button, choose_settings, pile, until
from tests.support.data import win
from tests.support.servers import eventually


@pytest.fixture
async def aoife(app):
    return await app.bot(name="Aoife")


@pytest.fixture
async def page(profile, wire, aoife):
    await choose_settings(profile, speed="off")
    await profile.add_cookies([{"name": COOKIE, "value": aoife.token, "url": wire.url}])
    return await profile.new_page()


async def press_unanswered(page, wire, control, has_happened):
    await control.wait_for()
    # The socket goes deaf once the command is sent. Muting the wire would stop the REST calls too.
    await page.evaluate(
        """() => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (text) {
                send.call(this, text);
                if (!/"(new|race_create)"/.test(text)) return;
                this.onmessage = null;
                WebSocket.prototype.send = send;
            };
        }"""
    )
    await control.click()
    outcome = await eventually(has_happened)
    await unplug(page, wire)
    wire.plug_in()
    return outcome


async def unplug(page, wire):
    """Takes the link down once the page has all its parts, and waits for it to notice."""
    await page.evaluate(
        "import('/static/inspect.js').then((page) => page.loadDeferred()).then(Boolean)"
    )
    await page.wait_for_load_state("networkidle")
    wire.unplug()
    await until(page, "(await import('/static/inspect.js')).client.connection === 'away'")


async def test_a_race_a_duel_and_a_challenge_each_begin_once(app, wire, page, aoife):
    async def races():
        return (await app.get("me/races", aoife.token))["races"]

    def open_game(slot):
        return lambda: app.services.sessions.by_player[aoife.id].in_slot(slot)

    await page.goto(f"{wire.url}/race")
    await page.get_by_label("I only watch").check()
    await press_unanswered(page, wire, button(page, "Make the race"), races)
    await expect(button(page, "Leave the race")).to_be_visible()
    [race] = await races()
    assert (race["role"], race["id"] in page.url) == ("watcher", True)

    await app.stock_winnable("2")
    await page.goto(f"{wire.url}/duel")
    start = button(page.get_by_role("region", name="Draw 3 cards"), "Start a duel")
    await press_unanswered(page, wire, start, open_game("duel:3"))
    await expect(page).to_have_url(re.compile(f"game={open_game('duel:3')().id}"))

    sender = await app.bot()
    challenge = (await app.win_ranked(sender))["id"]
    await page.goto(f"{wire.url}/challenge/{challenge}")
    take_up = button(page, "Take up the challenge")
    dealt = await press_unanswered(page, wire, take_up, open_game("casual"))
    await expect(page.locator(".opponent")).to_be_visible()
    assert page.url.endswith(dealt.id)
    assert len((await app.get(f"challenges/{challenge}", aoife.token))["attempts"]) == 1
    await unplug(page, wire)
    await expect(page.locator('[data-banner="connection"]')).to_contain_text(
        "Your time in the challenge runs until then."
    )


async def test_a_winner_who_missed_the_end_is_told_before_the_rematch(app, wire, page, aoife):
    host = await app.bot(name="Host")
    race = await make_race(app, host, aoife)
    await page.goto(f"{wire.url}/race/{race['id']}")
    await expect(page.locator(".race-people")).to_contain_text("Aoife")
    await begin(app, host, race)
    await expect(pile(page, "stock")).to_be_visible()
    await unplug(page, wire)
    await sit_down(app, aoife, race)
    await aoife.play(win())
    await host.race("end", race=race["id"])
    again = await host.race("rematch", race=race["id"])
    # A fetch that hangs, as on a connection that the outage broke, must not hold the page up.
    await page.route(f"**/races/{race['id']}", lambda _: None)
    wire.plug_in()
    await expect(page.get_by_role("dialog", name="You won the race!")).to_contain_text("Rematch!")
    assert page.url.endswith(again["id"])
