"""Renaming, staying off the boards, recovery, signing out, export and erasure."""

import asyncio
import json
import re

import pytest
from sqlalchemy import select
from websockets import ConnectionClosed

from foighne.protocol.frames import CLOSE_SIGNED_OUT
from foighne_server.service import erasure, players
from foighne_server.store.tables import metadata
from tests.support.data import win
from tests.support.records import add_players, add_result, names_on
from tests.support.secrecy import SECRET, assert_hidden, dealt_face_up
from tests.support.servers import ADMIN_TOKEN


async def change(app, token, **fields):
    return await app.request("PATCH", "me", token, json=fields)


async def recovery_code(app, token):
    reply = await app.request("POST", "me/recovery-code", token)
    assert reply.status == 201
    return reply.body["code"]


async def recover(app, code):
    return await app.request("POST", "players/recover", json={"code": code})


async def everything_stored(app):
    async with app.services.db.read() as db:
        return str([(await db.execute(select(table))).all() for table in metadata.sorted_tables])


async def assert_signed_out(bot):
    with pytest.raises(ConnectionClosed) as closed:
        await bot.wait_for(lambda _: False)
    assert closed.value.rcvd.code == CLOSE_SIGNED_OUT


async def test_a_new_name_is_tidied_and_shows_on_boards_and_in_a_race(app):
    bot = await app.bot()
    await add_result(app, bot.player)
    await bot.race("create", draw=3)
    reply = await change(app, bot.token, name="  <b>Sea\u0301n</b>\u202e ", introduced=True)
    assert (reply.body["name"], reply.body["introduced"]) == ("<b>Seán</b>", True)
    assert await names_on(app) == ["<b>Seán</b>"]
    await bot.pushed("race", lambda race: race["players"][0]["name"] == "<b>Seán</b>")


async def test_a_change_with_a_bad_name_changes_nothing(app):
    player = await app.player("Aoife")
    before = await app.get("me", player["token"])
    for name in ("", "\u200b", "x" * 33):
        reply = await change(app, player["token"], name=name, listed=False)
        assert (reply.status, reply.body["reason"]) == (400, "name")
    assert (await change(app, player["token"])).body == before


async def test_a_player_can_leave_every_board_and_come_back_with_what_they_won_meanwhile(app):
    shy, other = await app.bot(name="shy"), await app.player("other")
    game = await app.win_ranked(shy)
    await add_result(app, shy.player, kind="seeded", seed="7")
    await add_result(app, other, 200)
    assert (await change(app, shy.token, listed=False)).body["listed"] is False
    await add_result(app, shy.player, 50)
    board = await app.get("leaderboards/3", shy.token)
    assert [(e["rank"], e["player"]["name"]) for e in board["entries"]] == [(1, "other")]
    assert board["me"] is None
    assert await names_on(app, "deals/7/leaderboard/3") == []
    assert (await app.get(f"games/{game['id']}"))["player"] is None
    assert (await app.get("me/stats", shy.token))["draw3"]["won"] == 3

    await change(app, shy.token, listed=True)
    me = (await app.get("leaderboards/3", shy.token))["me"]
    assert (me["rank"], me["wins"], me["time_ms"]) == (1, 2, 50_000)
    assert await names_on(app, "deals/7/leaderboard/3") == ["shy"]


async def test_a_recovery_code_brings_the_player_to_another_device_however_it_is_typed(app):
    player = await app.player("Aoife")
    replaced, code = [await recovery_code(app, player["token"]) for _ in range(2)]
    assert re.fullmatch(r"([2-9A-Z]{4}-){3}[2-9A-Z]{4}", code)
    assert (await app.get("me", player["token"]))["recoverable"] is True
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in code)
    tokens = {player["token"]}
    for typed in (code, f" {code.lower().replace('-', ' ')}\n", code.replace("-", ""), full_width):
        reply = await recover(app, typed)
        assert f"foighne={reply.body['token']};" in reply.headers["Set-Cookie"]
        tokens.add(reply.body["token"])
    assert [(await app.get("me", token))["id"] for token in tokens] == [player["id"]] * 5
    for wrong in (replaced, code[:-1], ""):
        reply = await recover(app, wrong)
        assert (reply.status, reply.body["reason"]) == (404, "code")
    stored = await everything_stored(app)
    assert not any(secret in stored for secret in (code, code.replace("-", ""), *tokens))


async def test_tries_at_a_recovery_code_are_limited_even_for_the_right_one(start_app):
    app = await start_app(rate_limits=True)
    code = await recovery_code(app, (await app.player())["token"])
    assert {(await recover(app, "2")).status for _ in range(players.RECOVERIES.burst)} == {404}
    refused = await recover(app, code)
    assert refused.status == 429
    app.clock.advance(refused.body["retry_after_ms"] / 1000)
    assert (await recover(app, code)).status == 200


async def test_signing_out_ends_this_device_and_no_other(app):
    shared = await app.bot()
    own = await app.bot((await recover(app, await recovery_code(app, shared.token))).body)
    cookie = {"Cookie": f"foighne={shared.token}"}
    reply = await app.request("POST", "me/sign-out", headers=cookie)
    assert reply.status == 204
    assert "Max-Age=0" in reply.headers["Set-Cookie"]
    await assert_signed_out(shared)
    assert (await app.request("GET", "me", headers=cookie)).status == 401
    assert (await own.new())["status"] == "playing"


async def test_a_sign_out_during_a_handshake_ends_that_socket_too(app, monkeypatch):
    identify = app.services.players.identify

    async def then_sign_out(token):
        visitor = await identify(token)
        await app.services.players.sign_out(visitor)
        await asyncio.sleep(0)
        return visitor

    player = await app.player()
    monkeypatch.setattr(app.services.players, "identify", then_sign_out)
    await assert_signed_out(await app.bot(player))


async def test_another_sites_page_cannot_erase_or_sign_out_a_visitor(app):
    player = await app.player()
    headers = {"Cookie": f"foighne={player['token']}", "Origin": "https://elsewhere.test"}
    for method, path in (("DELETE", "me"), ("POST", "me/sign-out"), ("PATCH", "me")):
        assert (await app.request(method, path, headers=headers)).status == 403
    await app.get("me", player["token"])


@pytest.mark.parametrize("by_admin", [False, True])
async def test_erasing_leaves_nothing_of_the_player_and_everything_of_others(
    app, monkeypatch, by_admin
):
    monkeypatch.setattr(erasure, "ROWS_PER_STEP", 2)
    bot, friend = await app.bot(name="Gráinne"), await app.bot(name="friend")
    gone = [await add_result(app, bot.player, 50) for _ in range(5)]
    await add_result(app, friend.player)
    gone.append((await bot.new())["id"])
    await bot.play(["s"])
    await recovery_code(app, bot.token)
    await friend.race("join", race=(await bot.race("create", draw=3))["id"])

    path, token = (f"admin/players/{bot.id}", ADMIN_TOKEN) if by_admin else ("me", bot.token)
    assert (await app.request("DELETE", path, token)).status == 204
    await assert_signed_out(bot)
    await friend.pushed("race", lambda race: [p["name"] for p in race["players"]] == ["friend"])
    stored = await everything_stored(app)
    assert not any(trace in stored for trace in (bot.id, "Gráinne", "grainne", *gone))
    assert (await app.request("GET", "me", bot.token)).status == 401
    assert (await app.get("leaderboards/3", friend.token))["me"]["rank"] == 1
    stats = await app.get("admin/stats", ADMIN_TOKEN)
    assert (stats["players"], stats["draw3"]["played"], stats["draw3"]["won"]) == (1, 1, 1)


async def test_an_export_holds_every_game_with_its_moves_and_is_a_download(app):
    bot = await app.bot(name="Aoife")
    won = await app.win_ranked(bot)
    race = await bot.race("create", draw=1)
    await add_result(app, *await add_players(app, "someone else"))
    reply = await app.request("GET", "me/export", bot.token)
    assert reply.headers["Content-Disposition"].startswith("attachment; filename=")
    export = reply.body
    assert (export["format"], export["player"]["name"]) == (1, "Aoife")
    assert export["stats"] == await app.get("me/stats", bot.token)
    assert [(r["id"], r["role"]) for r in export["races"]] == [(race["id"], "racer")]
    (game,) = export["games"]
    assert (game["id"], game["seed"], game["line"]) == (won["id"], "1", win())
    assert [action["detail"] for action in game["log"]] == win()
    assert bot.token not in json.dumps(export)


@pytest.mark.parametrize("kind", ["random", "daily", "race"])
async def test_no_route_gives_away_a_secret_seed_or_a_hidden_card_even_to_an_admin(app, kind):
    bot = await app.bot()
    app.seeds.append(SECRET)
    await app.stock_winnable(SECRET)
    if kind == "race":
        race = await bot.race("create", draw=3)
        await (await app.bot()).race("join", race=race["id"])
        await bot.race("start", race=race["id"])
        await app.advance(3)
        bot.game = await bot.pushed("state")
    else:
        await bot.new(kind=kind)
    game = await bot.play(["s"])
    if kind != "random":
        # Closed, while others may still play the deal.
        await bot.act("resign")

    own = [await app.get(path, bot.token) for path in ("me/export", "me/games", "me/progress/3")]
    assert own[0]["games"][0]["line"] == ["s"]
    assert own[1]["games"][0]["id"] == game["id"]
    admin = [await app.get(f"admin/{path}", ADMIN_TOKEN) for path in ("results", "races")]
    assert len(admin[0]["results"]) == (kind != "random")
    released = await app.request("POST", f"admin/results/{game['id']}/release", ADMIN_TOKEN)
    for token in (None, bot.token, ADMIN_TOKEN):
        for path in (f"games/{game['id']}", f"games/{game['id']}/tables"):
            assert (await app.request("GET", path, token)).status == 404
    assert_hidden([own, admin, released.body], SECRET, dealt_face_up(SECRET) | {*game["waste"]})

    await (bot.act("resign") if kind == "random" else app.advance(24 * 3600))
    assert (await app.get("me/export", bot.token))["games"][0]["seed"] == SECRET
    assert (await app.get("me/games", bot.token))["games"][0]["seed"] == SECRET
    assert (await app.get("admin/results", ADMIN_TOKEN))["results"][0]["seed"] == SECRET
    assert (await app.get(f"games/{game['id']}"))["seed"] == SECRET
