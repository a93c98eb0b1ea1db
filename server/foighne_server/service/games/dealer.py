"""New games, of every kind that a player can ask for."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import UNSET
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from foighne import rules
from foighne.protocol import commands
from foighne.protocol.errors import Refusal
from foighne.protocol.views import Kind
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock, Moment
from foighne_server.play.games.game import CASUAL, Action, Game, act, deal, with_head_start
from foighne_server.play.games.parse import read_move
from foighne_server.play.games.view import view
from foighne_server.play.ids import new_game_id
from foighne_server.service.coach.winnable import WinnableDeals
from foighne_server.service.daily import DailyDeals
from foighne_server.service.games.actions import Games
from foighne_server.service.games.sessions import Connection, PlayerSession, locked
from foighne_server.settings import Settings
from foighne_server.store import games


@dataclass
class Dealer:
    _settings: Settings
    _clock: Clock
    _db: Database
    _games: Games
    _winnable: WinnableDeals
    _daily: DailyDeals
    _new_seed: Callable[[], str]

    async def deal(
        self,
        session: PlayerSession,
        connection: Connection,
        command: commands.New,
        seed: str | None,
    ) -> None:
        """Deals a game in place of the open one in its slot. `seed` is the command's, parsed.

        Asking again for today's daily deal returns the open attempt. Raises `stale` if `replaces`
        is not the open game, and `unavailable` if no winnable deal is ready.
        """
        if command.replaces is not UNSET:
            # Checked early too, so that a resent command uses up no seed, such as a winnable one.
            await self._check_early(session, command)
        # Outside the lock, since this may wait for the solver to find a winnable deal.
        dealt = await self._shuffle(session.player, command, seed)
        await self._start(session, connection, command, dealt)

    @locked(reload=True)
    async def _check_early(self, session: PlayerSession, command: commands.New) -> None:
        self._check_replaces(session, command)

    @locked(reload=True)
    async def _start(
        self, session: PlayerSession, connection: Connection, command: commands.New, dealt: Game
    ) -> None:
        self._check_replaces(session, command)
        game = old = session.in_slot(dealt.slot)
        if game is None or game.day is None or game.day != dealt.day:
            game = await self._save(session, dealt, old, command)
        await session.show(connection, game.id)
        shown = view(session.games[game.id], self._clock.now())
        self._games.answer(session, connection, command, shown)

    async def _shuffle(self, player: str, command: commands.New, seed: str | None) -> Game:
        def fresh(kind: Kind, seed: str) -> Game:
            wall = self._clock.now().wall
            return deal(new_game_id(wall), player, kind, command.draw, seed, wall, command.variant)

        if seed is not None:
            return fresh("seeded", seed)
        if command.kind == "winnable":
            seed, level = await self._winnable.take(command.draw, command.level, wait=command.wait)
            return replace(fresh("winnable", seed), level=level)
        if command.kind == "daily":
            today = await self._daily.today(command.draw, wait=command.wait)
            game = replace(fresh("daily", today.seed), level=today.level, day=today.day)
            return replace(game, ends_at=today.ends_at, revealed=today.revealed)
        return fresh("random", self._new_seed())

    def _check_replaces(self, session: PlayerSession, command: commands.New) -> None:
        old = session.in_slot(CASUAL)
        if command.replaces is not UNSET and command.replaces != (old.id if old else None):
            message = "That is not the game that you have open."
            raise self._games.refusal("stale", message, old) if old else Refusal("stale", message)

    async def _save(
        self, session: PlayerSession, game: Game, old: Game | None, command: commands.New
    ) -> Game:
        """Saves a new game and, in the same transaction, abandons the old one in its slot."""
        now = self._clock.now()
        game, log = _make_first_moves(game, command.moves, now)

        async def write(db: AsyncConnection) -> Game:
            if old:
                await games.close(db, *act(old, "abandon", None, command.id, now), self._settings)
            repeat = game.kind in ("seeded", "daily") and await games.has_played(db, game)
            await games.create(db, dealt := replace(game, repeat=repeat))
            if log:
                await games.save_actions(db, [(action, None) for action in log])
                await games.mark_started(db, [dealt])
            return dealt

        saved = await session.commit(self._db.writer.run(write), game)
        if old:
            del session.games[old.id]
        return saved


def _make_first_moves(dealt: Game, moves: list[str], now: Moment) -> tuple[Game, list[Action]]:
    """Raises `bad_request` unless the moves are legal and leave something to play."""
    if not moves:
        return dealt, []
    try:
        game, log = with_head_start(dealt, map(read_move, moves), now)
    except rules.IllegalMove as error:
        message = f"One of the moves to begin with is not allowed: {error}"
        raise Refusal("bad_request", message, reason="moves") from error
    if rules.is_won(game.line.table):
        raise Refusal("bad_request", "Those moves leave nothing to play.", reason="moves")
    return game, log
