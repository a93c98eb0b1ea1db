"""A race, from its lobby to its standings. Each event is a function that returns the next race."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from foighne.protocol.errors import Refusal
from foighne.protocol.limits import MAX_RACERS
from foighne.protocol.views import Draw, Level, RaceEnd, Racer, RacerStatus, RaceStatus, RaceView
from foighne.seeds import seed_sha256
from foighne_server.play.coach import GradedDeal

MAX_WATCHERS = 500
COUNTDOWN_MS = 3_000
EXPIRY_MS = 60 * 60_000

Role = Literal["racer", "watcher", "removed"]


class Member(Struct, frozen=True, gc=False):
    player: str
    name: str
    joined: int  # in order, from 1
    role: Role
    present: bool = True  # a racer who leaves once it has begun stays in the standings
    status: RacerStatus = "playing"
    game: str | None = None
    home: int = 0
    moves: int = 0
    place: int | None = None
    time_ms: int | None = None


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

    @property
    def racers(self) -> list[Member]:
        return [member for member in self.members if member.role == "racer"]

    @property
    def present_members(self) -> list[Member]:
        """Those who have not left or been removed, and so get its updates."""
        return [member for member in self.members if member.present]

    @property
    def due_at(self) -> int | None:
        """When the race next changes by itself."""
        if self.status == "waiting":
            return self.created_at + EXPIRY_MS
        return {"starting": self.starts_at, "running": self.ends_at}.get(self.status)

    def member(self, player: str | None) -> Member | None:
        return next((member for member in self.members if member.player == player), None)


def join(race: Race, player: str, name: str) -> Race:
    member = _member_unless_removed(race, player)
    if member and member.role == "racer" and member.present:
        return race
    _require_unfinished(race)
    if race.status == "running":
        raise Refusal("forbidden", "That race has begun. You can watch it.", reason="late")
    if len(race.racers) >= MAX_RACERS:
        message = f"That race has its {MAX_RACERS} racers. You can watch it."
        raise Refusal("limit_reached", message, reason="full")
    return _with(race, Member(player, name, _next_in_order(race), "racer"))


def watch(race: Race, player: str, name: str) -> Race:
    member = _member_unless_removed(race, player)
    if race.status == "over":
        return race
    if member and (member.game or member.role == "watcher"):
        return _with(race, replace(member, present=True))
    if sum(member.role == "watcher" for member in race.members) >= MAX_WATCHERS:
        raise Refusal("limit_reached", "That race has no room for more watchers.", reason="full")
    return _with(race, Member(player, name, _next_in_order(race), "watcher"))


def leave(race: Race, player: str) -> Race:
    member = race.member(player)
    if member is None or member.role == "removed":
        return race
    if member.game is None:
        return replace(race, members=tuple(other for other in race.members if other != member))
    gives_up = member.status == "playing" and race.status != "over"
    return _with(race, replace(member, present=False, status="left" if gives_up else member.status))


def check_start(race: Race, player: str) -> None:
    _require_host(race, player)
    if not race.racers:
        raise Refusal("forbidden", "A race needs at least one racer.", reason="no_racers")


def start(race: Race, player: str, deal: GradedDeal, wall: int) -> Race:
    check_start(race, player)
    if race.status != "waiting":
        return race
    race = replace(race, seed=deal.seed, deal_level=deal.level)
    return replace(race, status="starting", starts_at=wall + COUNTDOWN_MS)


def begin(race: Race, games: dict[str, str], wall: int) -> Race:
    """Ends the countdown. The race's time starts now, so a late start costs racers nothing."""
    members = tuple(replace(member, game=games.get(member.player)) for member in race.members)
    ends_at = wall + race.minutes * 60_000
    return replace(race, status="running", members=members, starts_at=wall, ends_at=ends_at)


def set_length(race: Race, player: str, minutes: int) -> Race:
    _require_host(race, player)
    if race.status != "waiting":
        raise Refusal("forbidden", "That race has begun.", reason="late")
    return replace(race, minutes=minutes)


def remove(race: Race, player: str, unwanted: str) -> Race:
    _require_host(race, player)
    member = race.member(unwanted)
    if member is None or unwanted == player:
        raise Refusal("not_found", "There is no such other person in this race.")
    race = _with(race, replace(member, role="removed", present=False, place=None))
    return _placed(race, _winners(race))


def end_early(race: Race, player: str) -> Race:
    _require_host(race, player)
    return _ended(race, "host")


def close_game(race: Race, player: str, *, won: bool, wall: int) -> Race:
    """Records that a racer has won or given up."""
    member = race.member(player)
    if race.status != "running" or not member or member.role != "racer" or member.place:
        return race
    if not won or member.status == "left":
        return _with(race, replace(member, status="left"))
    winner = replace(member, status="won", time_ms=max(wall - (race.starts_at or wall), 0))
    return _placed(_with(race, winner), [*_winners(race), winner])


def pass_host(race: Race, among: Collection[str]) -> Race:
    """Makes the earliest present member who is `among` these players the host."""
    successor = next(
        (member.player for member in race.present_members if member.player in among), race.host
    )
    return replace(race, host=successor)


def settle(race: Race, wall: int) -> Race:
    """Applies what needs no command: a new host, expiry, the deadline, or the last finish."""
    host = race.member(race.host)
    if not (host and host.present):
        race = replace(race, host=next((member.player for member in race.present_members), None))
    is_due = race.due_at is not None and wall >= race.due_at
    if race.status == "waiting" and is_due:
        return _ended(race, "expired")
    if race.status == "running" and is_due:
        return _ended(race, "time")
    if race.status == "running" and all(racer.status != "playing" for racer in race.racers):
        return _ended(race, "finished")
    return race


def check_rematch(race: Race, player: str, *, host_is_here: bool) -> None:
    if race.status != "over":
        raise Refusal("forbidden", "That race is not over yet.", reason="not_over")
    is_in_it = any(member.player == player for member in race.present_members)
    if not is_in_it or (host_is_here and race.host != player and not race.rematch):
        raise Refusal("forbidden", "Only the race's host can do that.", reason="not_host")


def rematch(race: Race, race_id: str, code: str, host: str, wall: int) -> Race:
    members = tuple(Member(m.player, m.name, m.joined, m.role) for m in race.present_members)
    return Race(race_id, code, race.draw, race.minutes, host, wall, members, level=race.level)


def race_view(race: Race, wall: int) -> RaceView:
    """What anyone may see. `own_view` adds what belongs to one person."""
    over = race.status == "over"
    host = race.member(race.host)
    remaining = max((race.due_at or wall) - wall, 0)
    return RaceView(
        id=race.id,
        code=race.code,
        draw=race.draw,
        minutes=race.minutes,
        host=race.host,
        host_name=host.name if host else None,
        status=race.status,
        ended_because=race.ended_because,
        starts_in_ms=remaining if race.status == "starting" else None,
        ends_in_ms=remaining if race.status == "running" else None,
        seed=race.seed if over else None,
        seed_sha256=seed_sha256(race.seed) if race.seed else None,
        rematch=race.rematch,
        watchers=sum(member.role == "watcher" for member in race.members),
        players=[
            Racer(m.player, m.name, m.home, m.moves, m.place, m.status, m.time_ms, game)
            for m in race.racers
            for game in [m.game if over else None]
        ],
        game=None,
        role=None,
        level=race.deal_level or race.level,
    )


def own_view(view: RaceView, member: Member | None) -> RaceView:
    return replace(view, game=member.game, role=member.role) if member else view


def _ended(race: Race, because: RaceEnd) -> Race:
    if race.status == "running":
        rest = [racer for racer in race.racers if racer.place is None]
        rest.sort(key=lambda racer: (-racer.home, racer.moves, racer.joined))
        race = _placed(race, [*_winners(race), *rest])
    return replace(race, status="over", ended_because=because)


def _winners(race: Race) -> list[Member]:
    return sorted((racer for racer in race.racers if racer.place), key=lambda r: r.place or 0)


def _placed(race: Race, order: list[Member]) -> Race:
    return _with(race, *(replace(racer, place=place) for place, racer in enumerate(order, 1)))


def _with(race: Race, *changed: Member) -> Race:
    members = {member.player: member for member in (*race.members, *changed)}
    return replace(race, members=tuple(sorted(members.values(), key=lambda m: m.joined)))


def _next_in_order(race: Race) -> int:
    return race.members[-1].joined + 1 if race.members else 1


def _member_unless_removed(race: Race, player: str) -> Member | None:
    member = race.member(player)
    if member and member.role == "removed":
        raise Refusal("forbidden", "The host has removed you from that race.", reason="removed")
    return member


def _require_unfinished(race: Race) -> None:
    if race.ended_because == "expired":
        raise Refusal("game_over", "That race expired before anyone started it.", reason="expired")
    if race.status == "over":
        raise Refusal("game_over", "That race is over.", reason="over")


def _require_host(race: Race, player: str) -> None:
    _require_unfinished(race)
    if race.host != player:
        raise Refusal("forbidden", "Only the race's host can do that.", reason="not_host")
