"""A bad command gets its error, changes nothing, and leaves the connection open."""

import json
import random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from foighne.protocol import commands
from foighne_server.cluster import limits


@pytest.fixture
async def bot(app):
    bot = await app.bot()
    await bot.new(seed="1")
    await bot.play(["s"])
    return bot


async def raw(bot, frame):
    await bot.socket.send(frame)
    return await bot.wait_for(lambda _: True)


async def test_unreadable_frames(bot):
    before = bot.game
    for frame, command_id in [
        ("", None),
        ("{", None),
        ("[]", None),
        ("[" * 8000, None),
        ('{"type": "ping"}', None),
        ('{"id": 7, "type": "ping"}', None),
        ('{"id": "", "type": "ping"}', None),
        (json.dumps({"id": "x" * 65, "type": "ping"}), None),
        ('{"id": "\\ud800", "type": "ping"}', None),
        (b"\xff\x00", None),
        (b'{"id": "a", "type": "ping"}', "a"),
        ('{"id": "a"}', "a"),
        ('{"id": "a", "type": "cheat"}', "a"),
        ('{"id": "a", "type": "new", "draw": 2}', "a"),
        ('{"id": "a", "type": "new", "draw": true}', "a"),
        ('{"id": "a", "type": "new", "draw": 1, "kind": "race"}', "a"),
        ('{"id": "a", "type": "new", "draw": 1, "kind": "seeded"}', "a"),
        ('{"id": "a", "type": "new", "draw": 1, "kind": "daily", "seed": "1"}', "a"),
        ('{"id": "a", "type": "new", "draw": 1, "seed": ""}', "a"),
        ('{"id": "a", "type": "new", "draw": 1, "seed": "1.5"}', "a"),
        ('{"id": "a", "type": "new", "draw": 1, "seed": -1}', "a"),
        ('{"id": "a", "type": "open", "game": "\\u0000"}', "a"),
        ('{"id": "a", "type": "race_create", "draw": 1, "minutes": 4}', "a"),
    ]:
        error = await raw(bot, frame)
        assert (error["type"], error["code"], error["re"]) == (
            "error",
            "bad_request",
            command_id,
        ), frame
        assert error["message"]
    assert await bot.act("open") == before


async def test_refused_commands_carry_the_unchanged_game(bot):
    before = bot.game
    for code, kind, fields in [
        ("bad_request", "move", {"move": "1Z>9"}),
        ("bad_request", "move", {"move": "zz", "seq": 99}),
        ("bad_request", "move", {"move": "s", "seq": "1"}),
        ("stale", "move", {"move": "s", "seq": 0}),
        ("stale", "move", {"move": "KH>f", "seq": 2}),
        ("stale", "move", {"move": "s", "after": "another"}),
        ("stale", "undo", {"after": None}),
        ("stale", "new", {"draw": 1, "replaces": None}),
        ("stale", "new", {"draw": 1, "replaces": "another"}),
        ("illegal_move", "move", {"move": "2C>f"}),
        ("illegal_move", "move", {"move": "2C"}),
        ("illegal_move", "redo", {}),
        ("illegal_move", "undo", {"to": 1}),
        ("illegal_move", "finish", {}),
    ]:
        error = await bot.attempt(kind, **fields)
        assert (error["code"], error["game"]) == (code, before), (kind, fields)
    await bot.act("move", move="s", after=before["last"]["id"], unknown_field=1)
    await bot.new(replaces=before["id"])


async def test_a_card_that_was_turned_and_taken_back_cannot_be_played(app):
    bot = await app.bot()
    await bot.new(1, seed="1")
    assert (await bot.play(["s"] * 8))["waste"][-1] == "AC"
    await bot.act("undo")
    assert (await bot.attempt("move", move="AC>f"))["code"] == "illegal_move"


async def test_another_players_game_is_not_found(app, bot):
    other = await app.bot()
    for closed in (False, True):
        for kind in (
            "move",
            "undo",
            "redo",
            "restart",
            "finish",
            "resign",
            "open",
            "pause",
            "hint",
        ):
            theirs = await other.send(kind, game=bot.game["id"], seq=bot.game["seq"], move="s")
            nobodys = await other.send(kind, game="nothing", seq=1, move="s")
            assert theirs["code"] == "not_found"
            assert theirs | {"re": 0} == nobodys | {"re": 0}
        assert (await bot.act("open" if closed else "resign"))["seq"] == 2


async def test_a_closed_game_takes_no_action(bot):
    closed = await bot.act("resign")
    for kind in ("move", "undo", "restart", "resign", "pause", "hint"):
        error = await bot.attempt(kind, move="s")
        assert (error["code"], error["game"]) == ("game_over", closed)
    assert (await bot.attempt("move", move="zz"))["game"] == closed
    assert (await bot.attempt("undo", seq=1))["code"] == "stale"


async def test_a_frame_past_the_limit_closes_the_socket(app, bot):
    ping = '{"id": "a", "type": "ping"}'
    assert (await raw(bot, ping.ljust(16 * 1024)))["type"] == "pong"
    with pytest.raises(ConnectionClosed) as closed:
        await raw(bot, ping.ljust(16 * 1024 + 1))
    assert closed.value.rcvd.code == 1009
    assert (await app.bot(bot.player)).game == bot.game


async def test_a_body_past_the_limit_is_refused(app):
    async def chunks():
        for _ in range(17):
            yield b" " * 1024

    for body in (b"{}".ljust(16 * 1024 + 1), chunks()):
        reply = await app.request("POST", "players", data=body)
        assert (reply.status, reply.body["code"]) == (413, "bad_request")
    assert (await app.request("POST", "players", data=b"{}".ljust(16 * 1024))).status == 201


async def test_a_game_at_its_limit_of_actions_can_still_be_left(bot, monkeypatch):
    monkeypatch.setattr("foighne_server.service.games.actions.MAX_ACTIONS", 2)
    await bot.play(["s"])
    assert (await bot.attempt("undo"))["code"] == "limit_reached"
    assert (await bot.attempt("redo"))["code"] == "illegal_move"
    assert (await bot.act("resign"))["status"] == "abandoned"


async def test_the_handshake(start_app):
    app = await start_app(public_url="https://cards.example.org")
    player = await app.player()
    for origin in (None, app.url, "https://cards.example.org"):
        assert (await app.bot(player, origin=origin)).hello["player"]["id"] == player["id"]
    for status, who, origin in [
        (401, player | {"token": "wrong"}, None),
        (403, player, "https://elsewhere.example"),
        (403, player, "http://cards.example.org"),
        (403, player, "http://127.0.0.1:1"),
        (403, player, "null"),
    ]:
        with pytest.raises(InvalidStatus) as refused:
            await app.bot(who, origin=origin)
        assert refused.value.response.status_code == status


async def test_another_sites_page_cannot_make_a_player(app):
    reply = await app.request("POST", "players", headers={"Origin": "https://elsewhere.example"})
    assert reply.status == 403


async def test_a_flood_is_limited_by_player_and_then_forgiven(start_app):
    app = await start_app(rate_limits=True)
    bot, neighbour = await app.bot(), await app.bot()
    await bot.new(seed="1")
    sent = [await bot.post("ping") for _ in range(limits.COMMANDS.burst)]
    assert {(await bot.answer(ping))["type"] for ping in sent} == {"pong"}
    error = await bot.attempt("move", move="s")
    assert (error["code"], error["game"]["seq"]) == ("rate_limited", 0)
    assert (await bot.attempt("move", move="zz"))["code"] == "bad_request"
    assert (await neighbour.send("ping"))["type"] == "pong"
    app.clock.advance(error["retry_after_ms"] / 1000)
    await bot.act("move", move="s")


async def test_a_player_has_only_so_many_connections(start_app):
    app = await start_app(rate_limits=True)
    player = await app.player()
    for _ in range(limits.CONNECTIONS_PER_PLAYER):
        await app.bot(player)
    with pytest.raises(InvalidStatus) as refused:
        await app.bot(player)
    assert refused.value.response.status_code == 429


async def test_mangled_frames_are_each_answered_once(bot):
    chance = random.Random(1)
    odd = [None, True, -1, 2**70, 1e400, 0.5, "", "é" * 70, "s", "\0", [], {}, bot.game["id"], 1, 3]
    kinds = [command.__struct_config__.tag for command in commands.AnyCommand.__args__]
    names = [
        "game",
        "seq",
        "move",
        "after",
        "draw",
        "seed",
        "kind",
        "race",
        "to",
        "minutes",
        "player",
    ]
    for number in range(600):
        command = {"id": str(number), "type": chance.choice(kinds), "draw": 1, "race": "x"}
        command |= {"game": bot.game["id"], "seq": bot.game["seq"], "move": "s"}
        command |= {name: chance.choice(odd) for name in chance.sample(names, chance.randrange(3))}
        text = json.dumps(command)
        if chance.random() < 0.3:
            cut = chance.randrange(len(str(number)) + 10, len(text))
            text = text[:cut] + chance.choice(['"', "\\", "}", "", "\n"]) + text[cut + 1 :]
        await bot.socket.send(text)
        answer = await bot.wait_for(lambda frame: "re" in frame)
        assert answer["re"] in (str(number), None)
        assert answer.get("code") != "unavailable" or answer["reason"] in ("no_solver", "no_deal")
        bot.game = answer.get("game", bot.game)
    await bot.send("ping")
    assert not [frame for frame in bot.unread if "re" in frame]
