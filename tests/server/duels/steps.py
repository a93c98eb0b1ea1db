from tests.support.data import win


async def start(app, bot, seed=None, draw=3):
    """Starts a duel, and gives what its route says. A house bot would be met on `seed`."""
    if seed:
        await app.stock_winnable(seed, draw)
    await bot.new(draw, kind="duel")
    return await duel_of(app, bot)


async def duel_of(app, bot):
    return await app.get(f"duels/{bot.game['id']}", bot.token)


async def give_up(app, bot, moves=("s",)):
    await bot.play(moves)
    await bot.act("resign")
    return await duel_of(app, bot)


async def recorded(app, name="Aoife", seed="1", seconds=100):
    """A player who has won a duel on this deal, in so many seconds."""
    bot = await app.bot(name=name)
    await start(app, bot, seed)
    await app.finish_game(bot, seed, seconds=seconds)
    return bot


async def rating_of(app, bot, draw=3):
    return (await app.get("me/stats", bot.token))[f"draw{draw}"]["rating"]


def until_home(cards, seed="1"):
    """The start of a recorded win, up to the move that sends so many cards home."""
    moves = win(seed)
    return moves[: [n for n, move in enumerate(moves, 1) if move.endswith(">f")][cards - 1]]
