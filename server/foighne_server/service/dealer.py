"""New games, of every kind that a player can ask for."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Draw, Kind
from foighne_server.play.clock import Clock
from foighne_server.play.game import CASUAL, Game, act, deal
from foighne_server.play.ids import new_game_id
from foighne_server.play.view import view
from foighne_server.service.dailies import Dailies
from foighne_server.service.games import Games
from foighne_server.service.seats import Link, Seat, Seats
from foighne_server.service.winnable import WinnableDeals
from foighne_server.store import games
from foighne_server.store.database import Database


class Dealer:
    def __init__(
        self,
        clock: Clock,
        db: Database,
        seats: Seats,
        games: Games,
        winnable: WinnableDeals,
        dailies: Dailies,
        new_seed: Callable[[], str],
    ) -> None:
        self._clock = clock
        self._db = db
        self._seats = seats
        self._games = games
        self._winnable = winnable
        self._dailies = dailies
        self._new_seed = new_seed

    async def deal(self, seat: Seat, link: Link, command: commands.New, seed: str | None) -> None:
        """`seed` is the command's, tidied."""

        async def step() -> None:
            if command.kind == "daily":
                game = await self._daily(seat, command)
            else:
                game = await self._casual(seat, command, seed)
            await self._seats.show(seat, link, game.id)
            self._games.answer(seat, link, command, view(seat.games[game.id], self._clock.now()))

        await self._seats.alone(seat, step, reread=True)

    async def _casual(self, seat: Seat, command: commands.New, seed: str | None) -> Game:
        old = seat.in_slot(CASUAL)
        if command.replaces is not UNSET and command.replaces != (old.id if old else None):
            message = "That is not the game that you have open."
            raise self._games.refusal("stale", message, old) if old else Refusal("stale", message)
        if seed is not None:
            game = self._fresh(seat, "seeded", command.draw, seed)
        elif command.kind == "winnable":
            seed = await self._winnable.take(command.draw)
            game = self._fresh(seat, "winnable", command.draw, seed)
        else:
            game = self._fresh(seat, "random", command.draw, self._new_seed())
        return await self._put_on_table(seat, game, command.id)

    async def _daily(self, seat: Seat, command: commands.New) -> Game:
        daily = await self._dailies.today(command.draw)
        game = self._fresh(seat, "daily", command.draw, daily.seed)
        game = replace(game, day=daily.day, ends_at=daily.ends_at, revealed=daily.revealed)
        old = seat.in_slot(game.slot)
        if old and old.day == game.day:
            return old
        return await self._put_on_table(seat, game, command.id)

    def _fresh(self, seat: Seat, kind: Kind, draw: Draw, seed: str) -> Game:
        wall = self._clock.now().wall
        return deal(new_game_id(wall), seat.player, kind, draw, seed, wall)

    async def _put_on_table(self, seat: Seat, game: Game, command: str) -> Game:
        """Leaves the game that is in its slot, in the same transaction."""
        if game.kind in ("seeded", "daily"):
            async with self._db.read() as reader:
                game = replace(game, repeat=await games.has_played(reader, game))
        old = seat.in_slot(game.slot)
        now = self._clock.now()

        async def write(db: AsyncConnection) -> Game | None:
            left = None
            if old:
                left = await self._games.close(db, old, *act(old, "abandon", None, command, now))
            await games.create(db, game)
            return left

        seat.fresh = False
        if left := await self._db.writer.run(write):
            seat.keep(left)
        self._games.saved(seat, game)
        return game
