"""Replacing a recovery code in two steps, so that a lost reply strands nobody."""

import re


async def works(app, code):
    return (await app.request("POST", "players/recover", json={"code": code})).status == 200


async def test_the_old_code_works_until_the_new_one_has_been_seen_and_sent_back(app):
    token = (await app.player())["token"]
    old = (await app.request("POST", "me/recovery-code", token)).body["code"]
    new = (await app.request("POST", "me/recovery-code/draft", token)).body
    assert re.fullmatch(r"(\w{4}-){3}\w{4}", new["code"])
    assert [await works(app, old), await works(app, new["code"])] == [True, False]
    for _ in range(2):
        reply = await app.request("PUT", "me/recovery-code", token, json={"draft": new["draft"]})
        assert reply.status == 204
        assert [await works(app, old), await works(app, new["code"])] == [False, True]


async def test_a_draft_is_no_use_to_another_player_and_a_short_one_is_refused(app):
    mine, theirs = (await app.player())["token"], (await app.player())["token"]
    new = (await app.request("POST", "me/recovery-code/draft", mine)).body
    await app.request("PUT", "me/recovery-code", theirs, json={"draft": new["draft"]})
    assert not await works(app, new["code"])
    assert (await app.request("PUT", "me/recovery-code", mine, json={"draft": "1"})).status == 400
    assert not (await app.get("me", mine))["recoverable"]
