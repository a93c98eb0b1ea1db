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
