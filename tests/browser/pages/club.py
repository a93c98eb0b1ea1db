"""Players and games for these pages to show, and ways to read the pages back."""

import asyncio
from pathlib import Path

from tests.support.servers import ADMIN_TOKEN

MARKUP = "<b>Seán</b>"
ADMIN = f"/admin#token={ADMIN_TOKEN}"
# In draw 3 the third of these moves loses deal 10, where 8D>5 would have won.
BLUNDER = ["s", "3H>2", "8H>5", "s", "2D>6"]


async def winner(app, name, seconds=100, draw=3):
    """A new player with one ranked win, which is `bot.game`."""
    bot = await app.bot(name=name)
    await app.win_ranked(bot, "1", draw, seconds)
    return bot


async def lose(app, bot, seed="10", draw=3, moves=BLUNDER):
    """Gives the closed game's id."""
    app.seeds.append(seed)
    await bot.new(draw)
    await bot.play(moves)
    app.clock.advance(30)
    return (await bot.act("resign"))["id"]


async def run_race(app, first, *others):
    """`first` wins, and the time runs out on the others. Gives the race's id."""
    await app.stock_winnable("2")
    race = (await first.race("create", draw=3, minutes=5))["id"]
    for bot in others:
        await bot.race("join", race=race)
    await first.race("start", race=race)
    await app.advance(3)
    for bot in (first, *others):
        bot.game = await bot.pushed("state", lambda game: game["race"] == race)
    for bot in others:
        await bot.play(["s"])
    await app.finish_game(first, "2", seconds=90)
    await app.advance(300)
    return race


def names(scope):
    """The players in a table's rows."""
    return scope.locator("tbody th bdi")


def figure(scope, label):
    return scope.locator(f'.figures div:has(dt:text-is("{label}")) dd')


def link(scope, name):
    return scope.get_by_role("link", name=name)


def radio(scope, name):
    return scope.get_by_role("radio", name=name, exact=True)


async def download(page, control):
    """The name and the text of the file that a press saves."""
    async with page.expect_download() as saving:
        await control.click()
    saved = await saving.value
    data = await asyncio.to_thread(Path(await saved.path()).read_bytes)
    return saved.suggested_filename, data.decode("utf-8-sig")
