"""Records what the installed version stores and answers, in a folder named for that version.

Run it once, on the commit that is released: `python -m tests.released.record`.
"""

import asyncio
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright

import foighne
from foighne import rules
from foighne_server.jobs.packing import pack_closed_games
from tests.browser.support import choose_settings
from tests.released import surface
from tests.released.browsing import local_storage, play_through_an_outage
from tests.released.recordings import Release
from tests.released.steps import Caller
from tests.server.classes.steps import Class
from tests.support.chromium import find_chromium
from tests.support.clock import FakeClock
from tests.support.data import win
from tests.support.servers import ADMIN_TOKEN, App, environment
from tests.support.workers import compiled_workers

DAY = 24 * 3600
NAMES = ["Aoife", "Seán Ó Sé", "=Cáit 🃏", "Unlisted", "Hidden", "Idle"]
# Each differs from its default, but for those that the recorded play relies on.
SETTINGS = {
    "language": "en",
    "theme": "dark",
    "speed": "off",
    "leftHanded": True,
    "fourColours": True,
    "hideClock": True,
    "showScore": True,
    "tapToPickUp": True,
    "sound": True,
    "shortcuts": True,
    "draw": 3,
    "winnable": False,
    "cloth": "wine",
    "back": "waves",
    "largePrint": True,
    "stockAtFoot": True,
    "autoFinish": True,
    "level": "hard",
}


async def serve(application, port):
    server = TestServer(application, port=port)
    await server.start_server()
    return server


async def fill(app, players):
    """Three days of play, of every kind. Gives the ids of the races."""
    aoife, sean, cait, unlisted, hidden, _ = [await app.bot(players[name]) for name in NAMES]

    async def start_race(seed, host, *others):
        await app.stock_winnable(seed)
        race = (await host.race("create", draw=3, minutes=30))["id"]
        for bot in others:
            await bot.race("join", race=race)
        await host.race("start", race=race)
        await app.advance(10)
        for bot in (host, *others):
            await bot.send("open", game=(await bot.race("join", race=race))["game"])
        return race

    await app.win_ranked(aoife, "1", 3, seconds=200)
    await app.win_ranked(sean, "2", 1, seconds=310)
    voided = await app.win_ranked(sean, "9", 3, seconds=90)
    await app.request("POST", f"admin/results/{voided['id']}/void", ADMIN_TOKEN)
    await app.win_ranked(cait, "21", 3, seconds=2)  # held, for its speed
    await app.stock_winnable("23")
    await aoife.new(kind="daily")
    await app.finish_game(aoife, "23", seconds=150)
    await sean.new(kind="daily")
    await sean.play(win("23")[:9])  # left open past midnight

    await app.advance(DAY)
    await app.win_ranked(unlisted, "13", 3, seconds=120)
    await app.request("PATCH", "me", unlisted.token, json={"listed": False, "introduced": True})
    await app.win_ranked(hidden, "17", 3, seconds=130)
    await app.request("PATCH", f"admin/players/{hidden.id}", ADMIN_TOKEN, json={"hidden": True})
    over = await start_race("15", sean, aoife, cait)
    await aoife.play(win("15")[:20])
    await app.finish_game(sean, "15", seconds=170)
    await cait.race("leave", race=over)
    await sean.race("end", race=over)
    # A practice win, with every kind of action in its log.
    await cait.new(seed="1")
    await cait.play(win()[:6])
    for action, fields in [("undo", {}), ("redo", {}), ("undo", {"to": 2}), ("restart", {})]:
        await app.advance(15)
        await cait.act(action, **fields)
    for move in win():
        if not cait.game["can_finish"]:
            await cait.play([move])
    await cait.act("finish")
    for seed in ("Oíche Nollag", "pysol:24"):  # one abandoned, and one resigned
        await aoife.new(1, seed=seed)
        await aoife.play(["s", "s"])
        await app.advance(20)
    await aoife.act("resign")
    for seed, moves in [("3", win("3")), ("4", win("4")[:5])]:
        body = {"id": f"offline-game-{seed:0>8}", "draw": 3, "seed": seed, "moves": moves}
        await app.request("POST", "me/offline-games", aoife.token, json=body | {"undos": 2})

    await app.advance(DAY)
    await app.stock_winnable("20")
    await aoife.new(kind="daily")
    await aoife.play(win("20")[:-2])
    await app.advance(140)
    await app.stock_winnable("5")
    await sean.new(kind="winnable")
    await sean.play(win("5")[:7])
    await sean.act("hint")
    await sean.act("pause")
    app.seeds.append("7")
    await aoife.new()
    await aoife.play(win("7")[:12])
    await app.advance(45)
    await aoife.act("undo")
    await hidden.new()  # untouched
    running = await start_race("8", cait, unlisted)
    await cait.play(win("8")[:10])
    waiting = (await hidden.race("create", draw=1))["id"]
    await sean.race("watch", race=waiting)
    await app.stock_winnable("10")
    await app.advance(30)
    return [over, running, waiting]


async def fill_with_others(app, players):
    """House rules, levels, duels, a challenge and a class. Adds its players to `players`.

    Gives a pupil's login code, and the routes that read all this, each with who may ask.
    """
    orla, brian = [await app.bot(name=name) for name in ("Órla", "Brian")]
    robot = (await app.request("POST", "players", json={"name": "Robot", "bot": True})).body
    await app.win_ranked(await app.bot(robot), "2", 3, seconds=95)
    await orla.new(seed="1", variant="vegas")
    await orla.play(win()[:3])
    await app.stock_winnable("11", level="medium")
    await orla.new(kind="winnable", level="medium")
    graded = (await app.finish_game(orla, "11", seconds=445))["id"]
    await app.request("PUT", f"challenges/{graded}", orla.token)
    attempt = {"attempt": (await brian.new(seed="11"))["id"]}
    await app.request("POST", f"challenges/{graded}/attempts", brian.token, json=attempt)
    await brian.play(win("11")[:20])
    await brian.act("resign")
    await app.get(f"games/{attempt['attempt']}/review")
    duels = [(await orla.new(kind="duel"))["id"]]  # on the deal that `fill` left in the pool
    await app.finish_game(orla, "10", seconds=240)
    await app.stock_winnable("16", level="hard")
    duels.append((await brian.new(kind="duel"))["id"])  # against her recording, and left open
    await brian.play(["s"])

    class_ = await Class.make(app, orla.player)
    (card,) = await class_.add("Dalta Ní Bhriain")
    pupil = (await app.request("POST", "players/recover", json={"code": card["login_code"]})).body
    await app.win_ranked(await app.bot(pupil), "14", 3, seconds=300)
    players |= {"Órla": orla.player, "Brian": brian.player, "Robot": robot}
    players |= {"Leader": class_.leader, "Pupil": pupil}
    group = f"groups/{class_.id}"
    return card["login_code"], [
        ("Órla", f"duels/{duels[0]}"),
        ("Brian", f"duels/{duels[1]}"),
        ("Órla", f"challenges/{graded}"),
        ("Brian", "me/challenges"),
        (None, f"games/{graded}/progress"),
        (None, f"games/{attempt['attempt']}/review"),
        (None, "leaderboards/3?bots=true"),
        (None, "daily/months/2026-03/leaderboard/3"),
        ("Pupil", f"leaderboards/3?group={class_.id}"),
        *(("Leader", path) for path in (group, f"{group}/progress", f"{group}/progress.csv")),
    ]


async def play_in_terminal(app, path):
    def play():
        options = ["--server", app.url, "--players", path, "--seed", "1", "--draw", "3"]
        command = [sys.executable, "-m", "foighne_client", "play", *options, "--name", "Terminal"]
        subprocess.run(
            command, input=b"as\ns\n", env=environment(), check=True, capture_output=True
        )

    await asyncio.to_thread(play)


async def play_in_browser(app):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        context = await browser.new_context(locale="en-IE")
        await choose_settings(context, **SETTINGS)
        page = await context.new_page()
        games = await play_through_an_outage(page, app)
        (cookie,) = [each for each in await context.cookies() if each["name"] == "foighne"]
        del cookie["expires"]
        return {"cookie": cookie, "localStorage": await local_storage(page), "games": games}


async def ask_everything(app, players, races, codes, routes):
    """Reads all that is stored, carries on with it, and reads the figures again."""
    caller, steps = Caller(app, players), []

    async def take(**step):
        steps.append(step | {"reply": await caller.take(step)})
        return steps[-1]["reply"]

    async def get(by, *paths):
        return [(await take(by=by, http=f"GET {path}"))["body"] for path in paths][-1]

    async def send(by, **command):
        return await take(by=by, send={"id": f"step-{len(steps)}", **command})

    async def read_figures():
        for query in ("3", "1", "3?by=wins", "3?period=week", "3?period=day", "3?to=2026-03-17"):
            await get("Aoife", f"leaderboards/{query}")
        await get("Aoife", "daily", "deals/1/leaderboard/3", *(f"races/{race}" for race in races))
        await get(None, *(f"daily/2026-03-{day}/leaderboard/3" for day in (17, 19)))
        for name in players:
            await get(name, "me/stats")
        await get("admin", "admin/days", "admin/players", "admin/races")
        return (await get("admin", "admin/results"))["results"]

    for by, route in routes:
        await get(by, route)
    results = await read_figures()
    await get("admin", "admin/stats", "admin/days.csv", "admin/players.csv", "admin/players?q=sean")
    await get("admin", "admin/results?show=held", "admin/results?show=voided")
    await get(None, "deals/1", "deals/pysol:24", "me", "admin/stats")
    for result in results:
        await get(None, f"games/{result['game']}")
        if result["moves"] < 5:
            await get(None, f"games/{result['game']}/tables")
    page = await get("Aoife", "me/games?limit=3")
    await get("Aoife", f"me/games?limit=3&cursor={page['next']}")
    games = {}
    for name in players:
        await get(name, "me", "me/games", "me/progress/3", "me/races")
        games[name] = (await get(name, "me/export"))["games"]
    for code in codes:
        recovered = await take(by=None, http="POST players/recover", body={"code": code})
        del recovered["body"]["token"]

    for name in players:
        hello = await take(by=name, connect=True)
        for game in dict.fromkeys(game["id"] for game in games[name] + hello["open"]):
            view = (await send(name, type="open", game=game))["game"]
            if view["status"] == "playing":
                at = {"game": game, "seq": view["seq"]}
                await send(name, type="move", move=rules.TURN, **at | {"seq": view["seq"] + 1})
                await send(name, type="redo" if view["can_redo"] else "undo", **at)
    daily = next(game for game in games["Aoife"] if game["day"] == "2026-03-19")
    seq = (await send("Aoife", type="open", game=daily["id"]))["game"]["seq"]
    for number, move in enumerate(win("20")[-3:]):
        await send("Aoife", type="move", game=daily["id"], seq=seq + number, move=move)
    body = {"id": "offline-game-00000004", "draw": 3, "seed": "4", "moves": win("4")[:5]}
    await take(by="Aoife", http="POST me/offline-games", body=body)
    for result in results:
        for flag, action in [("held", "release"), ("voided", "restore")]:
            if result[flag]:
                await take(by="admin", http=f"POST admin/results/{result['game']}/{action}")
    await take(by="Unlisted", http="PATCH me", body={"listed": True})
    await take(wait=DAY)
    await read_figures()
    for step in steps:
        _drop_wording(step["reply"] or {})
    return steps


def _drop_wording(reply):
    """A refusal's English may be reworded. Its code and reason may not."""
    for part in (reply, reply.get("body")):
        if isinstance(part, dict) and "code" in part:
            part.pop("message", None)


def write(path, value):
    """A line for each item at the top, which keeps the files short and their diffs readable."""

    def dump(item):
        return json.dumps(item, ensure_ascii=False, separators=(",", ":"))

    if isinstance(value, list):
        text = "\n".join(map(dump, value))
    else:
        text = "{\n" + ",\n".join(f"{dump(key)}:{dump(it)}" for key, it in value.items()) + "\n}"
    path.write_text(text + "\n", encoding="utf-8")


async def record(folder, scratch):
    app = App(serve, str(scratch / "foighne.db"), FakeClock(), await compiled_workers())
    await app.start()
    players = {name: await app.player(name) for name in NAMES}
    races = await fill(app, players)
    # The games that close after this keep their rows, so that both forms of a log are stored.
    await pack_closed_games(app.services.db)
    login_code, routes = await fill_with_others(app, players)
    code = (await app.request("POST", "me/recovery-code", players["Aoife"]["token"])).body["code"]
    await play_in_terminal(app, scratch / "players.json")
    (folder / "players.json").write_bytes((scratch / "players.json").read_bytes())
    write(folder / "openapi.json", await app.get("openapi.json"))
    write(folder / "browser.json", await play_in_browser(app))
    with closing(sqlite3.connect(scratch / "foighne.db")) as db:
        (folder / "database.sql").write_text("\n".join(db.iterdump()) + "\n", encoding="utf-8")
    saved_at = datetime.fromtimestamp(app.clock.wall / 1000, UTC).isoformat()
    app.solver = None  # as in the tests that read this
    await app.start()
    replies = await ask_everything(app, players, races, [code, login_code], routes)
    write(folder / "replies.jsonl", replies)
    await app.stop()
    return {"saved_at": saved_at, "players": players}


def main():
    folder = Release(metadata.version("foighne")).folder
    folder.mkdir()  # fails if this version has been recorded, since that is never done twice
    source = Path(foighne.__file__).parent
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=source, text=True).strip()
    write(folder / "commands.json", surface.commands())
    write(folder / "python.json", surface.python_names())
    with tempfile.TemporaryDirectory() as scratch:
        facts = asyncio.run(record(folder, Path(scratch)))
    write(folder / "release.json", {"commit": commit, **facts})


if __name__ == "__main__":
    main()
