"""What a player does in every engine. Only the page's public hooks and its words are used."""

from foighne_server.web.caller import COOKIE
from tests.browser.support import destination
from tests.browser.table.positions import until_finish

SEED = "2"
MOVES = until_finish(SEED)
# Another device plays the middle of the game, which would show nothing new about the engine.
OPENING, MIDDLE, ENDING = MOVES[:6], MOVES[6:-8], MOVES[-8:]


async def _counts(window, moves):
    await window.until(
        "(moves) => document.querySelector('[data-stat=moves]')?.textContent == moves", moves
    )


async def _drag(window, moves, made=0):
    await _counts(window, made)
    for count, move in enumerate(moves, made + 1):
        if move == "s":
            await window.click('[data-pile="stock"]')
        else:
            await window.drag(f'[data-card="{move[:2]}"]', f'[data-pile="{destination(move)}"]')
        await _counts(window, count)


async def _other_device(app, window):
    token = await window.cookie(COOKIE)
    return await app.bot({**await app.get("me", token), "token": token})


async def win_a_game(app, window):
    """As a newcomer. Gives the id of the game."""
    await window.open(f"{app.url}/deal/{SEED}?draw=3")
    await window.shows("[data-card]")
    bot = await _other_device(app, window)
    await _drag(window, OPENING)
    bot.game = await bot.pushed("state", lambda game: game["moves"] == len(OPENING))
    await bot.play(MIDDLE)
    await _drag(window, ENDING, len(OPENING + MIDDLE))
    await window.click("button", "Auto-finish")
    await window.shows("dialog", "Congratulations!")
    return (await bot.pushed("state", lambda game: game["status"] == "won"))["id"]


async def join_a_race(app, window):
    """And plays in it until the host sees a card go home. Gives the id of the race."""
    await app.stock_winnable(SEED)
    host = await app.bot(name="Aoife")
    race = (await host.race("create", draw=3, minutes=20))["id"]
    await window.open(f"{app.url}/race/{race}")
    await window.click("button", "Join the race")
    await host.pushed("race", lambda race: len(race["players"]) == 2)
    await host.race("start", race=race)
    await window.shows("h1", "Get ready")
    await app.advance(3)
    await window.shows("[data-card]")
    await _drag(window, MOVES[: next(n for n, move in enumerate(MOVES, 1) if move[-1] == "f")])
    await host.pushed("race", lambda race: any(racer["home"] for racer in race["players"]))
    return race
