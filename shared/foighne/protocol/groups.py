"""REST bodies about groups."""

from msgspec import Struct

from foighne.protocol.views import Player


class GroupName(Struct):
    name: str


class GroupCode(Struct):
    code: str


class GroupMember(Struct):
    id: str
    name: str
    joined_at: str
    managed: bool = False  # made by the group's leader, who gives out their login code


class GroupSummary(Struct):
    id: str
    name: str
    leader: Player
    size: int  # how many members it has, the leader included


class Group(GroupSummary):
    """A group as one of its members sees it."""

    code: str | None  # null for everyone but the leader
    members: list[GroupMember]  # by name


class MyGroups(Struct):
    groups: list[GroupSummary]  # by name
