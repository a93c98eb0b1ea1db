"""New games, of every kind that a player can ask for."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Kind
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock
from foighne_server.play.games.game import CASUAL, Game, act, deal
from foighne_server.play.games.view import view
from foighne_server.play.ids import new_game_id
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.daily import DailyDeals
from foighne_server.service.games.actions import Games
from foighne_server.service.games.sessions import Link, PlayerSession, Sessions
from foighne_server.settings import Settings
from foighne_server.store import games


class Dealer:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        db: Database,
        sessions: Sessions,
        games: Games,
        winnable: WinnableDeals,
        dailies: DailyDeals,
        new_seed: Callable[[], str],
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._db = db
        self._seats = sessions
        self._games = games
        self._winnable = winnable
        self._dailies = dailies
        self._new_seed = new_seed

    async def deal(
        self, seat: PlayerSession, link: Link, command: commands.New, seed: str | None
    ) -> None:
        """`seed` is the command's, tidied."""
        if command.replaces is not UNSET:
            # So that a command that is sent again wastes no winnable deal.
            await self._seats.alone(seat, lambda: self._check_replaces(seat, command), reread=True)
        # Without holding the seat, since an empty pool of winnable deals is waited for.
        dealt = await self._shuffle(seat.player, command, seed)

        async def step() -> None:
            await self._check_replaces(seat, command)
            game = old = seat.in_slot(dealt.slot)
            if game is None or game.day is None or game.day != dealt.day:
                game = await self._put_on_table(seat, dealt, old, command.id)
            await self._seats.show(seat, link, game.id)
            self._games.answer(seat, link, command, view(seat.games[game.id], self._clock.now()))

        await self._seats.alone(seat, step, reread=True)

    async def _shuffle(self, player: str, command: commands.New, seed: str | None) -> Game:
        def fresh(kind: Kind, seed: str) -> Game:
            wall = self._clock.now().wall
            return deal(new_game_id(wall), player, kind, command.draw, seed, wall)

        if seed is not None:
            return fresh("seeded", seed)
        if command.kind == "winnable":
            return fresh("winnable", await self._winnable.take(command.draw))
        if command.kind == "daily":
            day, _, seed, ends_at, revealed = await self._dailies.today(command.draw)
            return replace(fresh("daily", seed), day=day, ends_at=ends_at, revealed=revealed)
        return fresh("random", self._new_seed())

    async def _check_replaces(self, seat: PlayerSession, command: commands.New) -> None:
        old = seat.in_slot(CASUAL)
        if command.replaces is not UNSET and command.replaces != (old.id if old else None):
            message = "That is not the game that you have open."
            raise self._games.refusal("stale", message, old) if old else Refusal("stale", message)

    async def _put_on_table(
        self, seat: PlayerSession, game: Game, old: Game | None, command: str
    ) -> Game:
        """Leaves the game that was in its slot, in the same transaction."""
        now = self._clock.now()

        async def write(db: AsyncConnection) -> Game:
            if old:
                await games.close(db, *act(old, "abandon", None, command, now), self._settings)
            repeat = game.kind in ("seeded", "daily") and await games.has_played(db, game)
            await games.create(db, dealt := replace(game, repeat=repeat))
            return dealt

        kept = await self._seats.keep(seat, self._db.writer.run(write), game)
        if old:
            del seat.games[old.id]
        return kept
