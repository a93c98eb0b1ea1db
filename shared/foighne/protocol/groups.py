"""REST bodies about groups."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from foighne.protocol.views import Draw, Player, RaceStatus


class GroupName(Struct):
    name: str


class GroupCode(Struct):
    code: str


class GroupChange(Struct):
    name: str | UnsetType = UNSET
    leader: str | UnsetType = UNSET  # the id of the member who is to take over


class GroupMember(Struct):
    id: str
    name: str
    joined_at: str
    managed: bool = False  # made by the group's leader, who gives out their login code
    bot: bool = False


class GroupRace(Struct):
    id: str
    code: str
    draw: Draw
    status: RaceStatus


class GroupSummary(Struct):
    id: str
    name: str
    leader: Player
    size: int  # how many members it has, the leader included


class Group(GroupSummary):
    """A group as one of its members sees it."""

    code: str | None  # null for everyone but the leader
    members: list[GroupMember]  # by name
    races: list[GroupRace] = []  # those that are not over, newest first


class ExportedGroup(Struct):
    id: str
    name: str
    role: Literal["leader", "member", "managed", "removed"]
    joined_at: str | None  # null once removed


class MyGroups(Struct):
    groups: list[GroupSummary]  # by name
