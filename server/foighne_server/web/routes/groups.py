"""Groups. To anyone outside one, its routes are 404."""

from foighne.protocol.groups import Group, GroupCode, GroupName, MyGroups
from foighne_server.web.api import Call, Routes

routes = Routes()


@routes.route("GET", "/me/groups", "player")
async def my_groups(call: Call) -> MyGroups:
    """The groups that the player is in."""
    return await call.services.groups.of(call.player.id)


@routes.route("POST", "/groups", "player", status=201, refuses=(409,))
async def create_group(call: Call, body: GroupName) -> Group:
    """Makes a group, which the player leads."""
    return await call.services.groups.create(call.player.id, body.name)


@routes.route("POST", "/groups/join", "player", refuses=(404, 409))
async def join_group(call: Call, body: GroupCode) -> Group:
    """Joins the group with this code. Joining again is harmless."""
    return await call.services.groups.join(call.player.id, body.code)


@routes.route("GET", "/groups/{group}", "player")
async def look_at_group(call: Call, group: str) -> Group:
    """A group and its members, for those members. Only the leader is shown the code."""
    return await call.services.groups.look_at(group, call.player.id)
