"""What people do to a race. Each function returns the next race, or raises a `Refusal`."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from foighne.protocol.errors import Refusal
from foighne.protocol.limits import MAX_RACERS
from foighne.protocol.views import Invitation, Player
from foighne_server.play.coach import GradedDeal
from foighne_server.play.races.race import Member, Race, Role
from foighne_server.play.races.settling import end

MAX_WATCHERS = 500
MAX_INVITED = MAX_RACERS + MAX_WATCHERS
COUNTDOWN_MS = 3_000


def join(race: Race, player: Player) -> Race:
    member = _member_unless_removed(race, player.id)
    if member and member.role == "racer" and member.present:
        return race
    _require_unfinished(race)
    if race.status == "running":
        raise Refusal("forbidden", "That race has begun. You can watch it.", reason="late")
    if len(race.racers) >= MAX_RACERS:
        message = f"That race has its {MAX_RACERS} racers. You can watch it."
        raise Refusal("limit_reached", message, reason="full")
    return _enter(race, player, "racer")


def watch(race: Race, player: Player) -> Race:
    member = _member_unless_removed(race, player.id)
    if race.status == "over":
        return race
    if member and (member.game or member.role == "watcher"):
        return race.with_members(replace(member, present=True))
    if sum(member.role == "watcher" for member in race.members) >= MAX_WATCHERS:
        raise Refusal("limit_reached", "That race has no room for more watchers.", reason="full")
    return _enter(race, player, "watcher")


def visit(race: Race, player: Player, wall: int) -> Race:
    """Someone looks in, without taking a role. If they are too late, they are owed the rematch."""
    if race.status != "running":
        return race
    member = race.member(player.id)
    if member and member.role == "racer":
        return race.with_members(replace(member, present=True))
    return invite(race, [player], "rematch", wall)


def invite(race: Race, players: Iterable[Player], why: Invitation, wall: int) -> Race:
    """Invites those of these players who are not in the race, and were not removed from it."""
    members = {member.player: member for member in race.members}
    room = MAX_INVITED - sum(member.invitation is not None for member in race.members)
    invited = []
    for joined, player in enumerate(players, _next_in_order(race)):
        new = Member(
            player.id,
            player.name,
            joined,
            "outsider",
            present=False,
            away_since=wall,
            bot=player.bot,
        )
        member = members.get(player.id, new)
        if member.role == "outsider" and member.invitation is None:
            invited.append(replace(member, invitation=why))
    return race.with_members(*invited[:room])


def follow_group(race: Race, members: Sequence[Player], wall: int) -> Race:
    """Brings a group's race into line with who is in the group now.

    Members are invited once, so that one who has declined is left in peace. Someone who is no
    longer a member loses the group's invitation and, in a race for members only, their place.
    """
    ids = {member.id for member in members}
    for member in race.members:
        if member.player not in ids and (race.members_only or member.invitation == "group"):
            race = leave(race, member.player)
    known = {member.player for member in race.members}
    newcomers = [member for member in members if member.id not in known]
    return invite(race, newcomers, "group", wall) if race.can_be_joined else race


def leave(race: Race, player: str) -> Race:
    """Leaves the race, or declines an invitation to it."""
    member = race.member(player)
    if member is None or member.role == "removed":
        return race
    if member.game is None:
        return race.with_members(replace(member, role="outsider", present=False, invitation=None))
    gives_up = member.status == "playing" and race.status != "over"
    status = "left" if gives_up else member.status
    return race.with_members(replace(member, present=False, status=status))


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
    # Invitations lapse, so that someone who has gone is not asked to every later rematch too.
    members = tuple(replace(m, game=games.get(m.player), invitation=None) for m in race.members)
    ends_at = wall + race.minutes * 60_000
    return replace(race, status="running", members=members, starts_at=wall, ends_at=ends_at)


def set_length(race: Race, player: str, minutes: int) -> Race:
    _require_host_in_lobby(race, player)
    return replace(race, minutes=minutes)


def set_names(race: Race, player: str, *, generated: bool) -> Race:
    _require_host_in_lobby(race, player)
    return replace(race, generated_names=generated)


def remove(race: Race, player: str, unwanted: str) -> Race:
    _require_host(race, player)
    member = race.member(unwanted)
    if member is None or unwanted == player:
        raise Refusal("not_found", "There is no such other person in this race.")
    if member.is_maker:
        raise Refusal("forbidden", "Whoever made a race cannot be removed.", reason="maker")
    removed = replace(member, role="removed", present=False, place=None, invitation=None)
    race = race.with_members(removed)
    return race.with_places(race.winners)


def end_early(race: Race, player: str) -> Race:
    _require_host(race, player)
    return end(race, "host")


def close_game(race: Race, player: str, *, won: bool, wall: int) -> Race:
    """Records that a racer has won or given up."""
    member = race.member(player)
    if race.status != "running" or not member or member.role != "racer" or member.place:
        return race
    if not won or member.status == "left":
        return race.with_members(replace(member, status="left"))
    winner = replace(member, status="won", time_ms=max(wall - (race.starts_at or wall), 0))
    return race.with_places([*race.winners, winner])


def check_rematch(race: Race, player: str) -> None:
    """The host may call one. Once there is one, anyone in the race may ask for it again."""
    if race.status != "over":
        raise Refusal("forbidden", "That race is not over yet.", reason="not_over")
    member = race.member(player)
    if not (member and member.present and (race.host == player or race.rematch)):
        raise Refusal("forbidden", "Only the race's host can do that.", reason="not_host")


def rematch(race: Race, race_id: str, code: str, wall: int) -> Race:
    """A race like this one. Those who are here go along, and the others are invited."""
    # A group's invitations are not carried over: `follow_group` makes them afresh.
    kept = [member for member in race.members if member.present or member.invitation == "rematch"]
    maker = next((member.player for member in kept if member.is_maker), race.host)
    members = []
    for old in kept:
        new = Member(old.player, old.name, old.joined, old.role, hidden=old.hidden, bot=old.bot)
        if not old.is_here:
            new = replace(new, role="outsider", present=False, away_since=wall)
            new = replace(new, invitation="rematch")
        members.append(replace(new, is_maker=old.player == maker))
    again = Race(race_id, code, race.draw, race.minutes, race.host, wall, tuple(members))
    again = replace(again, group=race.group, members_only=race.members_only)
    return replace(again, level=race.level, generated_names=race.generated_names)


def _enter(race: Race, player: Player, role: Role) -> Race:
    member = race.member(player.id) or Member(player.id, player.name, 0, role, bot=player.bot)
    member = replace(member, joined=_next_in_order(race), role=role, present=True)
    return race.with_members(replace(member, invitation=None, away_since=None))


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


def _require_host_in_lobby(race: Race, player: str) -> None:
    _require_host(race, player)
    if race.status != "waiting":
        raise Refusal("forbidden", "That race has begun.", reason="late")
