"""A client's calls about groups."""

import os
from collections.abc import Iterable
from datetime import date
from types import NoneType
from urllib.parse import urlencode

from foighne.protocol.classes import (
    GroupProgress,
    Layout,
    LoginCode,
    ManagedPlayer,
    ManagedPlayers,
    NameList,
    NewMembers,
    NewName,
    PastedList,
)
from foighne.protocol.groups import Group, GroupChange, GroupCode, GroupName, GroupSummary, MyGroups
from foighne_client import rest


class Groups(rest.SignedIn):
    """`client.groups`. Groups and players are named by their ids.

    A group that the player is not in is `not_found`. The leader's calls are `forbidden` to others.
    """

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

    async def read_names(self, group: str, text: str, layout: Layout | None = None) -> NameList:
        """The names in a pasted list. Nobody is made."""
        pasted = PastedList(text, layout)
        return await self._call(f"POST {_path(group, 'name-list')}", NameList, pasted)

    async def add_players(
        self, group: str, names: Iterable[str], *, key: str | None = None
    ) -> list[ManagedPlayer]:
        """Makes a managed player for each name. Their `login_code` is given only this once.

        To repeat a call safely, give both the same `key`, such as `secrets.token_hex(16)`.
        """
        if isinstance(names, str):
            raise TypeError("Give a list of names. `read_names` makes one from text.")
        new = NewMembers(list(names), key)
        return (await self._call(f"POST {_path(group, 'members')}", ManagedPlayers, new)).members

    async def new_login_code(self, group: str, player: str) -> str:
        """Ends a managed player's old code and all their sign-ins."""
        route = f"POST {_path(group, 'members', player, 'login-code')}"
        return (await self._call(route, LoginCode)).login_code

    async def rename_player(self, group: str, player: str, name: str) -> None:
        route = f"PATCH {_path(group, 'managed-players', player)}"
        await self._call(route, NoneType, NewName(name))

    async def erase_player(self, group: str, player: str) -> None:
        await self._call(f"DELETE {_path(group, 'managed-players', player)}", NoneType)

    async def progress(
        self, group: str, first: date | None = None, last: date | None = None
    ) -> GroupProgress:
        """Each member's figures, from the first day to the last in the server's time zone."""
        return await self._call(
            f"GET {_path(group, 'progress')}?{_dates(first, last)}", GroupProgress
        )

    async def save_progress(
        self,
        group: str,
        path: str | os.PathLike[str],
        first: date | None = None,
        last: date | None = None,
    ) -> None:
        """Saves the same figures as a CSV file."""
        route = f"GET {_path(group, 'progress.csv')}?{_dates(first, last)}"
        await self._download(route, path)


def _path(*parts: str) -> str:
    return rest.path("groups", *parts)


def _dates(first: date | None, last: date | None) -> str:
    return urlencode({"from": first or "", "to": last or ""})
