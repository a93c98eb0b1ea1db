import re

from playwright.async_api import expect

from tests.browser.daily_and_races.steps import (
    MOVES,
    SEED,
    begin,
    from_menu,
    go,
    heading,
    hears,
    make_race,
    sit_down,
    win_at_the_table,
)
from tests.browser.support import button, play, shown, stat
from tests.support.servers import eventually

PHONE = {"viewport": {"width": 360, "height": 640}}
MARKUP = "<b>Tadhg</b>"


def lane(page, name):
    return page.get_by_role("list", name="Everyone\u2019s progress").locator("li", has_text=name)


async def test_two_racers_and_a_watcher_run_a_race_and_a_rematch(app, arrive):
    await app.stock_winnable(SEED)
    watcher, _ = await arrive("Teacher", "/race")
    await watcher.get_by_label("Draw 3 cards").check()
    await watcher.get_by_label("I only watch").check()
    await button(watcher, "Make the race").click()
    await expect(watcher.get_by_role("heading", name="0 racers")).to_be_visible()
    await button(watcher, "Start the race").click()
    await expect(watcher.locator("header .notice")).to_contain_text("at least one racer")
    code = await watcher.locator(".race-code").text_content()
    race = await app.get(f"races/{code}")
    link = f"{app.url}/race/{race['id']}"
    await expect(watcher.get_by_label("Or send the link")).to_have_value(link)
    await expect(watcher.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    first = await arrive("Aoife", f"/race/{race['id']}")
    await button(first.page, "Join the race").click()
    await hears(watcher, "Aoife has joined.")
    await expect(watcher.locator("header .notice")).to_be_hidden()
    second = await arrive("Guest", "/race", **PHONE)
    await second.page.get_by_label("Race code").fill(f" {code[:3]}-{code[3:]} ".lower())
    await second.page.keyboard.press("Enter")
    await expect(heading(second.page)).to_have_text(f"Race {code}")
    await second.page.get_by_label("Your name").fill(MARKUP)
    await second.page.keyboard.press("Enter")
    await expect(watcher.locator(".race-people bdi")).to_have_text(["Aoife", MARKUP])

    await watcher.get_by_label("Time limit").select_option("5")
    await hears(first.page, "The time limit is now 5 minutes.")
    await button(watcher, "Start the race").click()
    await expect(heading(first.page)).to_have_text("Get ready")
    await app.advance(3)
    for page in (watcher, first.page, second.page):
        await hears(page, "Go!")
    await expect(first.page.locator('[data-pile="stock"]')).to_be_focused()
    await expect(second.page.locator("[data-card]")).to_have_count(7)
    assert await shown(first.page) == await shown(second.page)
    await expect(second.page.locator(".counters dd:visible")).to_have_count(4)
    assert (await second.page.locator(".head").bounding_box())["height"] < 100
    await second.page.set_viewport_size({"width": 360, "height": 560})
    await expect(second.page.locator(".counters dd:visible")).to_have_count(2)
    assert (await second.page.locator(".head").bounding_box())["height"] < 60

    opening = MOVES[: next(n for n, move in enumerate(MOVES, 1) if move.endswith(">f"))]
    await play(second.page, opening)
    for page in (watcher, first.page):
        await expect(lane(page, MARKUP)).to_contain_text(f"Place 1: {MARKUP}, 1 card home.")
    await expect(watcher.locator("[data-card]")).to_have_count(0)
    position = await shown(second.page)
    await second.page.reload()
    await expect(stat(second.page, "moves")).to_have_text(str(len(opening)))
    assert await shown(second.page) == position

    game = (await app.get(f"races/{code}", first.bot.token))["game"]
    result = await win_at_the_table(app, first, game)
    await expect(result).to_contain_text("You won the race!")
    await expect(result.locator(".headline")).to_contain_text("Race time 1:40")
    await button(result, "Watch the others").click()
    await expect(lane(first.page, "Aoife")).to_contain_text("finished in 1 minute, 40 seconds")
    for page in (watcher, second.page):
        await hears(page, "Aoife has finished first!")
    # L, on a Russian keyboard.
    await second.page.locator("body").dispatch_event("keydown", {"key": "д", "code": "KeyL"})
    await hears(second.page, f"Place 2: {MARKUP} (you), 1 card home. Time left: 3 minutes")

    app.clock.advance(150)
    await play(second.page, MOVES[len(opening) :][:1])
    for page in (watcher, second.page):
        await hears(page, "Last minute!")
    await app.advance(50)
    await hears(second.page, "The race is over. Your place: 2.")
    await expect(heading(first.page)).to_have_text("You won the race!")
    await expect(heading(watcher)).to_have_text("Aoife wins!")
    await expect(watcher.locator("tbody bdi")).to_have_text(["Aoife", MARKUP])
    replay = watcher.get_by_role("link", name="Watch the replay: Aoife")
    await expect(replay).to_have_attribute("href", f"/replay/{game}")

    await first.page.get_by_role("link", name="Watch the replay: Aoife").click()
    await expect(heading(first.page)).to_have_text("Replay")
    await expect(first.page.locator(".figures div").first).to_contain_text("Race time1:40")
    await first.page.reload()
    await expect(button(second.page, "Rematch")).to_be_hidden()
    await button(watcher, "Rematch").click()
    await expect(watcher.get_by_text("Invited, and not here yet: Aoife")).to_be_visible()
    await hears(first.page, "Teacher invites you to a rematch.")
    await button(first.page, "Join the race").click()
    for page in (watcher, first.page, second.page):
        await expect(page.locator(".race-people bdi")).to_have_text([MARKUP, "Aoife"])
        assert page.url == f"{app.url}/race/{(await app.get(f'races/{code}'))['rematch']}"
    await app.stock_winnable("2")
    await button(watcher, "Start the race").click()
    await expect(heading(second.page)).to_have_text("Get ready")
    await app.advance(3)
    await expect(stat(second.page, "moves")).to_have_text("0")


async def test_a_racer_carries_on_after_leaving_the_page_or_losing_the_server(app, arrive):
    host, racer, rival = [await app.bot(name=name) for name in ("Host", "Aoife", "Rival")]
    race = await make_race(app, host, racer, rival)
    page, _ = await arrive(racer, f"/race/{race['code']}")
    await button(page, "Change my name").click()
    await page.get_by_label("Your name").fill("Éabha")
    await page.keyboard.press("Enter")
    await expect(page.locator(".race-people bdi")).to_have_text(["Host", "Éabha", "Rival"])

    await go(page, "/race")
    await expect(page.locator(".race-running")).to_contain_text(f"{race['code']}, which has not")
    await begin(app, host, race)
    await page.get_by_role("link", name="Back to your table").click()
    await play(page, MOVES[:2])
    # A table that loses the server before it is whole reloads, and so forgets what it has said.
    await page.evaluate(
        "async () => void (await (await import('/static/inspect.js')).loadDeferred())"
    )
    await app.stop()
    await expect(page.locator('[data-banner="connection"]')).to_be_visible()
    await app.start()
    host = await app.bot(host.player)
    await host.race("leave", race=race["id"])
    await expect(lane(page, "Host")).to_contain_text("gave up")
    await hears(page, "You are now the host.")
    await play(page, MOVES[2:3])

    await from_menu(page, "Remove a racer")
    await button(page, "Remove").click()
    await expect(lane(page, "Rival")).to_have_count(0)
    await from_menu(page, "End the race")
    await button(page.get_by_role("dialog", name="End the race now?"), "End the race").click()
    await expect(page.get_by_text("The host ended the race.")).to_be_visible()
    await expect(page.locator("tbody tr")).to_have_text(
        [re.compile("Éabha.*3\\smoves"), re.compile("Host")]
    )


async def test_not_me_makes_a_new_guest_and_warns_of_results_left_behind(app, arrive):
    race = await make_race(app, await app.bot())
    earlier = await app.bot(name="Earlier Pupil")
    await earlier.new()
    await earlier.play(["s"])
    await earlier.act("resign")
    page, _ = await arrive(earlier, f"/race/{race['id']}")
    name = page.get_by_label("Your name")
    await button(page, "Not me").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Earlier Pupil has played here")
    await button(page, "Not now").click()
    await expect(name).to_have_value("Earlier Pupil")

    await button(page, "Not me").click()
    await button(page, "Start as someone new").click()
    await hears(page, "You are a new player")
    await name.fill(" ")
    await button(page, "Join the race").click()
    await hears(page, "A name has 1 to 32 characters")
    await name.fill("Niamh")
    await button(page, "Join the race").click()
    await expect(page.locator(".race-people .race-mine")).to_contain_text("Niamh")
    _, joined = (await app.get(f"races/{race['id']}"))["players"]
    assert joined["id"] != earlier.id


async def test_each_refusal_has_its_own_message(app, arrive):
    host = await app.bot()
    page, visitor = await arrive("Aoife", "/race/ZZZZZZ")
    await expect(heading(page)).to_have_text("There is no such race")
    await page.get_by_role("link", name="Other races").click()
    for typed, why in [
        ("ZZZ", "A code has six letters and digits."),
        ("ZZZZZ0", "A code never has 0, 1, I, L or O in it."),
        ("ZZZZZZ", "No race has that link or code."),
    ]:
        await page.get_by_label("Race code").fill(typed)
        await button(page, "Find the race").click()
        await expect(page.locator(".fault:visible")).to_contain_text(why)

    late = await make_race(app, host)
    await page.get_by_label("Race code").fill(f"{app.url}/race/{late['id']}")
    await button(page, "Find the race").click()
    await expect(button(page, "Join the race")).to_be_visible()
    # A page that is out of sight stops looking at the race.
    await page.evaluate("void Object.defineProperty(document, 'hidden', { value: true })")
    await begin(app, host, late)
    await button(page, "Join the race").click()
    await hears(page, "it is too late to join")
    await expect(button(page, "Join the race")).to_be_hidden()
    await button(page, "Just watch").click()
    await expect(page.locator(".race-course li")).to_have_count(1)
    await host.race("remove", race=late["id"], player=visitor.id)
    await expect(heading(page)).to_have_text("You were removed from this race")

    await app.stock_winnable("2")
    finished = await host.race("create", draw=3)
    await begin(app, host, finished)
    await host.race("end", race=finished["id"])
    await go(page, f"/race/{finished['code']}")
    await expect(page.get_by_text("The host ended the race.")).to_be_visible()
    await expect(button(page, "Rematch")).to_be_hidden()

    idle = await host.race("create", draw=3)
    await visitor.race("join", race=idle["id"])
    await go(page, f"/race/{idle['id']}")
    await expect(button(page, "Leave the race")).to_be_visible()
    await app.advance(3600)
    await expect(heading(page)).to_have_text("This race has expired")
    await expect(button(page, "Rematch")).to_be_hidden()


async def test_a_latecomer_sees_the_door_shut_and_is_asked_to_join_the_rematch(app, arrive):
    host = await app.bot(name="Host")
    race = await make_race(app, host)
    page, _ = await arrive("Aoife", f"/race/{race['id']}", **PHONE)
    await expect(page.get_by_text("1 racer")).to_be_visible()
    await (await app.bot()).race("join", race=race["id"])
    await expect(page.get_by_text("2 racers")).to_be_visible()
    await begin(app, host, race)
    await hears(page, "it is too late to join")
    await expect(button(page, "Join the race")).to_be_hidden()
    await button(page, "Just watch").click()
    await expect(page.locator(".race-course li")).to_have_count(2)

    await host.race("end", race=race["id"])
    await host.race("rematch", race=race["id"])
    await expect(page.get_by_text("You are only watching")).to_be_in_viewport()
    await button(page, "Join the race").press("Enter")
    await expect(page.locator(".race-people .race-mine")).to_contain_text("Aoife")
    await expect(page.get_by_text("You are only watching")).to_be_hidden()
    await expect(page.get_by_role("heading", name="3 racers")).to_be_focused()


async def test_the_host_can_tell_two_racers_of_one_name_apart(app, arrive):
    host, *racers = [await app.bot(name=name) for name in ("Host", "Seán", "Seán", "Úna")]
    race = await make_race(app, host, *racers)
    await host.race("watch", race=race["id"])
    await begin(app, host, race)
    page, _ = await arrive(host, f"/race/{race['id']}")
    await button(page, "Remove a racer").click()
    names = ["Seán (1)", "Seán (2)", "Úna"]
    await expect(page.get_by_role("option")).to_have_text(names)
    await expect(page.locator(".race-course bdi")).to_have_text(names)


async def test_a_full_race_can_be_watched_and_fits_a_projector(app, arrive):
    host, *others = [await app.bot(name=f"Racer {n}") for n in range(50)]
    race = await make_race(app, host, *others)
    page, _ = await arrive("Aoife", f"/race/{race['id']}", viewport={"width": 1280, "height": 720})
    await expect(page.get_by_text("This race is full")).to_be_visible()
    await button(page, "Just watch").click()
    await expect(page.get_by_role("heading", name="50 racers")).to_be_visible()
    await begin(app, host, race)
    await sit_down(app, others[-1], race)
    await others[-1].play(MOVES[:40])
    lanes = page.locator(".race-course li")
    await expect(lanes.first).to_contain_text("Racer 49")
    await expect(lanes).to_have_count(50)
    await eventually(lambda: page.evaluate("document.documentElement.scrollHeight <= innerHeight"))
    assert await lanes.evaluate_all("all => all.every((li) => li.scrollHeight <= li.offsetHeight)")


async def test_ten_racers_differ_in_colour_and_with_no_card_home_none_wins(app, arrive):
    host, *others = [await app.bot() for _ in range(10)]
    race = await make_race(app, host, *others)
    page, _ = await arrive(host, f"/race/{race['id']}")
    tokens = page.locator(".race-people .race-avatar")
    await expect(tokens).to_have_count(10)
    assert len(set(await tokens.evaluate_all("all => all.map((t) => t.dataset.colour)"))) == 10
    await begin(app, host, race)
    await host.race("end", race=race["id"])
    await expect(page.locator("tbody tr")).to_have_count(10)
    await expect(heading(page)).to_have_text("The race is over.")
    await expect(page.locator(".race-podium")).to_have_count(0)
