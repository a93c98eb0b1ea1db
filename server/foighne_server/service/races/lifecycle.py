"""Commands about races, and the steps that a race takes when its deadlines come."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.limits import RACE_CODE_LENGTH
from foighne.protocol.views import RaceView
from foighne_server.cluster.bus import Bus
from foighne_server.db.database import Database
from foighne_server.play import races as racing
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import deal
from foighne_server.play.ids import new_code, new_game_id, new_id
from foighne_server.play.races import Member, Race
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.games.actions import Games
from foighne_server.service.races.updates import RaceUpdates
from foighne_server.store import games, players, races

# Long enough for a host on a phone to go and send the link to someone.
HOST_ABSENCE_MS = 2 * 60_000
MOST_LISTED = 10


@dataclass
class Races:
    _clock: Clock
    _db: Database
    _bus: Bus
    _games: Games
    _winnable: WinnableDeals
    _updates: RaceUpdates

    def __post_init__(self) -> None:
        self._host_gone_at: dict[tuple[str, str | None], int] = {}
        self.counting_down = asyncio.Event()

    async def create(self, player: str, command: commands.RaceCreate) -> RaceView:
        """Opens a race's lobby, with this player as its host and first racer."""
        host = Member(player, await self._name(player), 1, "racer")
        wall = self._clock.now().wall
        code = new_code(RACE_CODE_LENGTH)
        race = Race(new_id(), code, command.draw, command.minutes, player, wall, (host,))
        race = replace(race, level=command.level)
        await self._db.writer.run(lambda db: races.create(db, race))
        return self._answer(race, player)

    async def dispatch(self, player: str, command: commands.RaceCommand) -> RaceView:
        """Runs a command about an existing race, and returns the race as this player now sees it.

        Raises `not_found`, or whatever the command's event in `play.races` refuses with.
        """
        if isinstance(command, commands.RaceRematch):
            return self._answer(await self._rematch(player, command.race), player)
        race = await self._change(command.race, await self._event(player, command))
        if race.status == "starting":
            self.counting_down.set()
        elif isinstance(command, commands.RaceLeave | commands.RaceRemove | commands.RaceEnd):
            await self._close_games_left_open(race.id)
        return self._answer(race, player)

    async def look_at(self, id_or_code: str, player: str | None) -> RaceView:
        """A race as this player, or a stranger, sees it. Raises `not_found`."""
        return self.view(await self._load(id_or_code), player)

    async def attended(self, player: str) -> list[RaceView]:
        """The newest unfinished races that the player is in."""
        async with self._db.report() as db:
            return [
                self.view(race, player) for race in await races.attended(db, player, MOST_LISTED)
            ]

    def view(self, race: Race, player: str | None = None) -> RaceView:
        return racing.own_view(racing.race_view(race, self._clock.now().wall), race.member(player))

    async def advance(self) -> int | None:
        """Takes every step that is due. Returns the wall time of the next, if there is one."""
        async with self._db.read() as db:
            unfinished = await races.unfinished(db)
        wall = self._clock.now().wall
        due = []
        for race, unsettled in unfinished:
            is_due = wall >= (race.due_at or wall)
            if is_due and race.status == "starting":
                await self._begin(race.id)
            elif is_due or unsettled:
                await self._change(race.id, lambda race: race)
            else:
                due.append(race.due_at or wall)
        await self._replace_absent_hosts([race for race, _ in unfinished])
        await self._close_games_left_open()
        return min(due, default=None)

    async def _event(self, player: str, command: commands.RaceCommand) -> Callable[[Race], Race]:
        match command:
            case commands.RaceJoin() | commands.RaceWatch():
                name = await self._name(player)
                enter = racing.join if isinstance(command, commands.RaceJoin) else racing.watch
                return lambda race: enter(race, player, name)
            case commands.RaceStart(wait=wait):
                # Checked first, so that a refused start takes no seed from the pool.
                waiting = await self._load(command.race)
                racing.check_start(waiting, player)
                if waiting.status != "waiting":
                    return lambda race: race
                dealt = await self._winnable.take(waiting.draw, waiting.level, "contest", wait=wait)
                return lambda race: racing.start(race, player, dealt, self._clock.now().wall)
            case commands.RaceLength(minutes=minutes):
                return lambda race: racing.set_length(race, player, minutes)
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
            self._bus.broadcast("race", after.id)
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
        self._bus.broadcast("race", race.id)
        for racer in race.racers:
            self._bus.broadcast("games", racer.player)

    async def _rematch(self, player: str, id_or_code: str) -> Race:
        online = await self._bus.online()

        async def write(db: AsyncConnection) -> tuple[Race, Race]:
            old = await races.load(db, id_or_code, lock=True)
            racing.check_rematch(old, player, host_is_here=old.host in online)
            if old.rematch:
                return old, await races.load(db, old.rematch)
            new = racing.rematch(
                old, new_id(), new_code(RACE_CODE_LENGTH), player, self._clock.now().wall
            )
            await races.create(db, new)
            await races.save(db, old, replace(old, rematch=new.id))
            return old, new

        old, new = await self._db.writer.attempt(write)
        self._bus.broadcast("race", old.id)
        self._bus.broadcast("race", new.id)
        return new

    async def _replace_absent_hosts(self, unfinished: list[Race]) -> None:
        online = await self._bus.online() if unfinished else set()
        now = self._clock.now().tick
        absent = [
            (race.id, race.host) for race in unfinished if race.host and race.host not in online
        ]
        self._host_gone_at = {key: self._host_gone_at.get(key, now) for key in absent}
        for key in absent:
            if now - self._host_gone_at[key] >= HOST_ABSENCE_MS:
                # If nobody can take over, wait the whole period before trying again.
                self._host_gone_at[key] = now
                await self._change(key[0], lambda race: racing.pass_host(race, online))

    async def _close_games_left_open(self, race_id: str | None = None) -> None:
        async with self._db.read() as db:
            left_open = [
                row for row in await races.games_left_open(db) if race_id in (None, row.race)
            ]
        await asyncio.gather(*(self._games.abandon(row.player, row.id) for row in left_open))

    def _answer(self, race: Race, player: str) -> RaceView:
        self._updates.answered(race.id)
        return self.view(race, player)

    async def _load(self, id_or_code: str) -> Race:
        async with self._db.read() as db:
            return await races.load(db, id_or_code)

    async def _name(self, player: str) -> str:
        async with self._db.read() as db:
            name = await players.name_of(db, player)
        if name is None:
            raise Refusal("not_found", "This player has been erased.")
        return name
