"""The mark of a bot: who may set it, and where it shows."""

from tests.support.servers import ADMIN_TOKEN


async def names_on(app, query=""):
    entries = (await app.get(f"leaderboards/3{query}"))["entries"]
    return [(entry["player"]["name"], entry["player"]["bot"]) for entry in entries]


async def test_a_program_that_declares_itself_is_a_bot_in_every_reply(app):
    made = (await app.request("POST", "players", json={"name": "R2", "bot": True})).body
    bot, person = await app.bot(made), await app.bot()
    game = (await app.win_ranked(bot))["id"]
    code = (await app.request("POST", "me/recovery-code", bot.token)).body
    race = await bot.race("create", draw=3)
    racers = (await person.race("join", race=race["id"]))["players"]
    assert [racer["bot"] for racer in racers] == [True, False]
    assert race["host_bot"]
    shown = [
        made,
        bot.hello["player"],
        race["players"][0],
        await app.get("me", bot.token),
        (await app.request("POST", "players/recover", json=code)).body,
        (await app.get(f"games/{game}"))["player"],
        (await app.get(f"challenges/{game}"))["sender"]["player"],
        (await app.get("admin/results", ADMIN_TOKEN))["results"][0]["player"],
        (await app.get("admin/players?q=R2", ADMIN_TOKEN))["players"][0],
    ]
    assert [(player["name"], player["bot"]) for player in shown] == [("R2", True)] * len(shown)


async def test_the_mark_moves_past_wins_and_only_an_admin_takes_it_off(app):
    bot = await app.bot(name="R2")
    await app.win_ranked(bot)
    assert (await app.request("PATCH", "me", bot.token, json={"bot": False})).status == 200
    assert (await app.request("PATCH", "me", bot.token, json={"bot": True})).body["bot"]
    assert (await names_on(app), await names_on(app, "?bots=true")) == ([], [("R2", True)])
    refused = await app.request("PATCH", "me", bot.token, json={"bot": False, "name": "Aoife"})
    assert (refused.status, refused.body["reason"]) == (403, "bot")
    await app.request("PATCH", f"admin/players/{bot.id}", ADMIN_TOKEN, json={"bot": False})
    assert (await names_on(app), await names_on(app, "?bots=true")) == ([("R2", False)], [])
