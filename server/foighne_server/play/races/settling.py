"""What happens to a race with no command: who is here, who hosts it, and when it ends."""

from collections.abc import Mapping

from msgspec.structs import replace

from foighne.protocol.views import RaceEnd
from foighne_server.play.races.race import Race


def note_presence(race: Race, is_here: Mapping[str, bool], wall: int) -> Race:
    """Records which of these players are at the race. The rest stay as they were."""
    changed = [
        replace(member, away_since=None if is_here[member.player] else wall)
        for member in race.members
        if member.player in is_here and is_here[member.player] != (member.away_since is None)
    ]
    was_empty = not any(member.is_here for member in race.members)
    if was_empty and race.status == "running" and any(member.is_here for member in changed):
        # After an outage people come back one by one, so the first starts the others' grace anew.
        race = race.with_members(*(replace(m, away_since=wall) for m in race.racers if m.present))
    return race.with_members(*changed)


def settle(race: Race, wall: int) -> Race:
    """Applies a change of host, expiry, the deadline or the last finish, and fixes new names."""
    race = _fix_names(replace(race, host=_host(race, wall)))
    is_due = race.due_at is not None and wall >= race.due_at
    if race.status == "waiting" and is_due:
        return end(race, "expired")
    if race.status == "running" and is_due:
        return end(race, "time")
    if race.status == "running" and _is_finished(race, wall):
        return end(race, "finished")
    return race


def end(race: Race, because: RaceEnd) -> Race:
    if race.status == "running":
        rest = [racer for racer in race.racers if racer.place is None]
        rest.sort(key=lambda racer: (-racer.home, racer.moves, racer.joined))
        race = race.with_places([*race.winners, *rest])
    return _fix_names(replace(race, status="over", ended_because=because))


def _host(race: Race, wall: int) -> str | None:
    """Its maker if they are here, or else its host within the grace, or else the earliest here.

    The role never passes to someone who is away, so the first person to come back has no wait.
    """
    here = [member.player for member in race.members if member.is_here]
    if race.maker in here:
        return race.maker
    host = race.member(race.host)
    if host and host.is_awaited(wall):
        return host.player
    if here:
        return here[0]
    return host.player if host and host.present else None


def _is_finished(race: Race, wall: int) -> bool:
    playing = [racer for racer in race.racers if racer.status == "playing"]
    # Give up on the absent only for the sake of someone who is waiting for the standings. If the
    # whole room has lost its network, the race runs on to its deadline.
    is_held_up = len(playing) < len(race.racers) and any(m.is_here for m in race.members)
    return not playing or (is_held_up and not any(racer.is_awaited(wall) for racer in playing))


def _fix_names(race: Race) -> Race:
    unfixed = [member for member in race.members if member.name_at_start is None]
    if race.status == "waiting" or not unfixed:
        return race
    return race.with_members(*(replace(m, name_at_start=m.name) for m in unfixed))
