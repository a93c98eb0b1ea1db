"""Commands about a game. Each is checked, applied and committed before anyone is told."""

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial

from msgspec import UNSET, json
from msgspec.structs import replace

from foighne import rules
from foighne.protocol import commands
from foighne.protocol.errors import Code, Refusal
from foighne.protocol.frames import State
from foighne.protocol.limits import MAX_ACTIONS
from foighne.protocol.views import ActionType, GameView
from foighne_server.cluster.limits import CLOSED_GAMES, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock, Moment
from foighne_server.play.duels.scoring import is_out_of_time
from foighne_server.play.games.game import Action, Game, act, set_clock
from foighne_server.play.games.ranking import is_past_its_end
from foighne_server.play.games.view import is_secret, view
from foighne_server.service.games.replays import Replays
from foighne_server.service.games.sessions import Connection, PlayerSession, Sessions, locked
from foighne_server.settings import Settings
from foighne_server.store import games


@dataclass
class Games:
    _settings: Settings
    _clock: Clock
    _db: Database
    _limits: RateLimiter
    _sessions: Sessions
    _replays: Replays

    @locked()
    async def act(
        self,
        session: PlayerSession,
        connection: Connection,
        command: commands.ActionCommand,
        kind: ActionType,
        detail: str | None = None,
    ) -> None:
        """Applies an action, saves it, and only then sends the new view to the player.

        Raises `not_found`, `stale`, `game_over`, `illegal_move`, `limit_reached` or `unavailable`.
        """
        before = session.games.get(command.game) or await self.find(session, command.game)
        now = self._clock.now()
        self.check_current(before, command, now)
        game, action = self.apply(before, kind, detail, command.id, now, command.elapsed_ms)
        game = await self.save(session, before, game, action)
        if connection.showing != game.id:
            await session.show(connection, game.id)
        played = action.detail.split() if kind == "finish" and action.detail else None
        self.answer(session, connection, command, view(game, now), played)

    @locked(reload=True)
    async def open(
        self, session: PlayerSession, connection: Connection, command: commands.Open
    ) -> None:
        """Shows one of the player's games, open or closed, on this connection."""
        game = await self.find(session, command.game)
        await session.show(connection, game.id)
        shown = view(session.games.get(game.id, game), self._clock.now())
        connection.send(json.encode(State(shown, command.id)))

    @locked(reload=True)
    async def pause(
        self,
        session: PlayerSession,
        connection: Connection,
        command: commands.Pause | commands.Resume,
    ) -> None:
        """Stops or restarts an open game's playing time. Its ranked time runs on."""
        game = await self.find(session, command.game)
        now = self._clock.now()
        self._require_open(game, now)
        paused = isinstance(command, commands.Pause)
        game = set_clock(replace(game, paused=paused), now, shown=True)
        await session.commit(self._db.writer.run(partial(games.save_pause, game=game)), game)
        await session.show(connection, game.id)
        self.answer(session, connection, command, view(game, now))

    async def abandon(self, player: str, game_id: str) -> None:
        """Closes a game without a command from its player, as when its race ends."""
        with self._sessions.use(player) as session:
            await self._abandon(session, game_id)

    @locked()
    async def _abandon(self, session: PlayerSession, game_id: str) -> None:
        await session.reload()
        if before := session.games.get(game_id):
            now = self._clock.now()
            game = await self.save(session, before, *act(before, "abandon", None, None, now))
            session.push(State(view(game, now)))

    @locked(reload=True)
    async def look_up(self, session: PlayerSession, game_id: str) -> Game:
        """`find`, for a caller that does not hold the session's lock."""
        return await self.find(session, game_id)

    async def find(self, session: PlayerSession, game_id: str) -> Game:
        """One of the player's games, or raises `not_found`. A closed one is read from its log."""
        if game := session.games.get(game_id):
            return game
        await self._limits.take(CLOSED_GAMES, session.player)
        async with self._db.read() as db:
            stored = await games.read(db, game_id)
        if stored is None or stored.row.player != session.player:
            raise Refusal("not_found", "You have no such game.")
        game = await games.rebuild(stored)
        if game.status == "playing":
            # Dealt by a race or another process, and the bus has yet to tell us.
            await session.reload()
        return session.games.get(game_id, game)

    async def public_game(self, game_id: str, who: str) -> Game:
        """A game that anyone may see: closed, with a public seed. Otherwise raises `not_found`."""
        await self._limits.take(CLOSED_GAMES, who)
        game = await self._replays.load(game_id, who, closed_only=True)
        if game is None or game.status == "playing" or is_secret(game):
            raise Refusal("not_found", "There is no such game, or it cannot be shown yet.")
        return game

    def check_current(self, game: Game, command: commands.ActionCommand, now: Moment) -> None:
        """Raises `stale` if the command is for an earlier position, or else `game_over`."""
        follows = command.after is UNSET or command.after == (game.last.id if game.last else None)
        if command.seq != game.seq or not follows:
            raise self.refusal("stale", "The game has moved on since that was sent.", game)
        self._require_open(game, now)

    def apply(
        self,
        game: Game,
        kind: ActionType,
        detail: str | None,
        command: str,
        now: Moment,
        reported_ms: int | None = None,
    ) -> tuple[Game, Action]:
        """Works out an action without saving it. Raises `illegal_move` or `limit_reached`."""
        try:
            outcome = act(game, kind, detail, command, now, reported_ms)
        except rules.IllegalMove as illegal:
            raise self.refusal("illegal_move", str(illegal), game, illegal.reason) from None
        if game.seq >= MAX_ACTIONS and kind != "resign":
            message = f"A game has at most {MAX_ACTIONS:,} actions. Start a new one."
            raise self.refusal("limit_reached", message, game, "actions")
        return outcome

    def save(
        self, session: PlayerSession, before: Game, game: Game, action: Action
    ) -> Awaitable[Game]:
        """Saves an action, with the game's result if it closes it. Returns the game as saved."""
        saving: Awaitable[Game | None]
        if game.status == "playing":
            is_first_move = game.started_at != before.started_at
            saving = self._db.writer.append(
                games.save_actions, (action, game if is_first_move else None)
            )
        else:
            saving = self._db.writer.run(lambda db: games.close(db, game, action, self._settings))
        return session.commit(saving, game)

    def answer(
        self,
        session: PlayerSession,
        connection: Connection,
        command: commands.Command,
        shown: GameView,
        played: list[str] | None = None,
    ) -> None:
        """Replies to the command, and pushes the same view to the player's other tabs."""
        connection.send(json.encode(State(shown, command.id, played)))
        if len(session.connections) > 1:
            session.push(State(shown, None, played), but=connection)

    def refusal(self, code: Code, message: str, game: Game, reason: str | None = None) -> Refusal:
        return Refusal(code, message, reason=reason, game=view(game, self._clock.now()))

    def _require_open(self, game: Game, now: Moment) -> None:
        if game.status != "playing":
            raise self.refusal("game_over", "That game is over.", game)
        if game.race and is_past_its_end(game, now.wall):
            raise self.refusal("game_over", "That race is over.", game, "over")
        if is_out_of_time(game, now.wall):
            raise self.refusal("game_over", "That duel has run out of time.", game, "time")
