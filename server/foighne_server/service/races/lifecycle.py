"""Commands about races, and the steps that a race takes when its deadlines come."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import starmap

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.limits import RACE_CODE_LENGTH
from foighne.protocol.players import MyRaces
from foighne.protocol.views import Player, RaceView
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import deal
from foighne_server.play.ids import derived_id, new_code, new_game_id, new_id
from foighne_server.play.races import events as racing
from foighne_server.play.races.race import Member, Race
from foighne_server.play.races.settling import note_presence, settle
from foighne_server.play.races.view import own_view, race_view
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.games.actions import Games
from foighne_server.service.games.sessions import Connection
from foighne_server.service.races.attendance import Attendance
from foighne_server.service.races.updates import RaceUpdates
from foighne_server.store import games, groups, players, races

MOST_LISTED = 10


@dataclass
class Races:
    _clock: Clock
    _db: Database
    _bus: Bus
    _games: Games
    _winnable: WinnableDeals
    _attendance: Attendance
    _updates: RaceUpdates

    def __post_init__(self) -> None:
        self.counting_down = asyncio.Event()

    async def create(
        self, player: str, connection: Connection, command: commands.RaceCreate
    ) -> RaceView:
        """Opens a race's lobby, with this player as its host and first racer.

        A group's race invites its members, and raises as `store.groups.open_race` does.
        """
        if command.members_only and command.group is None:
            raise Refusal("bad_request", "A race for members only needs a group.", reason="group")
        maker = await self._player(player)
        host = Member(player, maker.name, 1, "racer", is_maker=True, bot=maker.bot)
        wall = self._clock.now().wall
        code = new_code(RACE_CODE_LENGTH)
        race_id = derived_id(f"race:{player}:{command.key}") if command.key else new_id()
        race = Race(race_id, code, command.draw, command.minutes, player, wall, (host,))
        race = replace(race, level=command.level, generated_names=command.generated_names)
        race = replace(race, group=command.group, members_only=command.members_only)

        race = await self._db.writer.attempt(partial(_store_new, race=race, maker=player))
        if race.group:
            self._bus.deliver("race", race.id)
        self._attendance.arrive(player, connection, race.id)
        return self._answer(race, player)

    async def dispatch(
        self, player: str, connection: Connection, command: commands.RaceCommand
    ) -> RaceView:
        """Runs a command about an existing race, and returns the race as this player now sees it.

        Any but leaving it or going away puts the connection at that race. Raises as `look_at`
        does, or whatever the command's event in `play.races.events` refuses with.
        """
        await self._require_admitted(command.race, player)
        if isinstance(command, commands.RaceAway):
            return self._answer(await self._go_away(player, connection, command.race), player)
        if isinstance(command, commands.RaceRematch):
            race = await self._rematch(player, command.race)
        else:
            race = await self._run(player, command)
        # Once there is a rematch, nothing more happens at the old race, so nobody is at it.
        if isinstance(command, commands.RaceLeave) or race.rematch:
            self._attendance.depart(player, connection, race.id)
        elif race.member(player):
            self._attendance.arrive(player, connection, race.id)
        if race.status == "starting":
            self.counting_down.set()
        elif isinstance(command, commands.RaceLeave | commands.RaceRemove | commands.RaceEnd):
            await self._close_games_left_open(race.id)
        return self._answer(race, player)

    async def look_at(self, id_or_code: str, player: str | None) -> RaceView:
        """A race as this player, or a stranger, sees it.

        Raises `not_found`, or `forbidden` if it is only for the members of a group.
        """
        await self._require_admitted(id_or_code, player)
        return self.view(await self._load(id_or_code), player)

    async def unfinished_of(self, player: str) -> MyRaces:
        """The newest unfinished races that the player is in, and those that they are invited to."""
        async with self._db.report() as db:
            found = await races.unfinished_of(db, player, MOST_LISTED)
        views = [self.view(race, player) for race in found]
        return MyRaces([v for v in views if v.role], [v for v in views if v.invitation])

    def view(self, race: Race, player: str | None = None) -> RaceView:
        return own_view(race_view(race, self._clock.now().wall), race.member(player))

    async def advance(self) -> int | None:
        """Takes every step that is due. Returns the wall time of the next, if there is one."""
        await self._record_attendance()
        wall = self._clock.now().wall
        async with self._db.read() as db:
            unfinished = await races.unfinished(db)
            to_settle = set(await races.unsettled(db, wall))
        due = []
        for race in unfinished:
            if wall < (race.due_at or wall):
                due.append(race.due_at or wall)
            elif race.status == "starting":
                await self._begin(race.id)
            else:
                to_settle.add(race.id)
        for race_id in to_settle:
            await self._change(race_id, lambda race: race)
        await self._close_games_left_open()
        return min(due, default=None)

    async def _run(self, player: str, command: commands.RaceCommand) -> Race:
        event = await self._event(player, command)
        try:
            return await self._change(command.race, lambda race: event(self._greet(race, player)))
        except Refusal as refusal:
            if isinstance(command, commands.RaceJoin) and refusal.reason == "late":
                await self._run(player, commands.RaceHere(command.id, command.race))
            raise

    def _greet(self, race: Race, player: str) -> Race:
        """The race with this player at it, which may make them its host."""
        if race.rematch:
            return race
        wall = self._clock.now().wall
        return settle(note_presence(race, {player: True}, wall), wall)

    async def _go_away(self, player: str, connection: Connection, id_or_code: str) -> Race:
        race = await self._load(id_or_code)
        self._attendance.depart(player, connection, race.id)
        if race.rematch:
            # The connection may have been taken along just as it left.
            self._attendance.depart(player, connection, race.rematch)
        await self._record_attendance(race.id)
        return await self._load(race.id)

    async def _record_attendance(self, race_id: str | None = None) -> None:
        async def record(race: str, is_here: dict[str, bool]) -> None:
            try:
                await self._change(race, partial(note_presence, is_here=is_here, wall=wall))
            except Refusal as refusal:
                # A connection can be at a race that the database lost in a failover. That must
                # not hold up every other race's deadlines.
                if refusal.code != "not_found":
                    raise

        wall = self._clock.now().wall
        changes = await self._attendance.changes(race_id)
        await asyncio.gather(*starmap(record, changes.items()))

    async def _event(self, player: str, command: commands.RaceCommand) -> Callable[[Race], Race]:
        match command:
            case commands.RaceJoin() | commands.RaceWatch():
                who = await self._player(player)
                enter = racing.join if isinstance(command, commands.RaceJoin) else racing.watch
                return lambda race: enter(race, who)
            case commands.RaceHere():
                who = await self._player(player)
                return lambda race: racing.visit(race, who, self._clock.now().wall)
            case commands.RaceStart(wait=wait):
                # Checked first, so that a refused start takes no seed from the pool.
                waiting = await self._load(command.race)
                racing.check_start(self._greet(waiting, player), player)
                if waiting.status != "waiting":
                    return lambda race: race
                dealt = await self._winnable.take(waiting.draw, waiting.level, "contest", wait=wait)
                return lambda race: racing.start(race, player, dealt, self._clock.now().wall)
            case commands.RaceLength(minutes=minutes):
                return lambda race: racing.set_length(race, player, minutes)
            case commands.RaceNames(generated=generated):
                return lambda race: racing.set_names(race, player, generated=generated)
            case commands.RaceRemove(player=unwanted):
                return lambda race: racing.remove(race, player, unwanted)
            case commands.RaceEnd():
                return lambda race: racing.end_early(race, player)
            case commands.RaceLeave():
                return lambda race: racing.leave(race, player)
        raise AssertionError(command)

    async def _change(self, id_or_code: str, event: Callable[[Race], Race]) -> Race:
        wall = self._clock.now().wall
        before, after = await self._db.writer.attempt(
            lambda db: races.change(db, id_or_code, wall, event)
        )
        if after != before:
            self._bus.deliver("race", after.id)
        return after

    async def _begin(self, race_id: str) -> None:
        async def write(db: AsyncConnection) -> Race:
            race = await races.load(db, race_id, lock=True)
            if race.status != "starting" or race.seed is None:
                return race
            wall = self._clock.now().wall
            game = deal("", "", "race", race.draw, race.seed, wall)
            game = replace(game, race=race.id, level=race.deal_level)
            dealt = [replace(game, id=new_game_id(wall), player=m.player) for m in race.racers]
            await games.create(db, *dealt)
            begun = racing.begin(race, {game.player: game.id for game in dealt}, wall)
            await races.save(db, race, begun)
            return begun

        race = await self._db.writer.run(write)
        self._bus.deliver("race", race.id)
        for racer in race.racers:
            self._bus.notify("games", racer.player)

    async def _rematch(self, player: str, id_or_code: str) -> Race:
        # Only those who are at the race go along, so first notice anyone who has just gone.
        await self._record_attendance((await self._load(id_or_code)).id)

        async def write(db: AsyncConnection) -> tuple[Race, Race]:
            stored = await races.load(db, id_or_code, lock=True)
            old = self._greet(stored, player)
            racing.check_rematch(old, player)
            if old.rematch:
                return old, await races.load(db, old.rematch)
            new = racing.rematch(old, new_id(), new_code(RACE_CODE_LENGTH), self._clock.now().wall)
            new = await _store_new(db, await _without_group_if_need_be(db, new, player), player)
            await races.save(db, stored, replace(old, rematch=new.id))
            return old, new

        old, new = await self._db.writer.attempt(write)
        self._bus.deliver("race", old.id)
        self._bus.deliver("race", new.id)
        await self._require_admitted(new.id, player)
        return new

    async def _close_games_left_open(self, race_id: str | None = None) -> None:
        async with self._db.read() as db:
            left_open = [
                row for row in await races.games_left_open(db) if race_id in (None, row.race)
            ]
        await asyncio.gather(*(self._games.abandon(row.player, row.id) for row in left_open))

    def _answer(self, race: Race, player: str) -> RaceView:
        self._updates.answered(race.id)
        return self.view(race, player)

    async def _require_admitted(self, id_or_code: str, player: str | None) -> None:
        async with self._db.read() as db:
            if await races.is_closed_to(db, id_or_code, player):
                raise _members_only()

    async def _load(self, id_or_code: str) -> Race:
        async with self._db.read() as db:
            return await races.load(db, id_or_code)

    async def _player(self, player: str) -> Player:
        async with self._db.read() as db:
            found = await players.named(db, [player])
        if not found:
            raise Refusal("not_found", "This player has been erased.")
        return found[0]


async def _store_new(db: AsyncConnection, race: Race, maker: str) -> Race:
    """Returns the race as stored, which is an earlier copy's if the command was sent again."""
    with suppress(Refusal):
        return await races.load(db, race.id)
    if race.group:
        race = await groups.open_race(db, race, race.group, maker)
    await races.create(db, race)
    return race


async def _without_group_if_need_be(db: AsyncConnection, rematch: Race, host: str) -> Race:
    """A host who may not call on the group races again without it, unless the race is private."""
    if rematch.group is None:
        return rematch
    is_member = await groups.is_member(db, rematch.group, host)
    if rematch.members_only:
        if not is_member:
            raise _members_only()
    elif not is_member or await groups.is_managed(db, host, rematch.group):
        return replace(rematch, group=None)
    return rematch


def _members_only() -> Refusal:
    return Refusal("forbidden", "That race is for a group's members only.", reason="members_only")
