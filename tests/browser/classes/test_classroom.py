"""A class on plain HTTP: the leader's list and cards, and pupils who share a tablet."""

import re

import pytest
from playwright.async_api import expect

from foighne_server.web.caller import COOKIE
from tests.browser.conftest import INSECURE_HOST
from tests.browser.daily_and_races.steps import MOVES, begin, heading
from tests.browser.support import axe, button, choose_settings, play, rules_loaded, saved, stat
from tests.server.classes.steps import Class

FIRST = ["Aoife", "Seán", "Caoimhe", "Tadhg", "Zoë", "Oisín", "Olena"]
LAST = ["Ní Bhriain", "Ó Súilleabháin", "O’Neill", "Kowalska"]
PUPILS = [f"{first} {last}" for last in LAST for first in FIRST]
PASTED = "Rang a Sé\nUimh.\tSloinne\tAinm\n" + "".join(
    f"{n}\t{name.partition(' ')[2]}\t{name.partition(' ')[0]}\r\n"
    for n, name in enumerate([*PUPILS, PUPILS[0]], 1)
)


@pytest.fixture
def origin(app):
    return f"http://{INSECURE_HOST}:{app.port}"


@pytest.fixture
def device(new_context, origin):
    """Opens a path in a new profile, signed in with this token if one is given."""

    async def open_page(path, token=None, **options):
        context = await new_context(reduced_motion="reduce", **options)
        await choose_settings(context, speed="off")
        if token:
            await context.add_cookies([{"name": COOKIE, "value": token, "url": origin}])
        page = await context.new_page()
        await page.goto(origin + path)
        return page

    return open_page


async def stored(page):
    return await page.evaluate("JSON.stringify([localStorage, sessionStorage])")


async def test_a_leader_prints_cards_and_two_pupils_race_in_turn_on_one_tablet(app, device):
    class_ = await Class.make(app)
    desk = await device(f"/groups/{class_.id}", class_.leader["token"])
    await desk.get_by_role("link", name="Class cards").click()
    await desk.get_by_label("Your class list").fill(PASTED)
    await button(desk, "Check the names").click()
    await button(desk, "Make 29 players").click()
    await expect(desk.get_by_label("Name 29")).to_be_focused()
    assert await axe(desk) == []
    await button(desk, "Take off the repeats").click()

    async def lose_the_reply(route):
        await route.fetch(url=route.request.url.replace(INSECURE_HOST, "127.0.0.1"), **as_leader)
        await route.abort()

    as_leader = {"headers": {"Authorization": f"Bearer {class_.leader['token']}"}}
    await desk.route("**/members", lose_the_reply, times=1)
    await button(desk, "Make 28 players").click()
    await expect(desk.locator(".notice.bad")).to_contain_text("cannot be reached")
    await button(desk, "Make 28 players").click()
    await expect(desk.locator(".on-paper .qr svg")).to_have_count(28)
    assert len(await class_.names()) == 29
    assert await desk.locator(".on-paper strong").all_text_contents() == PUPILS
    assert len(re.findall(rb"/Type /Page\b", await desk.pdf(format="A4"))) == 3
    codes = await desk.locator(".on-paper code").all_text_contents()

    host = await app.bot(class_.leader)
    tablet = await device(f"/login#{codes[0]}", viewport={"width": 820, "height": 1100})
    # The first puts an ace home, and the second only turns the stock.
    turns = [(PUPILS[0], None, MOVES[:1]), (PUPILS[1], codes[1].lower(), ["s"])]
    for seed, (name, typed, moves) in zip("12", turns, strict=True):
        if typed:
            await tablet.get_by_label("Your code").fill(typed)
            await button(tablet, "Sign in").click()
        await expect(tablet.locator(".who")).to_have_text(name)
        await app.stock_winnable(seed)
        race = await host.race("create", draw=3, minutes=5, group=class_.id)
        await button(tablet, "Join the race").click()
        await expect(button(tablet, "Leave the race")).to_be_visible()
        await begin(app, host, race)
        await play(tablet, moves)
        await button(tablet, "Switch player").click()
        await expect(heading(tablet)).to_have_text("Who is playing?")
        await app.advance(300)

    await desk.goto(desk.url.removesuffix("class") + "progress")
    for name, figures in [
        (PUPILS[0], ["1", "0", "1", "1 of 2"]),
        (PUPILS[1], ["1", "0", "0", "2 of 2"]),
        (PUPILS[2], ["0", "0", "–", "–"]),
    ]:
        await expect(desk.get_by_role("row", name=name).get_by_role("cell")).to_have_text(figures)
    assert await axe(desk) == []


async def test_switching_saves_the_last_moves_and_leaves_nothing_behind(app, device, origin):
    class_ = await Class.make(app)
    [card] = await class_.add("Aoife")
    tablet = await device(f"/login#{card['login_code']}")
    await expect(tablet.locator(".who")).to_have_text("Aoife")
    await rules_loaded(tablet)
    other_tab = await tablet.context.new_page()
    await other_tab.goto(f"{origin}/account")
    await expect(other_tab.get_by_role("heading", name="Aoife")).to_be_visible()
    [cookie] = [c for c in await tablet.context.cookies() if c["name"] == COOKIE]

    # The server takes no moves from the player while their session is locked.
    async with app.services.sessions.by_player[card["id"]].lock:
        await play(tablet, ["s", "s"])
        await button(tablet, "Switch player").click()
        await expect(tablet.get_by_role("dialog")).to_contain_text("Saving the last moves")
    for tab in (tablet, other_tab):
        await expect(heading(tab)).to_have_text("Who is playing?")
    assert await axe(tablet) == []
    assert not re.search(f"Aoife|{card['id']}|foighne.games", await stored(tablet))
    assert (await app.request("GET", "me", cookie["value"])).status == 401

    await tablet.get_by_label("Your code").fill("222 222 222")
    await button(tablet, "Sign in").click()
    await expect(tablet.locator(".fault")).to_contain_text("No player has that code")
    await tablet.get_by_label("Your code").fill(card["login_code"])
    await button(tablet, "Sign in").click()
    await expect(stat(tablet, "moves")).to_have_text("2")

    # One more button in the dock must not push the table off a small phone.
    await tablet.goto(f"{origin}/?lang=ga")
    await tablet.set_viewport_size({"width": 320, "height": 640})
    await expect(button(tablet, "Athraigh imreoir")).to_be_in_viewport(ratio=1)


async def test_a_mistyped_code_does_not_end_an_offline_game_unasked(app, device, origin):
    [card] = await (await Class.make(app)).add("Aoife")
    tablet = await device(f"/login#{card['login_code']}")
    await expect(tablet.locator(".who")).to_have_text("Aoife")
    await tablet.evaluate(
        """async () => {
            const { client } = await import("/static/inspect.js");
            (await client.dealOffline({ draw: 3 })).move("s");
        }"""
    )
    await tablet.goto(f"{origin}/login#222222222")
    await expect(tablet.get_by_role("dialog")).to_contain_text("Leave this game?")
    await button(tablet, "Keep playing").click()
    await tablet.goto(origin)
    await expect(stat(tablet, "moves")).to_have_text("1")


async def test_moves_made_in_an_outage_outlast_a_new_card(app, device, origin):
    class_ = await Class.make(app)
    [card] = await class_.add("Aoife")
    tablet = await device(f"/login#{card['login_code']}")
    await expect(tablet.locator(".who")).to_have_text("Aoife")
    await rules_loaded(tablet)
    await tablet.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    await play(tablet, ["s", "s"])
    await tablet.goto("about:blank")
    path = f"groups/{class_.id}/members/{card['id']}/login-code"
    code = (await app.request("POST", path, class_.leader["token"])).body["login_code"]
    await tablet.goto(f"{origin}/login#{code}")
    await expect(stat(tablet, "moves")).to_have_text("2")
    await saved(tablet)
