"""Leaves a player's mark in every table of duels, challenges and groups."""


async def play_with_others(app, bot):
    """`bot` duels, is met in a duel, swaps challenges, leads a class and is put out of a group."""
    friend = await app.bot(name="Cara")

    async def request(who, method, path, **body):
        reply = await app.request(method, path, who.token, json=body or None)
        assert reply.status < 300, reply
        return reply.body

    async def give_up(who):
        await who.play(["s"])
        return (await who.act("resign"))["id"]

    await app.stock_winnable("9", 3)
    duelled = []
    for player in (bot, friend):
        await player.new(3, kind="duel")
        duelled.append(await give_up(player))
    for sender, taker, game in ((bot, friend, duelled[0]), (friend, bot, duelled[1])):
        challenge = await request(sender, "PUT", f"challenges/{game}")
        await taker.new(3, seed=challenge["seed"])
        await request(taker, "POST", f"challenges/{game}/attempts", attempt=taker.game["id"])
        await give_up(taker)

    led = await request(bot, "POST", "groups", name="Rang 4")
    await request(bot, "POST", f"groups/{led['id']}/members", names=["Oisín"])
    club = await request(friend, "POST", "groups", name="Club")
    await request(bot, "POST", "groups/join", code=club["code"])
    await request(friend, "DELETE", f"groups/{club['id']}/members/{bot.id}")
