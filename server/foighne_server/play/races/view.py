"""What people are shown of a race, and the names that it gives them."""

from collections import Counter

from msgspec.structs import replace

from foighne.protocol.views import Player, Racer, RaceView
from foighne.seeds import seed_sha256
from foighne_server.play.players import nth_name
from foighne_server.play.races.race import Member, Race


def race_view(race: Race, wall: int) -> RaceView:
    """What anyone may see. `own_view` adds what belongs to one person."""
    host = race.member(race.host)
    remaining = max((race.due_at or wall) - wall, 0)
    # Anyone with the link can see an open race, and must not learn from it who is in its group.
    lists_invited = race.can_be_joined and (race.members_only or not race.group)
    invited = [member for member in race.members if member.invitation and lists_invited]
    return RaceView(
        id=race.id,
        code=race.code,
        draw=race.draw,
        minutes=race.minutes,
        host=race.host,
        host_name=_name(race, host) if host else None,
        status=race.status,
        ended_because=race.ended_because,
        starts_in_ms=remaining if race.status == "starting" else None,
        ends_in_ms=remaining if race.status == "running" else None,
        seed=race.seed if race.status == "over" else None,
        seed_sha256=seed_sha256(race.seed) if race.seed else None,
        rematch=race.rematch,
        watchers=sum(member.role == "watcher" for member in race.members),
        players=_racers(race),
        game=None,
        role=None,
        level=race.deal_level or race.level,
        maker=race.maker,
        host_here=host is not None and host.is_here,
        host_bot=host is not None and host.bot,
        generated_names=race.generated_names,
        invited=[Player(member.player, _name(race, member), member.bot) for member in invited],
        group=race.group,
        members_only=race.members_only,
    )


def past_view(race: Race, wall: int) -> RaceView:
    """For the record, where the host is its maker and not whoever last looked at the standings."""
    return race_view(replace(race, host=race.maker or race.host), wall)


def own_view(view: RaceView, member: Member | None) -> RaceView:
    if member is None:
        return view
    if member.role == "outsider":
        is_open = view.status in ("waiting", "starting")
        return replace(view, invitation=member.invitation if is_open else None)
    return replace(view, game=member.game, role=member.role)


def _racers(race: Race) -> list[Racer]:
    # Those removed since the deal are counted too, so that nobody's number changes in mid-race.
    named = [(m, _name(race, m)) for m in race.members if m.role == "racer" or m.game]
    bearers = Counter(name.casefold() for _, name in named)
    seen: Counter[str] = Counter()
    racers = []
    for m, name in named:
        key = name.casefold()
        seen[key] += 1
        if m.role == "racer":
            game = m.game if race.status == "over" else None
            figures = m.home, m.moves, m.place, m.status, m.time_ms
            namesake = seen[key] if bearers[key] > 1 else None
            racers.append(Racer(m.player, name, *figures, game, m.is_here, namesake, m.bot))
    return racers


def _name(race: Race, member: Member) -> str:
    if race.generated_names or member.hidden:
        return nth_name(race.id, member.joined)
    return member.name_at_start or member.name
