"""Groups. To anyone outside one its routes are 404, and to its members the leader's are 403."""

from typing import Annotated

from foighne.protocol.groups import Group, GroupChange, GroupCode, GroupName, GroupSummary, MyGroups
from foighne_server.web.api import Call, Document, Routes
from foighne_server.web.qr import SVG, qr_code

routes = Routes()


@routes.route("GET", "/me/groups", "player")
async def my_groups(call: Call) -> MyGroups:
    """The groups that the player is in."""
    return await call.services.groups.of(call.player.id)


@routes.route("POST", "/groups", "player", status=201, refuses=(409,))
async def create_group(call: Call, body: GroupName) -> Group:
    """Makes a group, which the player leads."""
    return await call.services.groups.create(call.player.id, body.name)


@routes.route("POST", "/groups/preview", "player", refuses=(404,))
async def preview_group(call: Call, body: GroupCode) -> GroupSummary:
    """The name, leader and size of the group with this code. It changes nothing."""
    return await call.services.groups.preview(call.player.id, body.code, call.address)


@routes.route("POST", "/groups/join", "player", refuses=(404, 409))
async def join_group(call: Call, body: GroupCode) -> Group:
    """Joins the group with this code. Joining again is harmless.

    Case, spaces and dashes in the code do not matter.
    """
    return await call.services.groups.join(call.player.id, body.code, call.address)


@routes.route("GET", "/groups/{group}", "player")
async def look_at_group(call: Call, group: str) -> Group:
    """A group, its members and its unfinished races. Only the leader is shown the code."""
    return await call.services.groups.look_at(group, call.player.id)


@routes.route("PATCH", "/groups/{group}", "player")
async def change_group(call: Call, group: str, body: GroupChange) -> Group:
    """For the leader: renames the group, or hands it over to another member."""
    return await call.services.groups.change(group, call.player.id, body)


@routes.route("DELETE", "/groups/{group}", "player")
async def end_group(call: Call, group: str) -> None:
    """For the leader: ends the group. Its managed players become ordinary ones."""
    await call.services.groups.end(group, call.player.id)


@routes.route("POST", "/groups/{group}/code", "player")
async def replace_group_code(call: Call, group: str) -> Group:
    """For the leader: replaces the code, and with it the link and the QR code."""
    return await call.services.groups.replace_code(group, call.player.id)


@routes.route("GET", "/groups/{group}/qr.svg", "player", refuses=(403,))
async def group_qr_code(call: Call, group: str) -> Annotated[Document, SVG]:
    """For the leader: a QR code of the link by which others join."""
    code = await call.services.groups.code_of(group, call.player.id)
    return await qr_code(call, f"/join/{code}")


@routes.route("DELETE", "/groups/{group}/members/{player}", "player")
async def remove_group_member(call: Call, group: str, player: str) -> None:
    """Leaves the group, given the player's own id. The leader may remove anyone else.

    A member who was removed cannot join again until the code is replaced. The leader cannot leave,
    and a managed player can only be erased.
    """
    await call.services.groups.remove(group, call.player.id, player)
