"""A race from its lobby to its standings."""

import asyncio

from foighne_server.play.races import events as racing
from foighne_server.store import games
from tests.server.races.steps import column, gather, refused, run
from tests.support.data import win
from tests.support.secrecy import SECRET, assert_hidden, dealt_face_up
from tests.support.servers import eventually


async def test_a_race_from_lobby_to_rematch(app):
    race_id, (host, guest) = await gather(app, 2)
    casual = await guest.new()
    code = (await app.get(f"races/{race_id}"))["code"]
    watcher = await app.bot()
    race = await watcher.race("watch", race=f" {code[:3]}-{code[3:]} ".lower())
    assert (column(race, "name"), race["host"], race["game"]) == (
        ["Racer 0", "Racer 1"],
        host.id,
        None,
    )
    await host.pushed("race", lambda race: race["watchers"] == 1)
    assert (await host.race("length", race=race_id, minutes=10))["minutes"] == 10

    await host.race("start", race=race_id)
    await app.advance(2.9)
    assert (await app.get(f"races/{race_id}"))["status"] == "starting"
    await app.advance(0.1)
    host.game, guest.game = await host.pushed("state"), await guest.pushed("state")
    assert host.game["columns"] == guest.game["columns"]
    running = await guest.pushed("race", lambda race: race["status"] == "running")
    assert (running["game"], running["ends_in_ms"]) == (guest.game["id"], 600_000)

    await host.play(["AS>f", "s"])
    await watcher.pushed(
        "race", lambda race: (column(race, "home"), column(race, "moves")) == ([1, 0], [2, 0])
    )
    won = await app.finish_game(guest, seconds=60)
    assert (won["ranked"], won["seed"]) == (True, None)
    race = await watcher.pushed("race", lambda race: column(race, "place") == [None, 1])
    assert (column(race, "time_ms"), column(race, "game")) == ([None, 60_000], [None, None])

    await host.act("resign")
    race = await watcher.pushed("race", lambda race: race["status"] == "over")
    assert (column(race, "place"), race["seed"], race["ended_because"]) == ([2, 1], "1", "finished")
    assert column(race, "game") == [host.game["id"], guest.game["id"]]
    assert (await app.bot(guest.player)).game["id"] == casual["id"]

    assert await refused(guest, "rematch", race=race_id) == ("forbidden", "not_host")
    again = await host.race("rematch", race=race_id)
    assert (column(again, "id"), again["watchers"], again["status"]) == (
        [host.id, guest.id],
        1,
        "waiting",
    )
    await watcher.pushed("race", lambda race: race["rematch"] == again["id"])
    assert (await guest.race("rematch", race=race_id))["id"] == again["id"]


async def test_at_the_deadline_the_rest_are_placed_by_cards_then_moves_then_joining(app):
    race_id, bots = await run(app, 4)
    await bots[0].play(["s"])
    await bots[3].play(["AS>f", "s", "s"])
    app.clock.advance(300)
    assert (await bots[0].attempt("move", move="AS>f"))["code"] == "game_over"
    await app.advance()
    race = await app.get(f"races/{race_id}")
    assert (column(race, "place"), race["ended_because"]) == ([4, 2, 3, 1], "time")
    closed = await bots[3].pushed("state", lambda game: game["status"] == "abandoned")
    assert closed["seed"] == "1"
    played = [(await app.get("me/stats", bot.token))["draw3"]["played"] for bot in bots]
    assert played == [1, 0, 0, 1]


async def test_two_wins_in_one_batch_get_two_places(app):
    race_id, bots = await run(app, 3)
    await asyncio.gather(*(bot.play(win()[:-1]) for bot in bots[:2]))
    writer = app.services.db.writer
    held, release = asyncio.Event(), asyncio.Event()

    async def hold_the_writer(_):
        held.set()
        await release.wait()

    writer.run(hold_the_writer)
    await held.wait()
    batches, wins = writer.batches, []
    for bot in (bots[1], bots[0]):
        wins.append(asyncio.create_task(bot.play(win()[-1:])))
        await eventually(app.services.sessions.by_player[bot.id].lock.locked)
    release.set()
    await asyncio.gather(*wins)
    assert writer.batches == batches + 2
    assert column(await app.get(f"races/{race_id}"), "place") == [2, 1, None]


async def test_one_racers_move_never_makes_anothers_stale_and_progress_is_gathered(app):
    race_id, bots = await run(app, 8)
    watcher = await app.bot()
    await watcher.race("watch", race=race_id)
    await asyncio.gather(*(bot.play(win()[:50]) for bot in bots))
    await watcher.pushed("race", lambda race: column(race, "moves") == [50] * 8)
    assert len(watcher.frames) < 8 * 50 / 2


async def test_who_may_do_what_and_when(app, monkeypatch):
    race_id, (host, guest) = await gather(app, 2)
    other = await app.bot()
    assert await refused(other, "join", race="NOSUCH") == ("not_found", None)
    for kind in ("start", "end", "remove", "length"):
        denied = await refused(guest, kind, race=race_id, player=host.id, minutes=5)
        assert denied == ("forbidden", "not_host")
    assert await refused(host, "rematch", race=race_id) == ("forbidden", "not_over")
    with monkeypatch.context() as patch:
        patch.setattr(racing, "MAX_RACERS", 2)
        assert await refused(other, "join", race=race_id) == ("limit_reached", "full")
    await host.race("start", race=race_id)
    await app.advance(3)
    assert await refused(other, "join", race=race_id) == ("forbidden", "late")
    game = (await guest.pushed("state"))["id"]
    assert (await (await app.bot(guest.player)).race("join", race=race_id))["game"] == game

    assert column(await host.race("remove", race=race_id, player=guest.id), "id") == [host.id]
    await guest.pushed("race", lambda race: race["role"] == "removed")
    await guest.pushed("state", lambda game: game["status"] == "abandoned")
    assert await refused(guest, "watch", race=race_id) == ("forbidden", "removed")
    assert (await host.race("end", race=race_id))["ended_because"] == "host"
    assert await refused(other, "join", race=race_id) == ("game_over", "over")
    assert column(await other.race("watch", race=race_id), "place") == [1]


async def test_the_host_may_only_watch_and_the_role_passes_on(app):
    race_id, (host, first, second) = await gather(app, 3)
    race = await host.race("watch", race=race_id)
    assert (race["host"], column(race, "id")) == (host.id, [first.id, second.id])
    assert (await host.race("leave", race=race_id))["host"] == first.id
    await first.close()
    await eventually(lambda: first.id not in app.services.sessions.by_player)
    await app.advance()
    await app.advance(119)
    assert (await app.get(f"races/{race_id}"))["host"] == first.id
    await app.advance(1)
    await second.pushed("race", lambda race: race["host"] == second.id)
    await second.race("watch", race=race_id)
    await (await app.bot(first.player)).race("leave", race=race_id)
    assert await refused(second, "start", race=race_id) == ("forbidden", "no_racers")


async def test_a_racer_who_leaves_keeps_a_place(app):
    race_id, (host, guest) = await run(app, 2)
    await host.play(["AS>f"])
    race = await host.race("leave", race=race_id)
    assert (race["host"], column(race, "status")) == (guest.id, ["left", "playing"])
    assert (await host.act("open"))["status"] == "abandoned"
    assert column(await guest.race("leave", race=race_id), "place") == [1, 2]


async def test_a_race_that_nobody_starts_expires(app):
    race_id, (host,) = await gather(app, 1)
    await app.advance(3600)
    await host.pushed("race", lambda race: race["ended_because"] == "expired")
    assert await refused(host, "start", race=race_id) == ("game_over", "expired")


async def test_a_running_race_stays_secret_from_watchers_and_those_who_resign(app):
    race_id, (quitter, _) = await run(app, 2, SECRET)
    watcher = await app.bot()
    await watcher.race("watch", race=race_id)
    assert (await quitter.attempt("hint"))["code"] == "forbidden"
    shown = dealt_face_up(SECRET) | set((await quitter.play(["s"]))["waste"])
    await quitter.act("resign")
    await quitter.act("open")
    await watcher.pushed("race", lambda race: "left" in column(race, "status"))
    game = f"games/{quitter.game['id']}"
    paths = (
        f"races/{race_id}",
        "me/games",
        "me/export",
        game,
        f"{game}/tables",
        f"{game}/analysis",
    )
    replies = [await app.request("GET", path, quitter.token) for path in paths]
    assert [reply.status for reply in replies[3:]] == [404] * 3
    assert_hidden([quitter.frames, [reply.body for reply in replies]], SECRET, shown)
    assert_hidden(watcher.frames, SECRET, set())


async def test_the_qr_code_is_an_image(app):
    race_id, _ = await gather(app, 1)
    reply = await app.request("GET", f"races/{race_id}/qr.svg")
    assert (reply.headers["Content-Type"], reply.body[:4]) == ("image/svg+xml", b"<svg")


async def test_a_racer_who_has_waited_long_is_pushed_the_race_game_alone(app, monkeypatch):
    race_id, (host, guest) = await gather(app, 2)
    await guest.new()
    await host.race("start", race=race_id)
    app.clock.tick += 3_600_000
    app.services.sessions.evict_idle()
    read_open = games.read_open

    async def fail_once(db, player, known):
        if player != guest.id:
            return await read_open(db, player, known)
        monkeypatch.undo()
        raise OSError("the disk has gone")

    monkeypatch.setattr(games, "read_open", fail_once)
    await app.advance(3)
    assert (await guest.pushed("state"))["kind"] == "race"


async def test_a_race_goes_on_without_an_erased_host(app):
    race_id, (host, guest) = await run(app, 2)
    await guest.act("resign")
    assert (await app.request("DELETE", "me", host.token)).status == 204
    await app.advance()
    race = await app.get(f"races/{race_id}")
    assert (race["host"], race["status"], column(race, "place")) == (guest.id, "over", [1])


async def test_a_player_can_find_the_races_that_they_are_still_in(app):
    async def races_of(bot):
        return [(r["id"], r["role"]) for r in (await app.get("me/races", bot.token))["races"]]

    race, (host, stayer, leaver, unwanted) = await gather(app, 4)
    await host.race("watch", race=race)
    await leaver.race("leave", race=race)
    await host.race("remove", race=race, player=unwanted.id)
    app.clock.advance(1)
    own = (await stayer.race("create", draw=1))["id"]
    assert await races_of(host) == [(race, "watcher")]
    assert await races_of(stayer) == [(own, "racer"), (race, "racer")]
    assert await races_of(leaver) == await races_of(unwanted) == []
    await host.race("end", race=race)
    assert await races_of(stayer) == [(own, "racer")]


async def test_a_key_makes_one_race_for_each_player_however_often_it_is_sent(app):
    host, other = await app.bot(), await app.bot()
    first = await host.race("create", draw=3, key="k")
    await other.race("join", race=first["id"])
    again = await host.race("create", draw=3, key="k")
    assert (again["id"], again["code"], len(again["players"])) == (first["id"], first["code"], 2)
    assert (await other.race("create", draw=3, key="k"))["id"] != first["id"]
