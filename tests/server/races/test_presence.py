"""Who is at a race, who hosts it, and who is taken along or invited to its rematch."""

import pytest

from tests.server.races.steps import column, gather, refused, run
from tests.support.servers import eventually


async def drop(app, bot):
    """Closes the player's only connection, and lets the server notice."""
    await bot.close()
    await eventually(lambda: bot.id not in app.services.sessions.by_player)
    await app.advance()


async def at_the_standings(app, count):
    race, bots = await run(app, count)
    await bots[0].race("end", race=race)
    return race, bots


async def invitations(app, bot):
    return [race["id"] for race in (await app.get("me/races", bot.token))["invitations"]]


async def test_being_connected_is_not_being_at_the_race(app):
    race, (host, guest) = await gather(app, 2)
    second_tab = await app.bot(guest.player)
    await guest.race("away", race=race)
    await host.pushed("race", lambda race: column(race, "here") == [True, False])
    assert (await second_tab.race("here", race=race))["role"] == "racer"
    await guest.race("here", race=race)
    assert column(await guest.race("away", race=race), "here") == [True, True]


async def test_a_rematch_takes_those_who_are_there_and_invites_the_rest(app):
    race, (host, stayer, practising, offline, leaver) = await at_the_standings(app, 5)
    await practising.race("away", race=race)
    await leaver.race("leave", race=race)
    await drop(app, offline)
    again = await host.race("rematch", race=race)
    assert column(again, "id") == [host.id, stayer.id]
    assert [player["id"] for player in again["invited"]] == [practising.id, offline.id]

    told = await practising.pushed("race", lambda race: race["id"] == again["id"])
    assert (told["invitation"], told["role"]) == ("rematch", None)
    assert await invitations(app, offline) == [again["id"]]
    assert await invitations(app, leaver) == []
    assert (await practising.race("join", race=again["id"]))["invitation"] is None

    # A program that sends nothing more is at the rematch, as it was at the race.
    await stayer.pushed("race", lambda race: race["rematch"])
    for _ in range(2):
        await app.advance(1)
    assert column(await app.get(f"races/{again['id']}"), "here") == [True] * 3

    await app.stock_winnable("2")
    await host.race("start", race=again["id"])
    await app.advance(3)
    assert await invitations(app, offline) == []
    for bot in (host, stayer, practising):
        bot.game = await bot.pushed("state", lambda game: game["race"] == again["id"])
        await bot.act("resign")
    assert (await app.get(f"races/{again['id']}"))["ended_because"] == "finished"
    assert (await host.race("rematch", race=again["id"]))["invited"] == []


@pytest.mark.parametrize("command", ["race_join", "race_here"])
async def test_someone_too_late_is_invited_to_the_rematch_and_can_decline(app, command):
    race, (host,) = await run(app, 1)
    late = await app.bot()
    await late.send(command, race=race)
    assert await invitations(app, late) == []
    await host.race("end", race=race)
    again = (await host.race("rematch", race=race))["id"]
    assert (await late.pushed("race", lambda race: race["invitation"]))["id"] == again
    await (await app.bot(late.player)).race("leave", race=again)
    await late.pushed("race", lambda race: race["id"] == again and not race["invitation"])
    assert (await app.get(f"races/{again}"))["invited"] == []


async def test_a_race_waits_two_minutes_for_the_absent_but_not_while_they_move(app):
    race, (host, gone, silent) = await run(app, 3)
    game = silent.game
    await drop(app, gone)
    await drop(app, silent)
    await host.act("resign")
    await app.advance(60)
    silent = await app.bot(silent.player)
    silent.game = game
    await silent.play(["s"])
    await app.advance(119)
    assert (await app.get(f"races/{race}"))["status"] == "running"
    await app.advance(1)
    assert (await app.get(f"races/{race}"))["ended_because"] == "finished"


async def test_a_race_outlasts_an_outage_of_the_whole_room(app):
    race, (host, guest) = await run(app, 2)
    await host.act("resign")
    await app.restart()
    for seconds in (1, 1, 200):
        await app.advance(seconds)
    shown = await app.get(f"races/{race}")
    assert (shown["status"], column(shown, "here")) == ("running", [False, False])
    # They come back one at a time, and the first must not end the race for the rest.
    await (await app.bot(host.player)).race("here", race=race)
    await app.advance(5)
    assert (await (await app.bot(guest.player)).race("here", race=race))["status"] == "running"


async def test_the_role_of_host_passes_only_to_someone_who_is_there(app):
    race, (host, elsewhere, there) = await gather(app, 3)
    await elsewhere.race("away", race=race)
    assert (await host.race("leave", race=race))["host"] == there.id
    assert (await there.race("leave", race=race))["host"] is None
    assert (await elsewhere.race("start", race=race))["host"] == elsewhere.id
    assert (await host.race("watch", race=race))["host"] == host.id


async def test_the_host_has_the_grace_at_the_standings_and_the_maker_gets_the_role_back(app):
    race, (maker, guest) = await at_the_standings(app, 2)
    await drop(app, maker)
    await app.advance(119)
    assert not (await app.get(f"races/{race}"))["host_here"]
    assert await refused(guest, "rematch", race=race) == ("forbidden", "not_host")
    await app.advance(1)
    await guest.pushed("race", lambda race: race["host"] == guest.id)
    again = await guest.race("rematch", race=race)
    assert (again["host"], again["maker"]) == (guest.id, maker.id)
    denied = await refused(guest, "remove", race=again["id"], player=maker.id)
    assert denied == ("forbidden", "maker")
    maker = await app.bot(maker.player)
    assert (await maker.race("join", race=again["id"]))["host"] == maker.id


async def test_leaving_in_one_tab_is_told_to_the_others(app):
    race, (_, guest) = await gather(app, 2)
    await (await app.bot(guest.player)).race("leave", race=race)
    await guest.pushed("race", lambda race: race["role"] is None)
    assert (await guest.race("here", race=race))["role"] is None


async def test_a_connection_at_a_race_that_the_database_lacks_holds_up_no_other_race(app):
    app.services.bus.set_attendance("lost", "someone", 1)
    race, _ = await run(app, 2)
    assert (await app.get(f"races/{race}"))["status"] == "running"
