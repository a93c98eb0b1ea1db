"""The names that a race shows."""

import json

from foighne_server.play.players import nth_name
from tests.server.races.steps import column, gather, refused, run
from tests.support.servers import ADMIN_TOKEN


async def rename(app, bot, name):
    assert (await app.request("PATCH", "me", bot.token, json={"name": name})).status == 200


async def moderate(app, bot, **change):
    reply = await app.request("PATCH", f"admin/players/{bot.id}", ADMIN_TOKEN, json=change)
    assert reply.status == 200


async def test_a_name_is_fixed_at_the_start_and_only_an_admin_can_remove_it(app):
    race, (host, guest) = await gather(app, 2)
    await rename(app, guest, "Rude")
    await host.race("start", race=race)
    await rename(app, guest, "Ruder")
    await app.advance(3)
    assert column(await host.race("end", race=race), "name") == ["Racer 0", "Rude"]
    assert [r["name"] for r in (await app.get("me/export", guest.token))["races"]] == ["Rude"]

    await moderate(app, guest, hidden=True)
    await host.pushed("race", lambda r: r["status"] == "over" and "Rude" not in json.dumps(r))
    await moderate(app, guest, hidden=False, name="Polite")
    await host.pushed("race", lambda race: column(race, "name") == ["Racer 0", "Polite"])
    await rename(app, guest, "Newer")
    assert column(await host.race("rematch", race=race), "name") == ["Racer 0", "Newer"]
    assert column(await app.get(f"races/{race}"), "name") == ["Racer 0", "Polite"]


async def test_the_host_can_choose_generated_names_until_the_start(app):
    race, (host, guest) = await gather(app, 2)
    assert await refused(guest, "names", race=race, generated=True) == ("forbidden", "not_host")
    names = column(await host.race("names", race=race, generated=True), "name")
    await host.race("start", race=race)
    assert await refused(host, "names", race=race, generated=False) == ("forbidden", "late")
    await app.advance(3)
    await guest.race("away", race=race)
    over = await host.race("end", race=race)
    again = await host.race("rematch", race=race)
    assert (column(over, "name"), len(set(names)), len(again["invited"])) == (names, 2, 1)
    made = await host.race("create", draw=1, generated_names=True)
    assert "Racer " not in json.dumps([over, again, made])


def test_generated_names_do_not_repeat_in_a_race():
    assert len({nth_name("a race", n) for n in range(11_700)}) == 11_700


async def test_racers_of_one_name_have_numbers_that_outlast_a_removal(app):
    race, (host, *others) = await gather(app, 4)
    for bot, name in zip(others, ("Seán", "seán", "Seán"), strict=True):
        await rename(app, bot, name)
    assert column(await host.race("start", race=race), "namesake") == [None, 1, 2, 3]
    await app.advance(3)
    after = await host.race("remove", race=race, player=others[0].id)
    assert column(after, "namesake") == [None, 2, 3]


async def test_a_replay_has_the_time_of_the_standings(app):
    race, (host,) = await run(app, 1)
    app.clock.advance(98)
    won = await app.finish_game(host, seconds=64)
    assert column(await app.get(f"races/{race}"), "time_ms") == [162_000]
    assert (await app.get(f"games/{won['id']}"))["race_ms"] == 162_000
    assert (await app.get("me/games", host.token))["games"][0]["race_ms"] == 162_000


async def test_a_locked_name_is_changed_only_by_an_admin(app):
    bot = await app.bot(name="Rude")
    await moderate(app, bot, name="Polite", name_locked=True)
    reply = await app.request("PATCH", "me", bot.token, json={"name": "Rude", "listed": False})
    assert (reply.status, reply.body["reason"]) == (403, "name_locked")
    await rename(app, bot, "Polite")
    await moderate(app, bot, name="Politer")
    (row,) = (await app.get("admin/players", ADMIN_TOKEN))["players"]
    assert (row["name"], row["name_locked"], row["listed"]) == ("Politer", True, True)
    await moderate(app, bot, name_locked=False)
    await rename(app, bot, "Free")
