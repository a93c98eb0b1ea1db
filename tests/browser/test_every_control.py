"""A walk over every control of every page and dialog, on a phone. It finds them by itself.

Each control is double-tapped. Each page and dialog is also laid out in the largest font.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

import pytest
from playwright.async_api import Error, expect

from foighne.protocol.pages import PAGES
from foighne_server.web.caller import COOKIE
from tests.browser.daily_and_races.steps import begin
from tests.browser.finger import Finger
from tests.browser.pages.club import ADMIN, lose, run_race, winner
from tests.browser.support import GAME, choose_settings, stat, topic, until
from tests.browser.table.positions import STUCK_SEED, until_finish
from tests.server.groups.steps import make_group
from tests.support.workers import WorkersInThreads

PHONE = {"width": 390, "height": 720}
# With a 32 px font, these have the same room for text as the same screens at 200% zoom.
SMALL_SCREENS = [{"width": 360, "height": 640}, {"width": 640, "height": 360}]


class Walk:
    def __init__(self, page, session, language):
        self.page, self.session, self.finger = page, session, Finger(session)
        self.settings = json.dumps({"version": 1, "speed": "off", "draw": 3, "language": language})
        self.reports = defaultdict(set)
        self.tapped, self.dialogs, self.unreachable = set(), set(), {}
        self.stage = None  # sets up, on the open page, what no address or control leads to

    async def call(self, method, argument=None):
        """Calls walk.js, and once more if a control has loaded the page anew meanwhile."""
        script = f"(argument) => walk.{method}(argument)"
        try:
            return await self.page.evaluate(script, argument)
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            await self.page.locator("main").wait_for()
            return await self.page.evaluate(script, argument)

    async def aim(self, path, openers=(), dialog="", name=None):
        route = {"path": path, "openers": list(openers), "settings": self.settings}
        if self.stage and not (dialog and dialog == (await self.call("look"))["dialog"]):
            await self.call("aim", {**route, "openers": []})
            await self.stage()
            route["path"] = None
        return await self.call("aim", {"dialog": dialog, "name": name, **route})

    async def check_large_font(self, where):
        await self.session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        for size in SMALL_SCREENS:
            await self.page.set_viewport_size(size)
            if faults := await self.call("unreachable"):
                self.unreachable[where, size["width"]] = faults
        await self.session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
        await self.page.set_viewport_size(PHONE)

    async def double_tap_all(self, path, openers=()):
        """Of a page, or of the dialog that is open. It goes on into each dialog that appears."""
        screen = await self.call("look")
        await self.check_large_font(screen["dialog"] or path)
        for name in screen["names"]:
            key = (screen["dialog"] or re.match(r"/\w*", path)[0].replace("/deal", "/"), name)
            if key in self.tapped:
                continue
            if not (point := await self.aim(path, openers, screen["dialog"], name)):
                continue
            self.tapped.add(key)
            await self.finger.tap(point)
            await self.call("beforeSecondTap")
            await self.finger.tap(point, again=True)
            dialog = (await self.call("look"))["dialog"]
            if dialog and dialog not in self.dialogs:
                self.dialogs.add(dialog)
                await self.double_tap_all(path, (*openers, name))


@pytest.fixture
async def app(start_app):
    return await start_app(solver=WorkersInThreads())


@pytest.fixture
async def site(app):
    """A player, and every page with something on it. The pages that can erase them come last."""
    player = await winner(app, "Wolfeschlegelsteinhausenbergerdo")
    past_race = await run_race(app, await winner(app, "Tadhg", seconds=2), player)
    game = await lose(app, player)
    await app.stock_winnable("1")
    race = await player.race("create", draw=3, minutes=5)
    group = await make_group(app, player.player, await app.player("Tadhg"))
    values = {"group": group["id"], "code": group["code"]}
    values |= {"seed": "1", "game": game, "race": race["id"]}
    paths = [re.sub(r"\{(\w+).*?\}", lambda name: values[name[1]], path) for path in PAGES]
    views = [ADMIN.replace("#", f"?view={view}#") for view in ("results", "races", "players")]
    not_me = ["/race", f"/join/{group['code']}", "/groups"]
    last = [f"/race/{past_race}", *not_me, "/account", *views, ADMIN]
    return player, [path for path in paths if path not in last] + last


@pytest.fixture
def start_walk(app, new_context, site):
    async def start(language):
        context = await new_context(
            service_workers="block", viewport=PHONE, has_touch=True, double_taps=True
        )
        await choose_settings(context, speed="off", language=language)
        await context.add_cookies([{"name": COOKIE, "value": site[0].token, "url": app.url}])
        await context.add_init_script(path=Path(__file__).with_name("walk.js"))
        page = await context.new_page()
        walk = Walk(page, await context.new_cdp_session(page), language)
        await page.expose_function("report", lambda kind, what: walk.reports[kind].add(what))
        await page.goto(app.url + "/help")
        # Load the menu now, since the walk cannot see that a module is on its way.
        await page.locator(".bar [aria-haspopup]").click()
        await page.locator("dialog").wait_for()
        return walk

    return start


async def walk_endings(walk, player):
    async def reach(seed, moves):
        await player.new(seed=seed)
        await player.play(moves)
        await until(walk.page, f"{GAME}?.view.id === argument", player.game["id"])
        await expect(stat(walk.page, "moves")).to_have_text(str(len(moves)))

    async def a_win():
        await reach("2", until_finish("2"))
        await walk.page.evaluate(f"async () => {GAME}.finish()")
        await walk.page.locator("dialog.win").wait_for()

    async def a_dead_end():
        await reach(STUCK_SEED, ["s"] * 8)

    for stage in (a_win, a_dead_end):
        walk.stage = stage
        await walk.aim("/")
        await walk.double_tap_all("/")
    walk.stage = None


async def walk_running_race(walk, app, player):
    await app.stock_winnable("3")
    race = await player.race("create", draw=3)
    await (await app.bot()).race("join", race=race["id"])
    await begin(app, player, race)
    await walk.aim(f"/race/{race['id']}")
    await walk.double_tap_all(f"/race/{race['id']}")
    await player.send("race_end", race=race["id"])


@pytest.mark.timeout(480)
async def test_no_double_tap_does_a_second_thing_and_a_large_font_hides_no_control(
    app, start_walk, site
):
    walk = await start_walk("ga")  # whose words are the longer
    for path in site[1]:
        await walk.aim(path)
        await walk.double_tap_all(path)
        if path == "/":
            await walk_endings(walk, site[0])
            await walk_running_race(walk, app, site[0])
    assert walk.reports["acted"] == set()
    assert walk.unreachable == {}
    # The walk did reach the dangerous buttons, and did find new things under the finger.
    admin, account = topic("ga", "admin"), topic("ga", "account")
    dangerous = {admin["delete"], admin["release"], admin["void"], account["erase"]}
    assert dangerous <= {name for _, name in walk.tapped}
    assert {"win", "race-dialog", "recovery"} <= {place for place, _ in walk.tapped}
    assert len(walk.reports["moved"]) > 20


async def test_a_large_font_hides_no_control_of_a_page_in_english(start_walk, site):
    walk = await start_walk("en")
    for path in site[1]:
        await walk.aim(path)
        await walk.check_large_font(path)
    assert walk.unreachable == {}
