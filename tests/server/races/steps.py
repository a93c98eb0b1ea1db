"""Steps that the tests of races share."""


async def gather(app, count, seed="1"):
    """A waiting race's id, and its racers: the host first."""
    await app.stock_winnable(seed)
    bots = [await app.bot(name=f"Racer {number}") for number in range(count)]
    race = await bots[0].race("create", draw=3, minutes=5)
    for bot in bots[1:]:
        await bot.race("join", race=race["id"])
    return race["id"], bots


async def run(app, count, seed="1"):
    race, bots = await gather(app, count, seed)
    assert (await bots[0].race("start", race=race))["starts_in_ms"] == 3000
    await app.advance(3)
    for bot in bots:
        bot.game = await bot.pushed("state")
    return race, bots


async def refused(bot, kind, **fields):
    error = await bot.send(f"race_{kind}", **fields)
    return error["code"], error.get("reason")


def column(race, name):
    return [player[name] for player in race["players"]]
