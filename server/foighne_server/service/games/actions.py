"""Commands about a game: check it, apply it, commit it, and only then tell anyone."""

from collections.abc import Awaitable

from msgspec import UNSET, json
from msgspec.structs import replace

from foighne import rules
from foighne.protocol import commands
from foighne.protocol.errors import Code, Refusal
from foighne.protocol.frames import State
from foighne.protocol.views import ActionType, GameView
from foighne_server.cluster.limits import CLOSED_GAMES, RateLimiter
from foighne_server.db.database import Database
from foighne_server.play.clock import Clock, Moment
from foighne_server.play.games.game import Action, Game, act, set_clock
from foighne_server.play.games.ranking import is_past_its_end
from foighne_server.play.games.view import is_secret, view
from foighne_server.service.games.sessions import Link, PlayerSession, Sessions
from foighne_server.settings import Settings
from foighne_server.store import games


class Games:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        db: Database,
        limits: RateLimiter,
        sessions: Sessions,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._db = db
        self._limits = limits
        self._seats = sessions

    def act(
        self,
        seat: PlayerSession,
        link: Link,
        command: commands.ActionCommand,
        kind: ActionType,
        detail: str | None = None,
    ) -> Awaitable[None]:
        async def step() -> None:
            before = seat.games.get(command.game) or await self.find(seat, command.game)
            now = self._clock.now()
            self.check_turn(before, command, now)
            game, action = self.apply(before, kind, detail, command.id, now)
            game = await self.commit(seat, before, game, action)
            if link.showing != game.id:
                await self._seats.show(seat, link, game.id)
            played = action.detail.split() if kind == "finish" and action.detail else None
            self.answer(seat, link, command, view(game, now), played)

        return self._seats.alone(seat, step)

    async def open(self, seat: PlayerSession, link: Link, command: commands.Open) -> None:
        async def step() -> None:
            game = await self.find(seat, command.game)
            await self._seats.show(seat, link, game.id)
            shown = view(seat.games.get(game.id, game), self._clock.now())
            link.send(json.encode(State(shown, command.id)))

        await self._seats.alone(seat, step, reread=True)

    async def pause(
        self, seat: PlayerSession, link: Link, command: commands.Pause | commands.Resume
    ) -> None:
        async def step() -> None:
            game = await self.find(seat, command.game)
            now = self._clock.now()
            self._require_open(game, now)
            paused = isinstance(command, commands.Pause)
            game = set_clock(replace(game, paused=paused), now, shown=True)
            saving = self._db.writer.run(lambda db: games.save_pause(db, game))
            await self._seats.keep(seat, saving, game)
            await self._seats.show(seat, link, game.id)
            self.answer(seat, link, command, view(game, now))

        await self._seats.alone(seat, step, reread=True)

    async def abandon(self, player: str, game_id: str) -> None:
        """Closes a game from outside, as the end of its race does."""

        async def step() -> None:
            await self._seats.refresh(seat)
            if before := seat.games.get(game_id):
                now = self._clock.now()
                game = await self.commit(seat, before, *act(before, "abandon", None, None, now))
                seat.push(State(view(game, now)))

        with self._seats.hold(player) as seat:
            await self._seats.alone(seat, step)

    async def find(self, seat: PlayerSession, game_id: str) -> Game:
        """One of the player's games. Closed ones are not kept in memory."""
        if game := seat.games.get(game_id):
            return game
        await self._limits.take(CLOSED_GAMES, seat.player)
        async with self._db.read() as db:
            game = await games.load(db, game_id, seat.player)
        if game is None:
            raise Refusal("not_found", "You have no such game.")
        if game.status == "playing":
            # Dealt by a race or another process, and the news of it is still on its way.
            await self._seats.refresh(seat)
        return seat.games.get(game_id, game)

    async def published(self, game_id: str, who: str) -> Game:
        """A game that anyone may see: closed, and with a seed that is no longer secret."""
        await self._limits.take(CLOSED_GAMES, who)
        async with self._db.report() as db:
            game = await games.load(db, game_id)
        if game is None or game.status == "playing" or is_secret(game):
            raise Refusal("not_found", "There is no such game, or it cannot be shown yet.")
        return game

    def check_turn(self, game: Game, command: commands.ActionCommand, now: Moment) -> None:
        follows = command.after is UNSET or command.after == (game.last.id if game.last else None)
        if command.seq != game.seq or not follows:
            raise self.refusal("stale", "The game has moved on since that was sent.", game)
        self._require_open(game, now)

    def apply(
        self, game: Game, kind: ActionType, detail: str | None, command: str, now: Moment
    ) -> tuple[Game, Action]:
        try:
            outcome = act(game, kind, detail, command, now)
        except rules.IllegalMove as illegal:
            raise self.refusal("illegal_move", str(illegal), game, illegal.reason) from None
        if game.seq >= commands.MAX_ACTIONS and kind != "resign":
            message = f"A game has at most {commands.MAX_ACTIONS:,} actions. Start a new one."
            raise self.refusal("limit_reached", message, game, "actions")
        return outcome

    def commit(
        self, seat: PlayerSession, before: Game, game: Game, action: Action
    ) -> Awaitable[Game]:
        """Saves an action. Gives the game that the seat then holds."""
        saving: Awaitable[Game | None]
        if game.status == "playing":
            is_first_move = game.started_at != before.started_at
            saving = self._db.writer.append(
                games.save_actions, (action, game if is_first_move else None)
            )
        else:
            saving = self._db.writer.run(lambda db: games.close(db, game, action, self._settings))
        return self._seats.keep(seat, saving, game)

    def answer(
        self,
        seat: PlayerSession,
        link: Link,
        command: commands.Command,
        shown: GameView,
        played: list[str] | None = None,
    ) -> None:
        link.send(json.encode(State(shown, command.id, played)))
        if len(seat.connections) > 1:
            seat.push(State(shown, None, played), but=link)

    def refusal(self, code: Code, message: str, game: Game, reason: str | None = None) -> Refusal:
        return Refusal(code, message, reason=reason, game=view(game, self._clock.now()))

    def _require_open(self, game: Game, now: Moment) -> None:
        if game.status != "playing":
            raise self.refusal("game_over", "That game is over.", game)
        if game.race and is_past_its_end(game, now.wall):
            raise self.refusal("game_over", "That race is over.", game, "over")
