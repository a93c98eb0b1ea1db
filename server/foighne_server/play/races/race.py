"""A race and its members, as values."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from foighne.protocol.views import Draw, Invitation, Level, RaceEnd, RacerStatus, RaceStatus

EXPIRY_MS = 60 * 60_000
# How long a race waits for someone who is away: enough to go and send the link, on a phone.
GRACE_MS = 2 * 60_000

# An outsider is known to the race without being in it: they have been invited, or have left.
Role = Literal["racer", "watcher", "removed", "outsider"]


class Member(Struct, frozen=True, gc=False):
    player: str
    name: str  # the player's own, as it is now
    joined: int  # in order, from 1
    role: Role
    present: bool = True  # still in the race, wherever they are. See also `is_here`
    status: RacerStatus = "playing"
    game: str | None = None
    home: int = 0
    moves: int = 0
    place: int | None = None
    time_ms: int | None = None
    away_since: int | None = None  # None while a connection of theirs is at this race
    is_maker: bool = False
    invitation: Invitation | None = None  # an outsider's. Once the race runs, it is for the rematch
    name_at_start: str | None = None
    hidden: bool = False  # by an admin
    acted_at: int = 0  # of their game's last action, while the race runs
    bot: bool = False

    @property
    def is_here(self) -> bool:
        return self.present and self.away_since is None

    def is_awaited(self, wall: int) -> bool:
        """Whether they are here, or went away so recently that they may be coming back."""
        # A program may reconnect and play on without a word about the race, so moves count too.
        return self.present and (
            self.away_since is None or wall < max(self.away_since, self.acted_at) + GRACE_MS
        )


class Race(Struct, frozen=True):
    id: str
    code: str
    draw: Draw
    minutes: int
    host: str | None
    created_at: int
    members: tuple[Member, ...]
    status: RaceStatus = "waiting"  # never goes back; "over" reveals the seed
    ended_because: RaceEnd | None = None
    seed: str | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    rematch: str | None = None
    level: Level | None = None  # the host's choice, which a rematch keeps; None for any
    deal_level: Level | None = None
    generated_names: bool = False
    group: str | None = None
    members_only: bool = False

    @property
    def racers(self) -> list[Member]:
        return [member for member in self.members if member.role == "racer"]

    @property
    def winners(self) -> list[Member]:
        """The racers who have a place, in its order."""
        return sorted((racer for racer in self.racers if racer.place), key=lambda r: r.place or 0)

    @property
    def maker(self) -> str | None:
        return next((member.player for member in self.members if member.is_maker), None)

    @property
    def can_be_joined(self) -> bool:
        return self.status in ("waiting", "starting")

    @property
    def due_at(self) -> int | None:
        """When the race next changes by itself."""
        if self.status == "waiting":
            return self.created_at + EXPIRY_MS
        return {"starting": self.starts_at, "running": self.ends_at}.get(self.status)

    def member(self, player: str | None) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def with_members(self, *changed: Member) -> "Race":
        """The race with these members added, or in place of their old selves."""
        members = {member.player: member for member in (*self.members, *changed)}
        return replace(self, members=tuple(sorted(members.values(), key=lambda m: m.joined)))

    def with_places(self, order: list[Member]) -> "Race":
        return self.with_members(*(replace(r, place=place) for place, r in enumerate(order, 1)))
