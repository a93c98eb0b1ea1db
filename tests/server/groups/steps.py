"""What tests of groups do again and again. A player is what `app.player()` gives."""


async def make_group(app, leader, *members, name="Rang a Sé"):
    """Gives the group as its leader sees it, once these members have joined."""
    made = await app.request("POST", "groups", leader["token"], json={"name": name})
    assert made.status == 201, made
    for member in members:
        # Members are ordered by when they joined.
        app.clock.advance(1)
        assert (await join(app, member, made.body["code"])).status == 200
    return await app.get(f"groups/{made.body['id']}", leader["token"])


async def join(app, player, code):
    return await app.request("POST", "groups/join", player["token"], json={"code": code})


async def remove(app, group, asker, member):
    return await app.request(
        "DELETE", f"groups/{group['id']}/members/{member['id']}", asker["token"]
    )


async def managed_player(app, group, name="Dalta"):
    """A player whom this group manages, signed in."""
    made = app.services.managed.create(group["id"], group["leader"]["id"], [name], None, "")
    card = {"code": (await made)[0].login_code}
    return (await app.request("POST", "players/recover", json=card)).body


def refusal(reply):
    return reply.status, reply.body.get("reason")
