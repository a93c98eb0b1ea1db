"""REST bodies for a group's leader: a pasted list, managed players, and members' progress."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# What to make of a line with several cells: one person's first name and surname, in either order;
# a person in each cell; or a person in the first cell alone.
Layout = Literal["first_last", "last_first", "separate", "first_only"]


class PastedList(Struct):
    text: str
    layout: Layout | None = None  # null to have it guessed


class NameList(Struct):
    """What a pasted list was taken to say. A name may still be too long, or a repeat."""

    names: list[str]
    left_out: list[str]  # titles, headings and whatever else was not taken for a name
    layout: Layout | None  # null if the list leaves no choice


class NewMembers(Struct):
    """With a random `key`, sending this again gives the same players and codes, not new ones."""

    names: Annotated[list[str], Meta(min_length=1)]
    key: Annotated[str, Meta(min_length=32, max_length=64)] | None = None


class LoginCode(Struct):
    login_code: str


class ManagedPlayer(Struct):
    id: str
    name: str
    login_code: str  # only its hash is stored, so it cannot be shown again
    bot: bool = False


class ManagedPlayers(Struct):
    members: list[ManagedPlayer]  # in the order asked for


class NewName(Struct):
    name: str


class RacePlace(Struct):
    place: int
    racers: int


class MemberProgress(Struct):
    id: str
    name: str
    games: int
    wins: int
    mean_home: float | None  # cards on the foundations, of 52; null with no games
    places: list[RacePlace]  # oldest first
    bot: bool = False


class WeekProgress(Struct):
    week: str  # its Monday
    games: int
    wins: int
    mean_home: float | None


class GroupProgress(Struct):
    """A game belongs to the day of its first move. One that is still open counts as it stands."""

    members: list[MemberProgress]  # by name
    weeks: list[WeekProgress]  # all members together, from the first week with a game to the last
