"""A client's calls about groups."""

from types import NoneType
from urllib.parse import quote

from msgspec import Struct

from foighne.protocol.groups import Group, GroupChange, GroupCode, GroupName, GroupSummary, MyGroups
from foighne_client import rest
from foighne_client.address import Address
from foighne_client.wire import Model


class Groups:
    """`client.groups`. Groups and players are named by their ids.

    A group that the player is not in is `not_found`. The leader's calls are `forbidden` to others.
    """

    def __init__(self, address: Address, token: str) -> None:
        self._address = address
        self._token = token

    async def mine(self) -> list[GroupSummary]:
        return (await self._call("GET /me/groups", MyGroups)).groups

    async def create(self, name: str) -> Group:
        """Makes a group that this player leads. Others join by its `code`."""
        return await self._call("POST /groups", Group, GroupName(name))

    async def preview(self, code: str) -> GroupSummary:
        """Whose group a code is for, without joining it."""
        return await self._call("POST /groups/preview", GroupSummary, GroupCode(code))

    async def join(self, code: str) -> Group:
        return await self._call("POST /groups/join", Group, GroupCode(code))

    async def get(self, group: str) -> Group:
        return await self._call(f"GET {_path(group)}", Group)

    async def rename(self, group: str, name: str) -> Group:
        return await self._call(f"PATCH {_path(group)}", Group, GroupChange(name=name))

    async def hand_over(self, group: str, player: str) -> Group:
        return await self._call(f"PATCH {_path(group)}", Group, GroupChange(leader=player))

    async def replace_code(self, group: str) -> Group:
        return await self._call(f"POST {_path(group, 'code')}", Group)

    async def remove(self, group: str, player: str) -> None:
        """Removes a member, as the leader. Given this player's own id, it leaves the group."""
        await self._call(f"DELETE {_path(group, 'members', player)}", NoneType)

    async def end(self, group: str) -> None:
        await self._call(f"DELETE {_path(group)}", NoneType)

    async def _call(self, route: str, model: type[Model], body: Struct | None = None) -> Model:
        return await rest.call(self._address, route, model, token=self._token, body=body)


def _path(*parts: str) -> str:
    return "/groups/" + "/".join(quote(part, safe="") for part in parts)
