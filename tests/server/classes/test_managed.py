"""Managed players: making them, their login codes, and what they and their leader may do."""

import asyncio
import math

import pytest
from sqlalchemy import select

from foighne.protocol.frames import CLOSE_SIGNED_OUT
from foighne.protocol.limits import MAX_GROUP_MEMBERS
from foighne_server.cluster.limits import NEW_PLAYERS
from foighne_server.play.classes import login_codes
from foighne_server.service.players import OWN_RECOVERIES, RECOVERIES
from foighne_server.store.tables import players
from tests.server.classes.steps import Class, sign_in
from tests.server.groups.steps import join, refusal
from tests.support.records import add_result, names_on

KEY = "k" * 32
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def numbered(count):
    return [f"Dalta {number}" for number in range(count)]


async def test_a_card_signs_its_player_in_and_only_a_hash_of_its_code_is_stored(app):
    class_ = await Class.make(app)
    cards = await class_.add(" Aoife  Ní Shé ", "Seán", "Seán")
    assert [card["name"] for card in cards] == ["Aoife Ní Shé", "Seán", "Seán"]
    for card in cards:
        pupil = (await sign_in(app, card["login_code"].lower().replace("-", " "))).body
        me = await app.get("me", pupil["token"])
        assert (me["id"], me["managed"], me["listed"]) == (card["id"], True, False)
    assert (await app.bot(pupil)).hello["managed"] is True
    await add_result(app, pupil)
    assert await names_on(app) == []
    async with app.services.db.read() as db:
        stored = str((await db.execute(select(players))).all()).replace("-", "")
    assert not any(card["login_code"].replace("-", "") in stored for card in cards)


def test_a_code_has_forty_bits_and_forgives_letters_that_look_alike():
    codes = {login_codes.login_code(f"{n}").replace("-", "") for n in range(1000)}
    assert len(codes) == 1000
    assert sum(math.log2(len(set(place))) for place in zip(*codes, strict=True)) >= 40
    assert login_codes.hash_of_code("zsg buo Ｉl0") == login_codes.hash_of_code("256-8VD-JJD")
    assert len({login_codes.hash_of_code(letter * 9) for letter in login_codes.LETTERS}) == 25


async def test_a_list_sent_again_with_its_key_makes_only_those_who_are_new(app):
    class_ = await Class.make(app)
    first, second = await asyncio.gather(*(class_.add("Ann", "Tom", key=KEY) for _ in range(2)))
    assert first == second
    assert (await class_.add("Bo", "Ann", "Tom", key=KEY))[1:] == first
    assert await class_.names() == ["Ann", "Bo", "Múinteoir", "Tom"]
    [elsewhere] = await (await Class.make(app)).add("Ann", key=KEY)
    assert elsewhere["login_code"] != first[0]["login_code"]

    await class_.request("POST", f"members/{first[0]['id']}/login-code")
    assert refusal(await class_.request("POST", "members", names=["Ann"], key=KEY)) == (409, "key")


async def test_a_list_that_cannot_be_made_whole_makes_nobody(app):
    class_ = await Class.make(app)
    refused = await class_.request("POST", "members", names=["Ann", "x" * 33])
    assert (refusal(refused), refused.body["message"][:7]) == ((400, "name"), "Name 2:")
    half = numbered(MAX_GROUP_MEMBERS // 2 + 1)
    both = await asyncio.gather(*(class_.request("POST", "members", names=half) for _ in range(2)))
    assert sorted(map(refusal, both)) == [(201, None), (409, "group_full")]
    assert len(await class_.names()) == len(half) + 1


@on_sqlite
async def test_each_managed_player_counts_as_a_new_player(start_app):
    app = await start_app(rate_limits=True)
    one, other = await Class.make(app), await Class.make(app)
    await one.add(*numbered(MAX_GROUP_MEMBERS - 1))
    left = NEW_PLAYERS.burst - MAX_GROUP_MEMBERS - 1
    refused = await other.request("POST", "members", names=numbered(left + 1))
    assert (refused.status, refused.body["retry_after_ms"]) == (429, NEW_PLAYERS.every_ms)
    await other.add(*numbered(left))
    assert (await app.request("POST", "players")).status == 429


@on_sqlite
async def test_a_school_signs_in_from_one_address_while_one_pupil_guesses(start_app):
    app = await start_app(rate_limits=True)
    class_ = await Class.make(app)
    cards = await class_.add(*numbered(RECOVERIES.burst + 10))
    guesser = (await app.player())["token"]
    guesses = [(await sign_in(app, "222-222-222", guesser)).status for _ in cards]
    assert guesses == [404] * OWN_RECOVERIES.burst + [429] * (len(cards) - OWN_RECOVERIES.burst)
    replies = await asyncio.gather(*(sign_in(app, card["login_code"]) for card in cards))
    assert [reply.body.get("id") for reply in replies] == [card["id"] for card in cards]


async def test_a_new_code_ends_the_old_one_and_its_sign_ins(app):
    class_ = await Class.make(app)
    [card] = await class_.add("Ann")
    bot = await app.bot((await sign_in(app, card["login_code"])).body)
    renewal = class_.request("POST", f"members/{card['id']}/login-code")
    late, renewed = await asyncio.gather(sign_in(app, card["login_code"]), renewal)
    await bot.socket.wait_closed()
    assert (bot.socket.close_code, bot.socket.close_reason) == (CLOSE_SIGNED_OUT, "")
    for token in (bot.token, late.body.get("token")):
        assert (await app.request("GET", "me", token)).status == 401
    assert (await sign_in(app, card["login_code"])).status == 404
    assert (await sign_in(app, renewed.body["login_code"])).body["id"] == card["id"]


async def test_only_the_leader_renames_or_erases_a_managed_player(app):
    class_ = await Class.make(app)
    [ann] = await class_.pupils("Ann")
    for method, path, body in [
        ("PATCH", "me", {"name": "Rude"}),
        ("PATCH", "me", {"listed": True}),
        ("PATCH", "me", {"bot": True}),
        ("DELETE", "me", None),
        ("POST", "me/recovery-code", None),
        ("POST", "me/recovery-code/draft", None),
        ("PUT", "me/recovery-code", {"draft": KEY}),
    ]:
        assert refusal(await app.request(method, path, ann["token"], json=body)) == (403, "managed")
    assert (
        await class_.request("PATCH", f"managed-players/{ann['id']}", name="Áine")
    ).status == 204
    assert (await app.get("me", ann["token"]))["name"] == "Áine"
    assert (await class_.request("DELETE", f"managed-players/{ann['id']}")).status == 204
    assert (await app.request("GET", "me", ann["token"])).status == 401
    assert await class_.names() == ["Múinteoir"]


async def test_a_leader_has_no_power_over_a_player_whom_the_group_does_not_manage(app):
    joiner = await app.player("Joiner")
    ours, theirs = await Class.make(app, joiner), await Class.make(app)
    visitor, outsider = await theirs.pupils("Visitor", "Outsider")
    await join(app, visitor, ours.code)
    refused = (403, "not_managed")
    for player, expected in [(joiner, refused), (visitor, refused), (outsider, (404, "member"))]:
        for method, path in [
            ("POST", "members/{id}/login-code"),
            ("PATCH", "managed-players/{id}"),
            ("DELETE", "managed-players/{id}"),
        ]:
            assert refusal(await ours.request(method, path.format(**player), name="X")) == expected
        assert (await app.get("me", player["token"]))["name"] == player["name"]
